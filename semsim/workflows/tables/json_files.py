"""Reads JSON and JSON Lines, and finds the records in whichever shape they were saved."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from semsim.errors import InputError
from semsim.workflows.tables import exports, limits, paths
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.header import Header
from semsim.workflows.tables.names import is_text_name, is_usual
from semsim.workflows.tables.records import from_records
from semsim.workflows.tables.table import Table, unique_names

_LINES_SEARCHED = 1000  # for the first two that are not blank
_BYTES_BESIDE_A_STRING = 50  # what Python takes for one, beside its characters
_BYTES_OF_A_FIELD = 100  # roughly, in a dictionary


def read_json(file: TextFile, header: Header) -> Table:
    def line_records() -> Iterator[Any]:
        for number, line in enumerate(file.lines(), 1):
            if line.strip():
                yield _parse(file.name, line, number)

    if not file.start.strip() or _has_a_record_a_line(file):
        return from_records(file.name, line_records, header)
    content = _parse(file.name, _whole_text(file), 1)
    left_out: list[str] = []
    if isinstance(content, dict):
        records, left_out = _records_in(file.name, content)
    else:
        records = content if isinstance(content, list) else [content]
    table = from_records(file.name, lambda: records, header)
    if not left_out:
        return table
    return replace(table, layout=(*table.layout, f"left out: {', '.join(left_out[:10])}"))


def _has_a_record_a_line(file: TextFile) -> bool:
    first_two = list(islice(filter(str.strip, islice(file.pieces(), _LINES_SEARCHED)), 2))
    try:
        first = json.loads(first_two[0]) if first_two else None
    except (ValueError, RecursionError):
        return False
    if len(first_two) == 1:
        return isinstance(first, dict) and ".jsonl" in file.name.lower()
    return isinstance(first, dict | list)


def _whole_text(file: TextFile) -> str:
    """Return the file's text, or raise if parsing it would take too much memory."""
    pieces = []
    size = values = 0
    for piece in file.pieces():
        pieces.append(piece)
        size += len(piece) + _BYTES_BESIDE_A_STRING
        values += sum(map(piece.count, "[{,"))
        if size > limits.LONGEST_JSON or values > limits.MOST_JSON_VALUES:
            raise InputError(
                f"{file.name} unpacks to more than {limits.LONGEST_JSON / 1e6:.0f} MB or "
                f"{limits.MOST_JSON_VALUES:,} values, which is the limit for JSON. "
                "Save it as JSON Lines, with a record on each line."
            )
    return "".join(pieces)


def _parse(name: str, text: str, line: int) -> Any:
    """Return the value of the text, which begins at that line of its file."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.count("\n") > 1:
            line += getattr(error, "lineno", 1) - 1
        reason = getattr(error, "msg", "too long a number, or nested too deeply")
        raise InputError(f"{name} is not valid JSON at line {line}: {reason}. Mend it.") from error


def _is_list_of(kind: type, values: Any) -> bool:
    if not isinstance(values, list) or not values:
        return False
    return all(isinstance(value, kind) for value in values)


def _records_in(name: str, content: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """Return the records in an object, and its keys that hold none."""
    for path in exports.RECORD_PATHS:
        nested = paths.at(content, path)
        if _is_list_of(dict, nested):
            return nested, []
    texts = [key for key, value in content.items() if is_text_name(key) and isinstance(value, str)]
    if len(texts) > 1:
        return [content], []
    if _is_list_of(str, content.get("columns")) and _is_list_of(list, content.get("data")):
        return _from_split_frame(name, content["columns"], content["data"]), []
    lists = {key: value for key, value in content.items() if isinstance(value, list) and value}
    if splits := _splits(lists):
        return _joined(splits), [key for key in content if key not in splits]
    if lists and not texts:  # each list is a column
        _check_same_length(name, lists)
        records = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
        return records, [key for key in content if key not in lists]
    if _is_list_of(dict, list(content.values())):
        return _from_objects(name, content), []
    return [content], []


def _from_split_frame(name: str, columns: list[str], rows: list[list[Any]]) -> list[Any]:
    """Return the records of a frame that pandas saved with `orient="split"`."""
    _check_same_length(name, {"columns": columns, **dict(enumerate(rows))})
    names = unique_names(columns)
    return [dict(zip(names, row, strict=True)) for row in rows]


def _from_objects(name: str, objects: dict[str, dict[str, Any]]) -> list[Any]:
    """Return the records in an object that holds either a column or a record under each key."""
    first = next(iter(objects.values()))
    if sum(map(is_usual, objects)) <= sum(map(is_usual, first)):
        return [{"id": key, **record} for key, record in objects.items()]
    row_ids = dict.fromkeys(row_id for column in objects.values() for row_id in column)
    limits.check_size(name, _BYTES_OF_A_FIELD * len(row_ids) * len(objects))
    return [{key: column.get(row_id) for key, column in objects.items()} for row_id in row_ids]


def _splits(lists: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Return those of the lists that hold the rows, such as `train` and `test`."""
    splits = {key: rows for key, rows in lists.items() if _is_list_of(dict, rows)}
    of_pairs = {key: rows for key, rows in splits.items() if sum(map(is_text_name, rows[0])) > 1}
    if of_pairs:
        return of_pairs
    if sum(map(is_text_name, lists.keys() - splits.keys())) > 1:
        return {}  # the lists are columns, and some hold objects
    if not splits and not any(map(is_text_name, lists)):
        splits = {key: rows for key, rows in lists.items() if _is_list_of(list, rows)}
    return {"data": splits["data"]} if "data" in splits else splits


def _joined(splits: dict[str, list[Any]]) -> list[Any]:
    """Return the records of all splits. Of several, each record gets its split's name."""
    if len(splits) == 1:
        return next(iter(splits.values()))
    return [
        {**record, "split": split} if isinstance(record, dict) else [*record, split]
        for split, records in splits.items()
        for record in records
    ]


def _check_same_length(name: str, lists: dict[Any, list[Any]]) -> None:
    (first_key, first), *others = lists.items()
    for key, other in others:
        if len(other) != len(first):
            which = f"row {key + 1}" if isinstance(key, int) else f'"{key}"'
            raise InputError(
                f'In {name}, "{first_key}" has {len(first):,} items and {which} has '
                f"{len(other):,}. Give them the same number."
            )
