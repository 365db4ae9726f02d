"""What stands out, and the tables behind it. Every line leads to its rows."""

import streamlit as st

from semsim.ui.analyse import session
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.summary import TextTable


def show(audit: Audit) -> None:
    _findings(audit)
    sections = {
        "Metrics": _metrics,
        "Weak slices": _slices,
        "Two systems": _paired_test,
        "Words": _words,
    }
    if len(audit.systems) < 2:
        del sections["Two systems"]
    tabs = st.tabs(list(sections), key="analyse tab", on_change="rerun")
    for tab, draw in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                draw(audit)


def _findings(audit: Audit) -> None:
    findings = audit.findings[len(audit.tallies) :]  # the page opens with the tallies
    targets = [*findings, *audit.warnings]
    if not targets:
        return
    lines = [[finding.text] for finding in findings]
    lines += [[f"⚠ {warning.text}"] for warning in audit.warnings]
    st.subheader("What stands out", anchor=False)
    chooser(lines, "findings", lambda index: session.focus_on(targets[index]), leads_to="rows")


def show_table(listing: TextTable) -> None:
    """Show a table under its title."""
    table = PARTS.wide(PARTS.listing_table(listing))
    st.html(PARTS.paragraph(listing.title, "heading") + table)


def _metrics(audit: Audit) -> None:
    pooled, *others = summary.metric_listings(audit)
    for listing in (pooled, *summary.agreement_listings(audit), *others):
        show_table(listing)


def _clickable_table(listing: TextTable, key: str, columns: str) -> None:
    """Show a table in which a click on a line leads to its rows."""

    def open_line(index: int) -> None:
        assert listing.targets
        session.focus_on(listing.targets[index])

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
