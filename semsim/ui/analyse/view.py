"""The filters of the list of rows. They stand in the address, so that a reload keeps them.

An address may hold anything, so each value is checked as it is read.
"""

import json
import math
import zlib
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import streamlit as st

from semsim.ui import state
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.findings import Finding

BEHIND = "Furthest behind first"
_FOCUS = "analyse focus"


def _filters() -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        filters = json.loads(state.place().get("filters", "{}"))
        if isinstance(filters, dict):
            return filters
    return {}


def is_set(name: str) -> bool:
    return name in _filters()


def change(name: str, value: object) -> None:
    """Set a filter. An empty value removes it."""
    filters = {key: kept for key, kept in (_filters() | {name: value}).items() if kept}
    written = json.dumps(filters, ensure_ascii=False, separators=(",", ":"))
    state.go(filters=written if filters else None)


def clear() -> None:
    st.session_state["analyse round"] = st.session_state.get("analyse round", 0) + 1
    state.go(filters=None, row=None)


def key(name: str) -> str:
    """Return a widget's key, which changes when the filters are cleared."""
    return f"analyse {st.session_state.get('analyse round', 0)} {name}"


def bound(name: str, shown: object, default: object = None) -> dict[str, Any]:
    """Return the arguments that make a widget show a filter's value, and change it."""
    widget = key(name)

    def changed() -> None:
        value = st.session_state[widget]
        change(name, None if value == default else value)

    if widget not in st.session_state or st.session_state[widget] != shown:
        st.session_state[widget] = shown
    return {"key": widget, "on_change": changed}


def text(name: str) -> str:
    value = _filters().get(name)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def one(name: str, offered: Collection[str]) -> str | None:
    return text(name) if is_set(name) and text(name) in offered else None


def several(name: str, offered: Collection[str] | None = None) -> list[str]:
    values = _filters().get(name)
    if not isinstance(values, list):
        return []
    texts = dict.fromkeys(value for value in values if isinstance(value, str))
    return [value for value in texts if offered is None or value in offered]


def ends(name: str) -> tuple[float, float] | None:
    """Return the least and the most that a filter lets through, if it is set."""
    with suppress(TypeError, ValueError, OverflowError):
        low, high = sorted(map(float, _filters().get(name, ())))
        if math.isfinite(low) and math.isfinite(high):
            return low, high
    return None


def focus_on(finding: Finding) -> None:
    """List only this finding's rows. Other filters go, so that the count is the one promised."""
    clear()
    state.go(system=finding.system)
    address = [_checksum(finding), finding.system, finding.rival or ""]
    change("only", address)
    st.session_state[_FOCUS] = address, finding
    if finding.rival:
        change("beside", finding.rival)
        change("order", BEHIND)


def focus(audit: Audit) -> Finding | None:
    """Return the finding, slice or word whose rows are shown."""
    address = _filters().get("only")
    known_address, finding = st.session_state.get(_FOCUS, (None, None))
    if address != known_address:  # after a reload, or Back
        finding = _found(audit, address)
        st.session_state[_FOCUS] = address, finding
    return finding


def _found(audit: Audit, address: object) -> Finding | None:
    match address:
        case [str(checksum), str(name), str(rival)] if name in audit.systems:
            is_a_rival = rival in audit.systems and rival != name
            targets = summary.all_targets(audit, name, rival if is_a_rival else None)
            return next((target for target in targets if _checksum(target) == checksum), None)
    return None


def _checksum(finding: Finding) -> str:
    named = f"{finding.system}\n{finding.text}"
    return f"{zlib.crc32(named.encode(errors='replace')):x}"
