"""What stands out, and the tables behind it. Every line leads to its rows."""

import streamlit as st

from semsim.ui.analyse import session
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.summary import TextTable


def show(audit: Audit) -> None:
    findings = audit.findings[len(audit.tallies) :]  # the page opens with those
    listed = [*findings, *audit.warnings]
    lines = [[own.text] for own in findings] + [[f"⚠ {own.text}"] for own in audit.warnings]
    if lines:
        st.subheader("What stands out", anchor=False)
        chooser(lines, "findings", lambda k: session.focus_on(listed[k]), leads_to="rows")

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


def _metrics(audit: Audit) -> None:
    pooled, *others = summary.metric_listings(audit)
    for listing in (pooled, *summary.agreement_listings(audit), *others):
        table = PARTS.wide(PARTS.listing_table(listing))
        st.html(PARTS.paragraph(listing.title, "heading") + table)


def _linked(listing: TextTable, key: str, columns: str) -> None:
    def open_line(k: int) -> None:
        session.focus_on((listing.targets or [])[k])

    remark = PARTS.paragraph(listing.remark) if listing.remark else ""
    st.html(PARTS.paragraph(listing.title, "heading") + remark)
    if listing.lines:
        chooser(listing.lines, key, open_line, columns=columns, head=listing.head, leads_to="rows")


def _slices(audit: Audit) -> None:
    st.caption(
        "Kinds of difference, length, overlap, common words and your own columns are all tried. "
        "A slice is listed only if shuffling the rows produces one as bad less than 1 time in 100."
    )
    for k, name in enumerate(audit.systems):
        _linked(summary.slice_listing(audit, name), f"slices {k}", "3fr 1fr 2fr 1fr 1fr")


def _paired_test(audit: Audit) -> None:
    names = list(audit.systems)
    with st.container(horizontal=True):
        first = st.selectbox("One system", names, width=260)
        second = st.selectbox("The other", [name for name in names if name != first], width=260)
    _linked(
        summary.paired_test_listing(audit, audit.paired_test(first, second)),
        "test",
        "1fr 3fr 1fr 2fr",
    )


def _words(audit: Audit) -> None:
    for pair in range(len(audit.pairs)):
        listings = summary.word_listings(audit, pair)
        for k, (column, listing) in enumerate(
            zip(st.columns(len(listings)), listings, strict=True)
        ):
            with column:
                _linked(listing, f"words {pair} {k}", "3fr 1fr")
