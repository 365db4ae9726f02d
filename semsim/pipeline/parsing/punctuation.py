"""What punctuation alone tells of a text's structure, with no parser."""

import re

ENDS_A_THOUGHT = re.compile(r"[.!?:;…。][\"'”’)\]*_]*$")
"""The end of a sentence, a list item or a lead-in, with any closing quotes and emphasis."""
BULLETS = frozenset("-*+•◦▪‣●○■□")
