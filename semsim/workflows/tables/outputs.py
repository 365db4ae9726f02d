"""Which columns hold the outputs of systems.

A ruined system's column may hold anything, or nothing. So a column counts as something else only
where its name or its content shows that, and all others are systems or in doubt.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from semsim.workflows.tables import chats, columns, judgements, names, pairing
from semsim.workflows.tables.numbers import is_numeric, parse_number
from semsim.workflows.tables.table import Table

_ADDED = re.compile(r"(.+_)?semsim_\w+|(tags|note)_.+|.+_judged_right|corrected_gold", re.DOTALL)
_IDENTIFIER = re.compile(r"\S*\d\S*|\d{4}-\d\d-\d\d .*")  # a code, an address or a time
_FAILURE = re.compile(
    "error|^err(?![a-z])|fail|time.?out|exception|undefined|unavailable", re.IGNORECASE
)
_LEAST_UNIX_TIME = 1e9  # in seconds, which was in 2001
_WORD = re.compile(r"\d+(?:[.,]\d+)*|\w{3,}")
_ECHOING_SHARE = 1 / 3  # of a terse system's replies, those that have a word of their reference


class Guess(NamedTuple):
    systems: list[str]
    doubtful: list[str]
    """The columns that could hold a system's outputs, though nothing shows that they do."""


def guess(table: Table, reference: str | None, taken: Collection[str | None] = ()) -> Guess:
    """Sort the columns that are neither the reference nor `taken` for another role."""
    known = {
        name
        for role, columns_of_role in table.hints.items()
        if role != "output"
        for name in columns_of_role
    }
    known.update(filter(None, [columns.guess_question(table)]), _nested_but_no_outputs(table))
    hinted = table.hints.get("output") or columns.conversations(table)
    free = [
        name
        for name in table.columns
        if name != reference
        and name not in taken
        and (name in hinted or not (name in known or _has_another_role(table, name)))
    ]
    evident = {*hinted, *_evident_outputs(table, reference)}
    judging = pairing.guess_ratings(table, [name for name in free if name in evident]).values()
    systems = [name for name in free if name in evident and name not in judging]
    rest = [name for name in free if name in table.given_columns and name not in systems]
    endings = {word for name in systems for word in names.words(name)[-1:] if word.isalpha()}
    rest = [
        name
        for name in rest
        if _is_sibling(name, endings) or not _describes_rows(table, name, reference)
    ]
    likely = [name for name in rest if _is_like_a_system(table, name, reference, systems)]
    return Guess(
        [name for name in free if name in systems or name in likely],
        [name for name in rest if name not in likely],
    )


def is_added(name: str) -> bool:
    """Whether semsim itself adds such a column to what it writes."""
    return bool(_ADDED.fullmatch(name))


def _nested_but_no_outputs(table: Table) -> list[str]:
    """Return the paths into a known tool's cells, or else those to a chat's question."""
    derived = table.columns[len(table.given_columns) :]
    return [name for name in derived if table.hints or name.endswith(f".{chats.USER}")]


def _has_another_role(table: Table, name: str) -> bool:
    """Return whether it is an input, a remark, a system's name or semsim's own."""
    if names.plain(name) in names.SYSTEM_OR_ITS_NAME:
        return _hold_names_of_systems(table.filled[name]) or _are_labels(table.filled[name])
    if names.words(name)[-1:] == ["model"] and _hold_names_of_systems(table.filled[name]):
        return True
    if is_added(name) and (name.startswith("semsim_") or any(map(_is_score, table.columns))):
        return True
    return names.plain(name) in names.NEVER_OUTPUTS


def _is_score(name: str) -> bool:
    return name.endswith("semsim_score")


def _hold_names_of_systems(cells: Sequence[str]) -> bool:
    """Whether all are like "claude", "t5-base" or "Llama 3", and unlike "Error 500"."""
    are_all_different = len(set(cells)) == len(cells) > 1  # as codes are, and names are not

    def is_name(cell: str) -> bool:
        size = len(cell.split())
        has_digit = bool(re.search(r"\d", cell))
        if size > 3 or not cell[0].isalpha() or _FAILURE.search(cell):
            return False
        if names.names_a_system(cell):
            return size == 1 or has_digit
        return size == 1 and has_digit and not are_all_different

    return bool(cells) and all(map(is_name, cells))


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether a few single words recur, which are neither errors nor yes and no."""
    are_words = not any(" " in cell or _FAILURE.search(cell) for cell in cells)
    is_recurring = 1 < len(set(cells)) <= len(cells) / 2
    return are_words and is_recurring and not judgements.holds_ratings(cells)


def _evident_outputs(table: Table, reference: str | None) -> set[str | None]:
    """Return the texts of the reference's kind, and the columns that are named as outputs."""
    wordy = columns.wordy_columns(table)
    numeric = columns.numeric_columns(table)
    prose = columns.prose_columns(table)
    is_terse = reference not in wordy
    alike = [name for name in prose if name in wordy or (is_terse and not names.describes(name))]
    named = [name for name in table.columns if names.suggests_outputs(name) and name not in numeric]
    named = [name for name in named if names.plain(name) not in names.SYSTEM_OR_ITS_NAME]
    text_b = columns.guess_texts(table, reference, None)[1]
    return {*alike, *named, text_b}


def _is_sibling(name: str, endings: Collection[str]) -> bool:
    """Whether it ends as a system's name does, as "new_index" does beside "old_index"."""
    words = names.words(name)
    return len(words) > 1 and words[-1] in endings


def _describes_rows(table: Table, name: str, reference: str | None) -> bool:
    """Whether the name or the content shows an id, a label, a judgement or a measurement."""
    cells = table.filled[name]
    if names.describes(name) or (not cells and re.fullmatch(r"column_\d+", name)):
        return True
    if names.names_a_system(name) or len(set(cells)) < 2:
        return False
    return _holds_ids_or_measurements(table, name, reference)


def _holds_ids_or_measurements(table: Table, name: str, reference: str | None) -> bool:
    cells = table.filled[name]
    if _counts_rows(cells):
        return True
    if _echoes(table, name, reference):
        return False
    if _are_codes_or_times(cells):  # which a broken system writes too, so the name must agree
        return names.names_codes_or_times(name)
    if not is_numeric(cells):
        return False
    references = table.filled[reference] if reference else []
    could_reply = sum(bool(re.search(r"\d", cell)) for cell in references) > len(references) / 2
    has_fractions = any(not (parse_number(cell) or 0.0).is_integer() for cell in cells)
    return has_fractions and not could_reply


def _are_codes_or_times(cells: Sequence[str]) -> bool:
    if is_numeric(cells):
        return all((parse_number(cell) or 0) >= _LEAST_UNIX_TIME for cell in cells)
    return all(map(_IDENTIFIER.fullmatch, cells))


def _counts_rows(cells: Sequence[str]) -> bool:
    """Return whether the cells count up from 0 or from 1."""
    numbers = [parse_number(cell) for cell in cells]
    return any(numbers == list(range(first, first + len(cells))) for first in (0, 1))


def _is_like_a_system(
    table: Table, name: str, reference: str | None, systems: Sequence[str]
) -> bool:
    """Whether it is named as systems are, or its replies have words of their references."""
    if is_numeric(table.filled[name]) and not _echoes(table, name, reference):
        return False  # as likely a system's scores as its replies
    stems = {tuple(names.words(system)[:-1]) for system in systems} - {()}
    is_named = names.names_a_system(name) or tuple(names.words(name)[:-1]) in stems
    if names.plain(name) in names.SYSTEM_OR_ITS_NAME:
        is_named = False
    return is_named or _echoes(table, name, reference)


def _echoes(table: Table, name: str, reference: str | None) -> bool:
    """Whether enough of the column's cells have a word of their row's reference."""
    if reference is None:
        return False
    place = table.columns.index(name)
    of_reference = table.columns.index(reference)
    replies = [row for row in table.sample if row[place].strip()]
    echoes = [
        row[place]
        for row in replies
        if set(_WORD.findall(row[place].lower())) & set(_WORD.findall(row[of_reference].lower()))
    ]
    return len(set(echoes)) > 1 and len(echoes) >= _ECHOING_SHARE * len(replies)
