"""The task `answer`. A reference and a reply go in; whether the reply gives that answer comes out.

Read `task.py` first. The other files compare what is exact: options, numbers and JSON.
"""

from semsim.pipeline.tasks.answer.task import Answer

__all__ = ["Answer"]
