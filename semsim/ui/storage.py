"""What the visitor has made, kept in their own browser, item by item.

The browser holds the truth, as strings under names. A session has a copy, which the browser renews
for each connection and whenever another tab has changed something. A session sends back only the
items that the visitor has changed, so a copy that is late or stale cannot erase anything else.
"""

import itertools
import secrets
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

import streamlit as st

from semsim.ui.markup import notice, static

# The version of the names and contents. `storage_migration.py` reads format 1.
FORMAT = 2
# The names of the items. Those that end in a slash are followed by more.
EXAMPLE = "example/"
LESSON = "lesson/"
MODEL = "model"
MIGRATED = "migrated/"

# The session keys of the copy, and of the component that renews it.
_COPY = "copy of the browser's store"
_KEY = "browser store"

_component = st.components.v2.component("semsim_storage", js=static("storage.js"))
# Orders the ids that are made within one tick of the clock.
_counter = itertools.count()


@dataclass
class _Change:
    """What the browser is to do in one transaction."""

    id: str
    items: dict[str, str | None]
    """The new contents. None removes an item."""
    replaces: dict[str, str]
    """Items that are removed only if they still have these contents."""


@dataclass
class _Copy:
    """What one session knows of the browser's store."""

    session: str
    reported: dict[str, str] = field(default_factory=dict)
    changes: list[_Change] = field(default_factory=list)
    """Those that came after the last report, or that the browser has refused."""
    refused: list[str] = field(default_factory=list)
    reports: int = 0
    awaits_report: bool = False

    @property
    def is_newer(self) -> bool:
        version = self.reported.get("format", "")
        return version.isdecimal() and int(version) > FORMAT


def _copy() -> _Copy:
    if _COPY not in st.session_state:
        st.session_state[_COPY] = _Copy(new_id())
    return st.session_state[_COPY]


def new_id() -> str:
    """Return a name that no other tab can choose, and that sorts after the earlier ones."""
    return f"{time.time_ns():020}-{next(_counter) % 10_000:04}-{secrets.token_hex(4)}"


def items(prefix: str = "") -> dict[str, str]:
    """Return the items whose names start with the prefix, by the rest of their names, in order."""
    copy = _copy()
    contents: dict[str, str | None] = {} if copy.is_newer else dict(copy.reported)
    for change in copy.changes:
        for name, content in change.replaces.items():
            if contents.get(name) == content:
                del contents[name]
        contents.update(change.items)
    return {
        name.removeprefix(prefix): content
        for name, content in sorted(contents.items())
        if name.startswith(prefix) and content is not None
    }


def keep(contents: Mapping[str, str | None], replaces: Mapping[str, str] | None = None) -> None:
    """Have the browser keep these items, all or none of them. None removes an item.

    With that it removes the items in `replaces`, unless another tab has changed them meanwhile.
    """
    if not contents and not replaces:
        return
    copy = _copy()
    for earlier in copy.changes:  # or one that was refused could later overwrite this one
        for name in contents:
            earlier.items.pop(name, None)
    copy.changes = [earlier for earlier in copy.changes if earlier.items or earlier.replaces]
    copy.changes.append(_Change(new_id(), dict(contents), dict(replaces or {})))


def is_read() -> bool:
    """Return whether the browser has said what it holds. If not, it is asked to.

    Unasked, a browser that holds nothing says nothing, which saves most visitors a run of the page.
    """
    copy = _copy()
    copy.awaits_report = True
    return copy.reports > 0


def fault() -> str:
    """Return a message if the visitor's work is not being kept, or else an empty string."""
    copy = _copy()
    if copy.is_newer:
        return (
            "A newer semsim stored your examples, lessons and model in this browser. Upgrade "
            "semsim to open them. Until then they stay as they are, and nothing new is stored."
        )
    if copy.refused:
        return (
            "This browser refuses to store your work, so it is lost when you close or reload this "
            "tab. Let this site store data, or free some disk space. Or save your examples as a "
            "file, copy the link to your lessons, and download your model."
        )
    return ""


def show_fault() -> None:
    with st.container():  # always there, or all that follows would be drawn anew
        if message := fault():
            notice(message, "error")


def synchronise() -> None:
    """Send the changes to the browser, and listen for its reports."""
    copy = _copy()
    data = {
        "format": str(FORMAT),
        "session": copy.session,
        "changes": [asdict(change) for change in copy.changes],
        "reports": copy.reports,
        "awaits_report": copy.awaits_report,
    }
    _component(key=_KEY, data=data, on_report_change=_take_report)


def _take_report() -> None:
    """Renew the copy. The browser may have sent anything."""
    copy = _copy()
    match st.session_state[_KEY].get("report"):
        case {
            "session": copy.session,
            "number": int(number),
            "items": dict(reported),
            "made": list(made),
            "refused": list(refused),
        }:
            copy.reports = number
            copy.reported = {name: str(content) for name, content in reported.items()}
            copy.changes = [change for change in copy.changes if change.id not in made]
            copy.refused = refused
