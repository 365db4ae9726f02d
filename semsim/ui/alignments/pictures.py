"""One sentence pair's links, as the picture of lines beside the grid."""

from collections.abc import Callable

import streamlit as st

from semsim.render import picture
from semsim.render.scene import Scene
from semsim.render.shapes import paint
from semsim.render.statuses import Statuses
from semsim.render.tikz import tikz
from semsim.ui.alignments import session
from semsim.ui.markup import ALIGNMENTS, notice
from semsim.ui.viewer import Editing, viewer
from semsim.workflows.alignments.store import SavedAlignments, SavedPair

_BOTH = "Both"
_LINES = "Lines"
_GRID = "Grid"
_FORMS = {_GRID: picture.grid_forms, _LINES: picture.forms}
# A longer sentence needs the page's whole width, so the two pictures stand below each other.
_MOST_WORDS_SIDE_BY_SIDE = 24
# A pair with more cells is not drawn, since that would hold up the server and the browser.
_MOST_CELLS = 400 * 400


def choose_layout() -> str:
    return st.segmented_control(
        "Show links as",
        (_BOTH, _GRID, _LINES),
        default=_BOTH,
        required=True,
        label_visibility="collapsed",
        **session.kept("layout"),
    )


def show(
    pair: SavedPair, statuses: Statuses, layout: str, name: str, editing: Editing | None = None
) -> None:
    """Show both texts and their links. `name` begins the names of the downloads."""
    st.html(ALIGNMENTS.texts(pair.a, pair.b, pair.languages))
    if len(pair.a) * len(pair.b) > _MOST_CELLS:
        notice("These texts are too long to draw. Give a pair for each sentence.")
        return
    scene = Scene.given(pair.a, pair.b, statuses, pair.languages)
    kinds = list(_FORMS) if layout == _BOTH else [layout]
    is_long = max(len(pair.a), len(pair.b)) > _MOST_WORDS_SIDE_BY_SIDE
    # Style sheets stack them, since other containers would be drawn anew and lose the focus.
    st.html(ALIGNMENTS.arrangement(is_long))
    with st.container(key="pictures"):
        for kind, column in zip(kinds, st.columns(len(kinds)), strict=True):
            forms = list(_FORMS[kind](scene, scene.whole))
            with column:
                viewer(
                    [paint(form, scene.description) for form in forms],
                    f"{'editable' if editing else 'judged'}-{kind.lower()}",
                    tikz=[tikz(form) for form in forms],
                    name=f"{name}-{kind.lower()}",
                    editing=editing,
                )


def explain_missing_links(saved: SavedAlignments, pair: SavedPair, number: int) -> None:
    """Say why semsim has no links in this pair. If they are yet to come, watch for them."""
    if pair.by_semsim is None:
        notice("semsim has not reached this pair yet. Its links appear here when it has.", "info")
        _rerun_when(lambda: not saved.exists or saved.scored() > number)
    elif pair.note:
        notice(f"semsim could not align this pair. {pair.note}")


@st.fragment(run_every=1)
def _rerun_when(has_happened: Callable[[], bool]) -> None:
    if has_happened():
        st.rerun()
