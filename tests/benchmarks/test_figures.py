"""Each table that a benchmark writes has one place in the manual."""

import re
from collections import Counter

from benchmarks.figures import RESULTS
from tests.samples import ROOT

END = "end"


def markers(page):
    return re.findall(r"<!-- ([\w-]+) -->", page.read_text("utf-8"))


def test_only_the_page_of_results_has_places_for_tables():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    assert [page for page in pages if markers(page)] == [RESULTS]


def test_no_table_has_two_places():
    counts = Counter(name for name in markers(RESULTS) if name != END)
    assert [name for name, count in counts.items() if count > 1] == []


def test_each_place_ends_before_the_next_begins():
    """Otherwise a benchmark would overwrite all the text up to the end of the next table."""
    found = markers(RESULTS)
    names = [name for name in found if name != END]
    assert found == [marker for name in names for marker in (name, END)]
