"""Takes the texts out of cells that hold a chat or a JSON string. Exports keep the whole cell."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from semsim.workflows.tables import chats, names, paths
from semsim.workflows.tables.cells import extracted, whole_characters
from semsim.workflows.tables.table import Row, Table


def unwrapped(table: Table, readers: Mapping[str, Callable[[str], str]]) -> Table:
    """Return the table with the cells of each named column read by its function."""
    if not readers:
        return table
    by_place = {table.columns.index(name): read for name, read in readers.items()}

    def rows() -> Iterator[Row]:
        for row in table.rows():
            cells = list(row.cells)
            for place, read in by_place.items():
                cells[place] = read(cells[place])
            yield row._replace(cells=cells)

    return replace(table, rows=rows)


def with_json_strings_decoded(table: Table) -> Table:
    """Decode the columns whose cells are all JSON strings, as tracing tools write them.

    Quotations look the same, so it takes an escape, or both an `input` and an `output`.
    """
    if not table.is_flat:
        return table
    encoded = {
        name: cells
        for name, cells in table.filled.items()
        if cells and all(_decoded(cell) is not cell for cell in cells)
    }
    has_escapes = any("\\" in cell for cells in encoded.values() for cell in cells)
    if has_escapes or {"input", "output"} <= encoded.keys():
        return unwrapped(table, dict.fromkeys(encoded, _decoded))
    return table


def _decoded(cell: str) -> str:
    """Return the text of a cell that is a JSON string, or else the same cell."""
    if cell.startswith('"'):
        with suppress(ValueError):
            return extracted(whole_characters(json.loads(cell)), cell)
    return cell


def with_chats_read(table: Table) -> Table:
    """Give a prompt's cells their last user turn, and other chats their last assistant turn.

    A conversation also gets a column for its last user turn, such as `messages.user`.
    """
    readers = {}
    conversations = []
    for name, cells in table.filled.items():
        dialogues = [chat for chat in map(paths.content_of, cells) if chats.speakers(chat)]
        speaker = (
            chats.USER if dialogues and _is_prompt(table, name, dialogues) else chats.ASSISTANT
        )
        if any(chats.last_turn(chat, speaker) for chat in dialogues):
            readers[name] = partial(_last_turn, speaker)
            if speaker == chats.ASSISTANT and chats.USER in chats.speakers(dialogues[0]):
                conversations.append(name)
    questions = [f"{name}.{chats.USER}" for name in conversations[:1] if not table.hints]
    return unwrapped(paths.with_paths(table, questions), readers)


def _is_prompt(table: Table, name: str, dialogues: Sequence[object]) -> bool:
    """Whether the chats are what a system was asked, and do not hold its reply."""
    turns = list(map(chats.speakers, dialogues))
    if not any(chats.ASSISTANT in speakers for speakers in turns):
        return True
    if name in table.hints.get("output", ()):
        return False
    if name in table.hints.get("question", ()):
        return True
    others = [other for other in table.columns if other != name]
    has_reply_beside = any(names.suggests_outputs(other) for other in others)
    is_unanswered = all(speakers[-1] == chats.USER for speakers in turns)
    return is_unanswered and (has_reply_beside or names.plain(name) in names.INPUTS)


def _last_turn(speaker: str, cell: str) -> str:
    chat = paths.content_of(cell)
    if not chats.speakers(chat):
        return cell
    return extracted(whole_characters(chats.last_turn(chat, speaker)), cell)
