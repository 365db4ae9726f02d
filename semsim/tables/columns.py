"""Which columns hold the two texts and the gold."""

import re
from dataclasses import dataclass

from semsim.errors import InputError
from semsim.tables.numbers import is_numeric
from semsim.tables.table import Table

_STEMS = ("text", "sentence", "sent", "s", "question", "q", "phrase", "word", "string", "doc", "")
_NAMES_A = [f"{stem}{end}" for stem in _STEMS for end in "a1" if stem or end == "a"]
_NAMES_A += ["reference", "ref", "references", "premise", "original", "expected", "target", "left"]
_NAMES_B = [f"{stem}{end}" for stem in _STEMS for end in "b2" if stem or end == "b"]
_NAMES_B += ["hypothesis", "hyp", "output", "candidate", "prediction", "generated", "paraphrase"]
_NAMES_B += ["translation", "summary", "response", "right"]
_NAMES_GOLD = ["gold", "goldscore", "gs", "human", "humanscore", "relatednessscore", "relatedness"]
_NAMES_GOLD += ["similarityscore", "similarity", "score", "rating", "goldlabel", "label"]
_NAMES_GOLD += ["entailmentjudgment", "isduplicate"]
_NAMES_ID = ["id", "pairid", "idx", "index", "row", "rowid", "no", "year", "column1", "unnamed0"]
_KNOWN = {*_NAMES_A, *_NAMES_B, *_NAMES_GOLD, "id", "pairid"} - {"a", "b", "left", "right"}


@dataclass(frozen=True)
class Columns:
    a: str | None
    b: str | None
    gold: str | None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def is_known_name(name: str) -> bool:
    return _plain(name) in _KNOWN or name.strip().lower() in ("a", "b")


def is_id(name: str) -> bool:
    return _plain(name) in _NAMES_ID or name.lower().endswith(("_id", " id"))


def find_column(table: Table, name: str, flag: str) -> str:
    """The column that a user named, with no regard to case if that is unambiguous."""
    if name in table.columns:
        return name
    alike = [column for column in table.columns if _plain(column) == _plain(name)]
    if len(alike) == 1:
        return alike[0]
    raise InputError(
        f'{table.name} has no column "{name}". Its columns are: {", ".join(table.columns)}.\n'
        f"Name one of them with {flag}"
    )


def numeric_columns(table: Table) -> list[str]:
    return [c for k, c in enumerate(table.columns) if is_numeric([r[k] for r in table.sample])]


def prose_columns(table: Table) -> list[str]:
    """Columns of varied text: of sentences where there are any, else of single words."""
    numeric, words = numeric_columns(table), {}
    for place, name in enumerate(table.columns):
        cells = [row[place] for row in table.sample if row[place].strip()]
        has_letters = sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2
        if has_letters and name not in numeric and (not is_id(name) or name == "column_1"):
            words[name] = sum(len(cell.split()) for cell in cells) / len(cells)
    sentences = [name for name, count in words.items() if count >= 2.5]
    return sentences if len(sentences) > 1 else list(words)


def guess_columns(table: Table) -> Columns:
    """By name, and failing that by content, but only where there is no other reading."""
    by_name = {_plain(name): name for name in reversed(table.columns)}
    a, b, gold = (
        next((by_name[name] for name in names if name in by_name), None)
        for names in (_NAMES_A, _NAMES_B, _NAMES_GOLD)
    )
    prose = table.columns if len(table.columns) == 2 and not (a or b) else prose_columns(table)
    unclaimed = [name for name in prose if name not in (a, b)]
    if len(unclaimed) == (a is None) + (b is None):
        a, b = a or unclaimed.pop(0), b or unclaimed.pop(0)
    if gold is None and all(name.startswith("column_") for name in table.columns):
        numbers = [name for name in numeric_columns(table) if not _counts_up(table, name)]
        gold = numbers[0] if len(numbers) == 1 else None
    return Columns(a, b, gold if gold not in (a, b) else None)


def _counts_up(table: Table, name: str) -> bool:
    cells = [row[table.columns.index(name)].strip() for row in table.sample]
    return all(map(str.isdigit, cells)) and len(set(cells)) == len(cells) > 6


def text_columns(table: Table, a: str | None, b: str | None) -> tuple[str, str]:
    """The columns named, and for the others a safe guess."""
    guess = guess_columns(table)
    a, b = a and find_column(table, a, "-a"), b and find_column(table, b, "-b")
    a, b = (
        a or (guess.b if b and guess.a == b else guess.a),
        b or (guess.a if a and guess.b == a else guess.b),
    )
    if a and b:
        return a, b
    if len(table.columns) < 2:
        raise InputError(
            f"{table.name} has only one column. Separate the two texts of a pair with a tab, "
            "or give two files with one text a line."
        )
    first, second = [*dict.fromkeys(prose_columns(table) + table.columns)][:2]
    raise InputError(
        f'{table.name} has no column "{"text_b" if a else "text_a"}". '
        f"Its columns are: {', '.join(table.columns)}.\n"
        f"Name the two texts, for example with: -a {_quoted(first)} -b {_quoted(second)}"
    )


def gold_column(table: Table, gold: str | None) -> str:
    return find_column(table, gold or guess_columns(table).gold or "gold", "--gold")


def _quoted(name: str) -> str:
    return name if name.isidentifier() else f'"{name}"'
