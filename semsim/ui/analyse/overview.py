"""All that is folded away under the rows: findings, the error profile and the tables."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from semsim.ui.analyse import profile, view
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.evaluation.summary import TextTable


def show(saved: SavedAnalysis, audit: Audit, marks: Marks) -> None:
    sections: dict[str, Callable[[], None]] = {}
    if isinstance(audit, ReferenceAudit):
        sections["Error profile"] = partial(profile.show, saved, audit)
    sections["Metrics"] = partial(_metrics, audit, marks)
    if audit.agreements or marks.verdicts:
        sections["Agreement with people"] = partial(_agreement, audit, marks)
    sections["Weak slices"] = partial(_slices, audit)
    if len(audit.systems) > 1:
        sections["Two systems"] = partial(_paired_test, audit)
    sections["Words"] = partial(_words, audit)
    title = "What stands out, and all the figures"
    fold = st.expander(title, key="analyse details", on_change="rerun")
    if not fold.open:
        return
    with fold:
        _findings(audit)
        tabs = st.tabs(list(sections), key="analyse tab", on_change="rerun")
        for tab, draw in zip(tabs, sections.values(), strict=True):
            if tab.open:
                with tab:
                    draw()


def _findings(audit: Audit) -> None:
    findings = audit.findings[len(audit.tallies) :]  # the cards have the tallies
    if findings:
        lines = [[finding.text] for finding in findings]
        chooser(lines, "findings", lambda index: view.focus_on(findings[index]), leads_to="rows")


def _table(listing: TextTable) -> None:
    """Show a table under its title."""
    table = PARTS.wide(PARTS.listing_table(listing))
    st.html(PARTS.paragraph(listing.title, "heading") + table)


def _metrics(audit: Audit, marks: Marks) -> None:
    for listing in (*summary.corrected_listings(audit, marks), *summary.metric_listings(audit)):
        _table(listing)


def _agreement(audit: Audit, marks: Marks) -> None:
    listings = summary.agreement_listings(audit, marks)
    for listing in listings:
        _table(listing)
    if not listings:
        st.write("Too few outputs have been judged.")


def _clickable_table(listing: TextTable, key: str, columns: str) -> None:
    """Show a table in which a click on a line leads to its rows."""

    def open_line(index: int) -> None:
        assert listing.targets
        view.focus_on(listing.targets[index])

    heading = PARTS.paragraph(listing.title, "heading")
    if listing.remark:
        heading += PARTS.paragraph(listing.remark)
    st.html(heading)
    if listing.lines:
        chooser(listing.lines, key, open_line, columns=columns, head=listing.head, leads_to="rows")


def _slices(audit: Audit) -> None:
    st.caption(
        "Kinds of difference, length, overlap, common words and your own columns are all tried. "
        "A slice is listed only if shuffling the rows produces one as bad less than 1 time in 100."
    )
    for number, name in enumerate(audit.systems):
        listing = summary.slice_listing(audit, name)
        _clickable_table(listing, f"slices {number}", "3fr 1fr 2fr 1fr 1fr")


def _paired_test(audit: Audit) -> None:
    names = list(audit.systems)
    with st.container(horizontal=True):
        first = st.selectbox("One system", names, width=260)
        second = st.selectbox("The other", [name for name in names if name != first], width=260)
    listing = summary.paired_test_listing(audit, audit.paired_test(first, second))
    _clickable_table(listing, "test", "1fr 3fr 1fr 2fr")


def _words(audit: Audit) -> None:
    for pair in range(len(audit.pairs)):
        listings = summary.word_listings(audit, pair)
        for number, (column, listing) in enumerate(
            zip(st.columns(len(listings)), listings, strict=True)
        ):
            with column:
                _clickable_table(listing, f"words {pair} {number}", "3fr 1fr")
