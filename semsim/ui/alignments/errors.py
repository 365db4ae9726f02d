"""Where one system goes wrong: its breakdowns, the sentence pairs behind them, and one pair."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from semsim.render.statuses import Ends, Statuses, against_gold, annotated, overlaid
from semsim.ui import paging, state
from semsim.ui.alignments import pictures, session
from semsim.ui.alignments.session import Scoring
from semsim.ui.chooser import chooser
from semsim.ui.markup import ALIGNMENTS, paragraph
from semsim.workflows.alignments import summary
from semsim.workflows.alignments.breakdowns import Kind
from semsim.workflows.alignments.corpus import SIDES
from semsim.workflows.alignments.scoring import SEMSIM
from semsim.workflows.alignments.store import SavedAlignments, SavedPair
from semsim.workflows.tables.table import counted

_KINDS: dict[Kind, str] = {
    "pos": "Part of speech",
    "relation": "Relation",
    "shape": "One-to-many",
    "word": "Word",
}
_FOCUS = "alignments focus"


class _Focus(NamedTuple):
    """The line of a breakdown whose pairs are listed."""

    kind: Kind
    side: int
    label: str

    @property
    def text(self) -> str:
        if self.kind == "shape":
            return f"in {self.label} links"
        return f"at “{self.label}” in {SIDES[self.side]}"


def show(saved: SavedAlignments, scoring: Scoring, is_scored: bool) -> None:
    board = scoring.board
    names = list(board.links if is_scored else dict.fromkeys([SEMSIM, *board.links]))
    with st.container(horizontal=True, vertical_alignment="center"):
        paragraph("Where it goes wrong:" if is_scored else "The links of", "section")
        name = _choose_system(names)
    breakdown_column = None
    list_column = st.container()
    if is_scored:
        breakdown_column, list_column = list_column.columns([5, 6], gap="medium")

    places, focus = _listed(scoring, name, is_scored)
    numbers = scoring.numbers[places]
    opened = session.opened_pair(saved.size())
    if opened is None or opened not in scoring.numbers:
        opened = int(numbers[0])
    with list_column:
        _pair_list(scoring, name if is_scored else None, numbers, focus, opened)
    _one_pair(saved, scoring, name, numbers, opened)
    if breakdown_column:  # last, since it reads every pair's words
        with breakdown_column:
            _breakdown(scoring, name, focus)


def _choose_system(names: list[str]) -> str:
    """Return the system to look at. It stays the same when semsim joins the others."""
    key = "alignments system"
    wanted = (state.place().get("aligner"), st.session_state.get(key), names[0])
    shown = next(name for name in wanted if name in names)
    st.session_state[key] = shown

    def choose(name: str) -> None:
        state.go(aligner=name)
        _focus_on(None)

    options = session.chooses("system", shown, choose)
    st.selectbox("System", names, label_visibility="collapsed", width=260, **options)
    return shown


def _focus_on(focus: _Focus | None) -> None:
    st.session_state[_FOCUS] = focus
    session.open_pair(None)


def _listed(scoring: Scoring, name: str, is_scored: bool) -> tuple[np.ndarray, _Focus | None]:
    """Return the places in the scoreboard of the pairs to list, and the line that they are of."""
    if not is_scored:
        return np.arange(len(scoring.numbers)), None
    if focus := st.session_state.get(_FOCUS):
        for group in scoring.breakdown(name, focus.kind, focus.side).groups:
            if group.label == focus.label and len(group.sentences):
                return group.sentences, focus
    return scoring.board.systems[name].worst_first, None


def _breakdown(scoring: Scoring, name: str, focus: _Focus | None) -> None:
    has_tags = session.has_semsim(scoring.board)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        kind = st.segmented_control(
            "Break down by",
            _KINDS,
            default=st.session_state.setdefault(
                "alignments first kind", "pos" if has_tags else "word"
            ),
            format_func=lambda kind: _KINDS[kind],
            required=True,
            label_visibility="collapsed",
            **session.kept("kind"),
        )
        side = st.segmented_control(
            "Of the words of",
            (0, 1),
            default=0,
            format_func=lambda side: SIDES[side],
            required=True,
            disabled=kind == "shape",
            label_visibility="collapsed",
            **session.kept("side"),
        )
    breakdown = scoring.breakdown(name, kind, side)
    table = summary.breakdown_table(breakdown)
    if not breakdown.groups:
        paragraph(table.remark)
        return
    focuses = [_Focus(kind, side, group.label) for group in breakdown.groups]
    most_errors = max(group.missed + group.extra for group in breakdown.groups) or 1
    lines = []
    for group, (_, *figures, _) in zip(breakdown.groups, table.lines, strict=True):
        label = ALIGNMENTS.group(group.label, (group.missed + group.extra) / most_errors)
        lines.append([label, *figures])
    chooser(
        lines,
        "alignments breakdown",
        lambda index: _focus_on(focuses[index]),
        columns="1fr 3.4rem 3.4rem 3.4rem 2.8rem",
        head=table.head[:-1],
        chosen=focuses.index(focus) if focus in focuses else None,
    )


def _pair_list(
    scoring: Scoring, name: str | None, numbers: np.ndarray, focus: _Focus | None, opened: int
) -> None:
    """List the pairs, with the errors of the named system, if there is a gold to count them."""
    with st.container(horizontal=True, vertical_alignment="center", key="pair-count"):
        count = counted(len(numbers), "pair")
        if focus:
            paragraph(f"{count} with errors {focus.text}, worst first", "count")
            st.button("Show all", on_click=_focus_on, args=[None])
        elif name:
            paragraph(
                f"{count}, worst first. Click a line of the breakdown to narrow them.", "count"
            )
    page_key = f"alignments page {name} {focus} {len(numbers)}"
    listed = paging.current_page(numbers, opened, page_key, "alignments shown")
    lines = []
    for number, place in zip(listed, scoring.numbers.searchsorted(listed).tolist(), strict=True):
        line = [f"{number + 1:,}", ALIGNMENTS.excerpt(*scoring.board.corpus.pairs[place])]
        if name:
            counts = scoring.board.systems[name].counts
            line += [counts.missed[place], counts.extra[place]]
        lines.append(line)
    chooser(
        lines,
        "alignments pairs",
        lambda index: session.open_pair(listed[index]),
        columns="3rem minmax(0,1fr) 3.2rem 2.6rem" if name else "3rem minmax(0,1fr)",
        head=["Pair", "Texts", "Missed", "Extra"] if name else ["Pair", "Texts"],
        chosen=listed.index(opened) if opened in listed else None,
        leads_to="pair",
    )
    paging.show(len(numbers), page_key)


def _one_pair(
    saved: SavedAlignments, scoring: Scoring, name: str, numbers: np.ndarray, opened: int
) -> None:
    st.subheader(f"Pair {opened + 1:,}", anchor="pair")
    pair = saved.pair(opened)
    links = _links_of_each_system(scoring, pair, opened)
    places = np.flatnonzero(numbers == opened)
    place = int(places[0]) if len(places) else -1  # so that Next leads to the first
    with st.container(horizontal=True, vertical_alignment="center"):
        _step_button("← Previous", numbers, place - 1)
        _step_button("Next →", numbers, place + 1)
        st.button(
            "Correct this pair",
            on_click=state.go,
            kwargs={"view": session.CORRECT, "pair": str(opened + 1)},
        )
        others = [other for other in links if other != name]
        rival = None
        if others:
            rival = st.selectbox(
                "Lay over it",
                others,
                index=None,
                placeholder="Lay another aligner over it",
                label_visibility="collapsed",
                width=260,
                **session.kept(f"rival {name}"),
            )
        layout = pictures.choose_layout()
    with st.container():
        if name == SEMSIM:
            pictures.explain_missing_links(saved, pair, opened)
    shown = {system: links.get(system, frozenset()) for system in filter(None, [name, rival])}
    pictures.show(pair, _statuses(scoring, shown, opened), layout, f"pair-{opened + 1}")


def _step_button(label: str, numbers: np.ndarray, place: int) -> None:
    exists = 0 <= place < len(numbers)
    number = int(numbers[place]) if exists else None
    st.button(label, disabled=not exists, on_click=session.open_pair, args=[number])


def _links_of_each_system(
    scoring: Scoring, pair: SavedPair, number: int
) -> dict[str, frozenset[Ends]]:
    """Return one pair's links. semsim's are there as soon as it has reached that pair."""
    links = {} if pair.by_semsim is None else {SEMSIM: pair.by_semsim.sure}
    place = int(scoring.numbers.searchsorted(number))
    for name, of_system in scoring.board.links.items():
        sure, possible = of_system.of_sentence(place)
        links[name] = sure | possible
    return links


def _statuses(scoring: Scoring, shown: dict[str, frozenset[Ends]], number: int) -> Statuses:
    """Return the links of one system or two, judged by the gold if there is one."""
    gold = scoring.board.gold
    sure, possible = gold.of_sentence(int(scoring.numbers.searchsorted(number)))
    if len(shown) == 2:
        (first, of_first), (second, of_second) = shown.items()
        return overlaid(of_first, of_second, (first, second), sure if len(gold) else None, possible)
    (links,) = shown.values()
    return against_gold(links, sure, possible) if len(gold) else annotated(links)
