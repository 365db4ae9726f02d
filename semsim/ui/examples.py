"""Pairs that each show one thing, and the file that holds a user's own."""

import json
from typing import Any

from semsim.errors import InputError
from semsim.lang import registry
from semsim.lang.examples import EXAMPLES as IN_OTHER_LANGUAGES
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.languages import takes
from semsim.ui.pair import OWN_MODEL, ScoreInputs
from semsim.workflows.tables import Request, Table, resolve

Examples = dict[str, ScoreInputs]

FORMAT, _MOST = 2, 500

_PAIRS = {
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
    "A word and a sense": ("money", "bank#n#2"),
    "Two long sentences": (
        "After three days of heavy rain, the river that runs through the old town burst its banks "
        "on Tuesday night, flooding dozens of homes and shops and forcing the council to close "
        "both bridges until further notice.",
        "Both bridges were shut by local officials on Tuesday, and many houses and stores were "
        "under water, when the river overflowed in the historic centre following days of storms.",
    ),
    "A summary and its source": (
        "The town library will close for eight months from March while its roof is replaced. "
        "Surveyors found rot in the beams last autumn, after water came through the ceiling of "
        "the reading room. The work is expected to cost £640,000, of which a heritage fund will "
        "pay half.\n\nDuring the closure a smaller service will run from the old post office on "
        "Market Street. It will open four days a week and hold about a fifth of the books. "
        "Readers can order any other title online and collect it there.\n\nThe children's story "
        "hour moves to the community hall. No jobs will be lost, the council said.",
        "The library is to shut for eight months so that it can get a new roof. "
        "A temporary branch in the old post office will be open six days a week. "
        "A heritage fund and a local bank are helping to pay for the repairs.",
    ),
    "A reply and the right answer": (
        "Canberra",
        "Many people think of Sydney first, but the capital is in fact Canberra.",
    ),
}
_SETTINGS: dict[str, dict[str, Any]] = {
    "A word and a sense": {"model": "word-sense"},
    "A summary and its source": {"model": "support"},
    "A reply and the right answer": {
        "model": "answer",
        "question": "What is the capital of Australia?",
    },
}
"""Of the examples that need a model of their own."""
EXAMPLES: Examples = {
    **{name: ScoreInputs(a, b, **_SETTINGS.get(name, {})) for name, (a, b) in _PAIRS.items()},
    **{
        name: ScoreInputs(a, b, models.default_for(language), language=language)
        for name, (a, b, language) in IN_OTHER_LANGUAGES.items()
    },
}


def add(examples: Examples, name: str, pair: ScoreInputs) -> str:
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
    listed = [
        {"title": name, "text_a": own.a, "text_b": own.b}
        | {"model": own.model, "language": own.language, "question": own.question}
        for name, own in examples.items()
    ]
    return json.dumps({"format": FORMAT, "examples": listed}, ensure_ascii=False, indent=1)


def check_format(content: bytes) -> None:
    try:
        is_newer = json.loads(content)["format"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # some other table, which the reader judges
    if is_newer:
        raise InputError("A newer semsim saved these examples. Upgrade semsim to open them.")


def from_table(table: Table) -> list[tuple[str, ScoreInputs]]:
    if not 0 < table.size <= _MOST:
        raise InputError(
            f"{table.name} has {table.size:,} rows. A list of examples has 1 to {_MOST}."
        )
    if fault := next((f"Row {n}: {r.fault}" for n, r in enumerate(table.rows(), 1) if r.fault), ""):
        raise InputError(fault)
    roles = resolve(table, Request("score"))
    a, b = map(table.column, [roles.a, *roles.compared])

    def optional(*wanted: str) -> list[str]:
        found = [name for name in table.columns if name.lower() in wanted]
        return table.column(found[0]) if found else [""] * len(a)

    cases = map(_completed, a, b, optional("model"), optional("language"), optional("question"))
    return [
        (name or case.a, case) for name, case in zip(optional("title", "name"), cases, strict=True)
    ]


def _completed(a: str, b: str, model: str, language: str, question: str) -> ScoreInputs:
    """Format 1 has only the texts, so their languages are inferred. A model is never a path."""
    codes = language.lower().replace(",", " ").split()[:2] or map(registry.code_of, (a, b))
    known = (registry.LANGUAGES.get(code, registry.DEFAULT) for code in codes)
    language = registry.written(known)
    is_offered = model in models.SCORING and takes(models.load(model), registry.chosen(language))
    model = model if is_offered or model == OWN_MODEL else models.default_for(language)
    return ScoreInputs(a, b, str(model), question=str(question), language=language)
