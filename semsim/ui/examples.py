"""Pairs that each show one thing, and the file that holds a user's own."""

import json

from semsim.errors import InputError
from semsim.tables import Table, text_columns

Examples = dict[str, tuple[str, str]]

FORMAT, _MOST = 1, 500
SENSE_EXAMPLE = "A word and a sense"

EXAMPLES: Examples = {
    "Almost a paraphrase": (
        "The famous painter passed away at his home in Lisbon on Sunday.",
        "The artist died at home in Lisbon on Monday.",
    ),
    "A rewrite with two errors": (
        "The trial enrolled 240 patients, and those who took the drug every morning recovered "
        "about three days sooner than the others, although some of them had headaches in the "
        "first week.",
        "In a study of 240 patients, people given the medicine each morning got better roughly "
        "three weeks earlier than the rest, and none of them had headaches during the first week.",
    ),
    "Active and passive": (
        "The committee approved the new budget on Monday.",
        "On Monday the new budget was accepted by the panel.",
    ),
    "A negation": ("The ferry runs on Sundays.", "The ferry doesn't run on Sundays."),
    "Swapped roles": ("The landlord sued the tenant.", "The tenant sued the landlord."),
    "A changed number": ("The bridge is 300 metres long.", "The bridge is 900 metres long."),
    "No words in common": ("Physicians prescribe medication.", "Doctors give out drugs."),
    "Unrelated": ("The lentils need more salt.", "Parliament adjourned until spring."),
    SENSE_EXAMPLE: ("money", "bank#n#2"),
    "Two long sentences": (
        "After three days of heavy rain, the river that runs through the old town burst its banks "
        "on Tuesday night, flooding dozens of homes and shops and forcing the council to close "
        "both bridges until further notice.",
        "Both bridges were shut by local officials on Tuesday, and many houses and stores were "
        "under water, when the river overflowed in the historic centre following days of storms.",
    ),
}


def add(examples: Examples, name: str, pair: tuple[str, str]) -> str:
    """Under its name, or a numbered one if another pair has that name. Return which."""
    key = name = name.strip() or f"Example {len(examples) + 1}"
    copy = 1
    while examples.setdefault(key, pair) != pair:
        copy += 1
        key = f"{name} ({copy})"
    return key


def renamed(examples: Examples, old: str, new: str) -> Examples:
    """In the same order."""
    if not new:
        raise InputError("Type the new name first.")
    if new != old and new in examples:
        raise InputError(f"Another of your examples is called “{new}”. Choose another name.")
    return {new if name == old else name: pair for name, pair in examples.items()}


def to_json(examples: Examples) -> str:
    listed = [{"title": name, "text_a": a, "text_b": b} for name, (a, b) in examples.items()]
    return json.dumps({"format": FORMAT, "examples": listed}, ensure_ascii=False, indent=1)


def check_format(content: bytes) -> None:
    try:
        is_newer = json.loads(content)["format"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # some other table, which the reader judges
    if is_newer:
        raise InputError("A newer semsim saved these examples. Upgrade semsim to open them.")


def from_table(table: Table) -> list[tuple[str, tuple[str, str]]]:
    if not 0 < table.size <= _MOST:
        raise InputError(
            f"{table.name} has {table.size:,} rows. A list of examples has 1 to {_MOST}."
        )
    if fault := next((f"Row {n}: {r.fault}" for n, r in enumerate(table.rows(), 1) if r.fault), ""):
        raise InputError(fault)
    a, b = (table.column(name) for name in text_columns(table, None, None))
    named = [name for name in table.columns if name.lower() in ("title", "name")]
    return list(zip(table.column(named[0]) if named else a, zip(a, b, strict=True), strict=True))
