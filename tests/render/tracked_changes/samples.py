"""Redlines whose changes no model has sorted, which the Word file does not need."""

from semsim.workflows.documents.edits import find_changes
from semsim.workflows.documents.matching import match_sentences
from semsim.workflows.documents.reading import read_both
from semsim.workflows.documents.redline import Redline
from tests.samples import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "documents"


def unsorted(old, new):
    matching = match_sentences(old, new)
    return Redline(old, new, matching, find_changes(old, new, matching), [], model=None)


def redline_of(old_file, new_file):
    return unsorted(*read_both(old_file, new_file)[:2])
