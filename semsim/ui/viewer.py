"""Shows one of our SVG pictures, with hover, keyboard, word cards and downloads in the browser."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from threading import Lock
from typing import Any, NamedTuple

import streamlit as st

from semsim.render.html import source
from semsim.ui.markup import static

_SCRIPTS = ("downloads.js", "viewer_grid.js", "viewer_editor.js", "viewer.js")

_component = st.components.v2.component(
    "semsim_viewer",
    html=static("viewer.html"),
    css=static("viewer.css") + source("reading.css"),
    js=source("reading.js") + "".join(map(static, _SCRIPTS)),
)

CLICK = "click"
SHIFT_CLICK = "shift-click"


class LinkAction(NamedTuple):
    """A click or a key in a picture whose links can be corrected."""

    key: str
    """`CLICK` or `SHIFT_CLICK`, which Enter and the space bar give too, or one of `keys`."""
    ends: tuple[int, int] | None
    """The positions of the two words that it is meant for, if there are two.

    They come from the browser: check that they fit.
    """
    subject: int
    """That of the picture which was on screen."""


class Editing(NamedTuple):
    """Makes a picture's links correctable. It takes the focus whenever its subject changes."""

    on_action: Callable[[LinkAction], None]
    """Gets each click on a grid's cell, or on a word of A and then one of B, and each press of one
    of the `keys`, once and in order. If a new run cuts it short, it gets that action again."""
    keys: Sequence[str] = ()
    turning_keys: Sequence[str] = ()
    """Those that may lead to another subject. What is typed after one waits for the new picture."""
    subject: int = 0
    """Tells these texts from the others that the same viewer shows."""


class _Done:
    """Counts a viewer's actions. Any use of the session state may end a run, and this does not."""

    def __init__(self) -> None:
        self.last_action = 0
        self.lock = Lock()  # a new run starts before the one that it replaces has ended


def viewer(
    svg: str | Sequence[str],
    key: str,
    cards: Mapping[str, Any] | None = None,
    *,
    tikz: Sequence[str] = (),
    links: str = "",
    reading: str = "",
    is_opened: bool = False,
    on_open: Callable[[object, object], None] | None = None,
    editing: Editing | None = None,
    name: str = "",
    max_scale: float = 1.25,
    presenting: bool = False,
) -> None:
    """Show a picture. Of several forms of it, the browser takes the first that fits.

    `cards` holds what a click on each word shows, by the word's `data-word`. `on_open` gets the
    passage and the phrase that a click asks for, as the browser sent them. `links` is the
    content of a file to offer among the downloads, and `name` names those.

    With `editing`, the cursor and the focus stay where they are when the picture is drawn again.
    """

    def opened() -> None:
        wanted = st.session_state[key].get("open")
        if on_open and isinstance(wanted, Mapping):
            on_open(wanted.get("passage"), wanted.get("phrase"))

    done = st.session_state.setdefault(f"{key}-done", _Done())

    def acted() -> None:
        # A run may swallow a message, so each repeats all actions that were not confirmed.
        if editing is None:
            return
        sent = st.session_state[key].get("act")
        with done.lock:
            for number, action in _actions(sent, [CLICK, SHIFT_CLICK, *editing.keys]):
                if number > done.last_action:
                    editing.on_action(action)
                    done.last_action = number

    data = {
        "forms": [svg] if isinstance(svg, str) else list(svg),
        "tikz": list(tikz),
        "links": links,
        "keys": list(editing.keys) if editing else None,
        "turningKeys": list(editing.turning_keys) if editing else [],
        "subject": editing.subject if editing else None,
        "lastAction": done.last_action,
        "cards": cards or {},
        "reading": str(reading),
        "isOpened": is_opened,
        "maxScale": max_scale,
        "presenting": presenting,
        "name": f"semsim-{name or key}",
    }
    _component(key=key, data=data, on_open_change=opened, on_act_change=acted)


def _actions(sent: object, keys: Sequence[str]) -> Iterator[tuple[int, LinkAction]]:
    """Yield the well-formed actions of a message from the browser, each with its number."""
    for action in sent if isinstance(sent, list) else []:
        match action:
            case {"number": int(number), "key": key, "subject": int(subject)} if key in keys:
                a, b = action.get("a"), action.get("b")
                ends = (a, b) if isinstance(a, int) and isinstance(b, int) else None
                yield number, LinkAction(key, ends, subject)
