"""From a string to its words and their collapsed dependency graph."""

from semsim.text.checks import MAX_CHARACTERS, RawText, check, looks_foreign
from semsim.text.parser import parse, parse_many, pipeline
from semsim.text.words import Dependency, Text, Word

__all__ = [
    "MAX_CHARACTERS",
    "Dependency",
    "RawText",
    "Text",
    "Word",
    "check",
    "looks_foreign",
    "parse",
    "parse_many",
    "pipeline",
]
