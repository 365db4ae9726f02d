"""The first step: from a typed text to its blocks, sentences and words.

A string of Markdown, plain text or JSON goes in. A `Text` comes out, whose words know their block
and where they were typed, and from which mere form, such as bullets and citation marks, is gone.
Read `assembly.py` first. `sentences.py` gives the sentences that the later steps work on.
"""

from semsim.pipeline.parsing.assembly import parse

__all__ = ["parse"]
