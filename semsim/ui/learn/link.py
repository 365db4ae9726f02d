"""Which sentences a lesson shows, and the address and the links that carry them.

The parameter `texts` is a JSON object from a control's name, such as `guess.a`, to its text. The
address has only the controls on screen. What a link brings becomes a version of its own, so opening
one and editing its sentences both leave the visitor's sentences as they are.
"""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import streamlit as st
from cachetools import LRUCache

from semsim.errors import InputError
from semsim.render.typography import shorten
from semsim.ui import address, fast_mode, state, storage
from semsim.ui import share as share_links
from semsim.ui.learn import versions
from semsim.ui.learn.versions import MINE, Edits
from semsim.ui.markup import notice, paragraph

# The version of the link. Format 1 had no `v` and no `end`.
FORMAT = 2
# Characters that the edits may take in an address. Longer ones stay in the browser only.
_LONGEST = 10_000
# How many addresses Back and Forward can trace to their version. This bounds the memory.
_ADDRESSES_KEPT = 200
_VISIT = "visit to the lessons"
_MENU = "version of the lesson"
_DAMAGED = (
    "This link is incomplete or damaged, so the sender's sentences cannot be shown. "
    "Copy the whole link again."
)


class _Control(NamedTuple):
    default: str
    options: Collection[str] | None


class _Arrival(NamedTuple):
    """A lesson's edits as an address has them. They are shown until a version has them too."""

    edits: Edits
    is_link: bool
    """False for Back and Forward, which store nothing until the visitor edits."""
    version: str | None = None
    """The version that this session wrote the address from."""


@dataclass
class _Visit:
    """One session's view of the lessons."""

    lesson: str = ""
    controls: dict[str, _Control] = field(default_factory=dict)
    """Those on screen, by their names."""
    chosen: dict[str, str] = field(default_factory=dict)
    """The version of each lesson that was chosen, edited or linked to."""
    arrivals: dict[str, _Arrival] = field(default_factory=dict)
    unsent: Edits = field(default_factory=dict)
    """What was typed as the connection broke, and waits for the browser's store."""
    written: str | None = None
    """The parameter as it was last written."""
    origins: LRUCache[tuple[str, str], str] = field(
        default_factory=lambda: LRUCache(_ADDRESSES_KEPT)
    )
    """The version that each earlier address, as its lesson and parameter, was written from."""
    erased: dict[str, Edits] = field(default_factory=dict)
    """What Reset took from each lesson, until that is edited again."""
    warning: str = ""
    """What is wrong with the link. It is shown until an edit or another lesson."""


def _visit() -> _Visit:
    return st.session_state.setdefault(_VISIT, _Visit())


def _version(lesson: str) -> str:
    """Return the chosen version, or else the visitor's own, or else that of the latest link."""
    with_edits = (version for version, edits in versions.of(lesson).items() if edits)
    return _visit().chosen.get(lesson) or next(with_edits, MINE)


def _edits(lesson: str) -> Edits:
    """Return the edits that the lesson is shown with."""
    if arrival := _visit().arrivals.get(lesson):
        return arrival.edits
    return versions.of(lesson).get(_version(lesson), {})


def _on_screen(edits: Edits) -> Edits:
    """Return those of the edits that the controls on screen would show."""
    return {
        name: edits[name]
        for name, (default, options) in _visit().controls.items()
        if edits.get(name, default) != default and (options is None or edits[name] in options)
    }


def begin(lesson: str) -> None:
    """Follow the address, unless it is the one that was last written here."""
    visit = _visit()
    if lesson != visit.lesson:
        visit.warning = ""
    visit.lesson = lesson
    visit.controls = {}
    written = state.place().get("texts", "")
    if written != visit.written or address.is_back_or_forward():
        _arrive(written)
    # An earlier state that Back has led to lasts only while its lesson is open.
    visit.arrivals = {
        key: arrival for key, arrival in visit.arrivals.items() if arrival.is_link or key == lesson
    }


def _arrive(written: str) -> None:
    visit = _visit()
    visit.arrivals.pop(visit.lesson, None)
    visit.warning = ""
    try:
        edits = _read(written)
    except InputError as error:
        visit.warning = str(error)
        return
    if edits is None:
        return
    is_link = not address.is_back_or_forward()
    lessons = versions.by_lesson(edits)
    # Without edits, the open lesson had its own example on the sender's screen.
    lessons.setdefault(visit.lesson, {})
    for lesson, its_edits in lessons.items():
        visit.arrivals[lesson] = _Arrival(its_edits, is_link, visit.origins.get((lesson, written)))


def _read(written: str) -> Edits | None:
    """Return the edits in the address, or None if it says nothing about them."""
    place = state.place()
    version = place.get("v", "1")
    if version not in [str(known) for known in range(1, FORMAT + 1)]:
        raise InputError(share_links.NEWER if version.isdecimal() else _DAMAGED)
    is_cut_short = version != "1" and share_links.END not in place
    if not written and not is_cut_short:
        return None
    try:
        edits = versions.decode(written)
    except InputError as error:
        raise InputError(_DAMAGED) from error
    if is_cut_short:
        _visit().warning = share_links.CUT_SHORT
    return edits


def finish() -> None:
    """Store what has arrived, and put what is on screen into the address."""
    visit = _visit()
    if (visit.arrivals or visit.unsent) and storage.is_read():
        _store_arrivals()
        _store_unsent()
    if visit.warning:
        notice(visit.warning)
    shown = _on_screen(_edits(visit.lesson))
    written = _encode(shown)
    if not written:
        notice("These sentences are too long for a link. They stay in this browser only.")
    elif not shown and not any(versions.of(visit.lesson).values()):
        written = ""  # the plain address shows the same
    if visit.lesson not in visit.arrivals:
        visit.origins[visit.lesson, written] = _version(visit.lesson)
    visit.written = written
    if written:
        state.go(v=str(FORMAT), texts=written, end="1")
    else:
        state.go(v=None, texts=None, end=None)


def _store_arrivals() -> None:
    """Show each arrival as the stored version that it equals, or else make one for a link's."""
    visit = _visit()
    new_version = storage.new_id()
    for lesson, arrival in list(visit.arrivals.items()):
        version = _version_that_shows(lesson, arrival.edits)
        if version is None and arrival.is_link:
            version = new_version
            versions.save(version, lesson, arrival.edits)
        if version is not None:
            visit.chosen[lesson] = version
            del visit.arrivals[lesson]


def _version_that_shows(lesson: str, edits: Edits) -> str | None:
    for version, stored in versions.of(lesson).items():
        if stored == edits:
            return version
        # An address lacks what is out of sight, such as another trap's sentences.
        looks_the_same = lesson == _visit().lesson and _on_screen(stored) == _on_screen(edits)
        if looks_the_same and edits.items() <= stored.items():
            return version
    return None


def _store_unsent() -> None:
    visit = _visit()
    unsent, visit.unsent = visit.unsent, {}
    for name, text in unsent.items():
        is_stored = any(edits.get(name) == text for edits in versions.of(visit.lesson).values())
        if name in visit.controls and not is_stored:
            _change(name, text, visit.controls[name].default)


def _encode(edits: Edits) -> str:
    """Return the parameter, or an empty string if it is too long for an address."""
    written = json.dumps(edits, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return written if len(quote(written, errors="replace")) <= _LONGEST else ""


def carried(name: str, default: str, options: Collection[str] | None = None) -> dict[str, Any]:
    """Return the arguments for a control whose text the link carries."""
    visit = _visit()
    visit.controls[name] = _Control(default, options)
    key = f"{name} {default}"
    text = _on_screen(_edits(visit.lesson)).get(name, default)
    typed = address.typed_before_the_session().pop(key, text)
    if options is None and typed != text:
        visit.unsent[name] = typed
    text = visit.unsent.get(name, text)
    if st.session_state.get(key) != text:  # or every run would overwrite what is being typed
        st.session_state[key] = text

    return {"key": key, "on_change": lambda: _change(name, st.session_state[key], default)}


def switch(name: str) -> dict[str, Any]:
    """Return the arguments for a toggle that is on at first."""
    visit = _visit()
    visit.controls[name] = _Control("", ["off"])
    st.session_state[name] = name not in _on_screen(_edits(visit.lesson))
    return {
        "key": name,
        "on_change": lambda: _change(name, "" if st.session_state[name] else "off", ""),
    }


def _change(name: str, text: str, default: str) -> None:
    visit = _visit()
    visit.unsent.pop(name, None)
    lesson = name.partition(".")[0]
    edits = _out_of_sight(lesson) | _edits(lesson) | {name: text}
    if text == default:
        del edits[name]
    _save(lesson, edits)


def _out_of_sight(lesson: str) -> Edits:
    """Return the edits that an earlier address of this session lacks for not showing them."""
    visit = _visit()
    arrival = visit.arrivals.get(lesson)
    if not arrival or not arrival.version:
        return {}
    stored = versions.of(lesson).get(arrival.version, {})
    return {name: text for name, text in stored.items() if name not in visit.controls}


def reset(lesson: str) -> None:
    erased = _edits(lesson)
    _save(lesson, {})
    _visit().erased[lesson] = erased


def can_undo_reset(lesson: str) -> bool:
    return lesson in _visit().erased and not is_edited(lesson)


def undo_reset(lesson: str) -> None:
    if can_undo_reset(lesson):
        _save(lesson, _visit().erased[lesson])


def _save(lesson: str, edits: Edits) -> None:
    """Give these edits to the version on screen."""
    visit = _visit()
    visit.warning = ""
    visit.erased.pop(lesson, None)
    if arrival := visit.arrivals.pop(lesson, None):
        visit.chosen[lesson] = arrival.version or storage.new_id()
    else:
        visit.chosen[lesson] = _version(lesson)
    versions.save(visit.chosen[lesson], lesson, edits)


def is_edited(lesson: str) -> bool:
    return bool(_edits(lesson))


def has_own_texts(lesson: str) -> bool:
    """Return whether one of the lesson's text boxes was changed, rather than a menu or a switch."""
    return bool(_typed(_edits(lesson)))


def _typed(edits: Edits) -> list[str]:
    """Return the texts of the text boxes."""
    return [
        text
        for name, text in edits.items()
        if name.endswith((".a", ".b", ".c")) and "sense" not in name.split(".")
    ]


def show_versions() -> None:
    """Show a menu of the lesson's versions, if the browser keeps one that is not on screen."""
    visit = _visit()
    lesson = visit.lesson
    stored = {version: edits for version, edits in versions.of(lesson).items() if edits}
    current = "" if lesson in visit.arrivals else _version(lesson)
    if not stored.keys() - {current}:
        return
    titles: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for version, edits in (stored | {current: _edits(lesson)}).items():
        title = _version_title(version, edits)
        uses[title] += 1
        titles[version] = f"{title} (older, {uses[title]})" if uses[title] > 1 else title

    def choose() -> None:
        if version := st.session_state[key]:
            visit.chosen[lesson] = version
            visit.arrivals.pop(lesson, None)

    # The browser sends back an option's label, so under one key a label must never change.
    key = f"{_MENU} {hash(tuple(titles.items()))}"
    st.session_state[key] = current
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Sentences",
            titles,
            format_func=lambda version: titles[version],
            key=key,
            on_change=choose,
            label_visibility="collapsed",
            width=420,
        )
        if current != MINE and MINE in stored:
            st.caption("Your own sentences for this lesson are kept too. Choose them in this menu.")


def _version_title(version: str, edits: Edits) -> str:
    if version == MINE and edits:
        return "My sentences"
    if not edits:
        return "The lesson's own example"
    source = "From a link" if version else "From this address"
    typed = _typed(edits)
    return f"{source}: {shorten(typed[0])}" if typed else source


def share(titles: Mapping[str, str]) -> None:
    """Show the link to this lesson, and say what it holds. `titles` has each lesson's, by key."""
    lesson = _visit().lesson
    edits = _on_screen(_edits(lesson))
    prepared = {key: _edits(key) for key in titles if _edits(key)}
    everything = {name: text for changes in prepared.values() for name, text in changes.items()}
    has_more = bool(everything.keys() - edits.keys())
    if has_more and st.checkbox("Include all that I have prepared, in every lesson"):
        edits = everything
        names = "; ".join(titles[key] for key in prepared)
        paragraph(f"This link opens this lesson. It holds your sentences and choices for: {names}.")
    else:
        paragraph("This link holds this lesson's sentences and choices as you see them, no more.")
    written = _encode(edits)
    if not written:
        notice("That is too long for a link. Share fewer lessons at once, or shorter sentences.")
        return
    query = {"v": str(FORMAT), "lesson": lesson, "texts": written} | fast_mode.for_a_link()
    query = share_links.ended(query)
    link = f"{st.context.url or ''}?{urlencode(query, errors='replace')}"
    st.code(link, language=None, width=460)
