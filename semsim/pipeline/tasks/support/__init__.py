"""The task `support`. A source and a reply go in; how far the source backs each sentence comes out.

Read `task.py` first. The other files check citations and arithmetic for it.
"""

from semsim.pipeline.tasks.support.task import Support

__all__ = ["Support"]
