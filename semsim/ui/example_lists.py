"""A visitor's own list of examples, and the file that holds it."""

import json
from collections.abc import Container

from semsim.errors import InputError
from semsim.lang import detection, registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.languages import takes
from semsim.ui.examples import ExampleList
from semsim.ui.pair import OWN_MODEL, ScoreInputs
from semsim.workflows.tables import Request, Table, resolve

# The version of the file. Format 1 had only titles and texts.
FORMAT = 2
# The longest list that is read, since all of it goes into one menu.
MOST_EXAMPLES = 500


def free_name(name: str, taken: Container[str]) -> str:
    """Return the name, with a number if it is taken."""
    numbered = name
    copy = 1
    while numbered in taken:
        copy += 1
        numbered = f"{name} ({copy})"
    return numbered


def to_record(name: str, pair: ScoreInputs) -> dict[str, str]:
    return {
        "title": name,
        "text_a": pair.a,
        "text_b": pair.b,
        "model": pair.model,
        "language": pair.language,
        "question": pair.question,
    }


def from_record(record: object) -> tuple[str, ScoreInputs]:
    """Return an example's title and pair."""
    match record:
        case {"title": str(title), "text_a": str(a), "text_b": str(b), **more}:
            model, language, question = (
                str(more.get(field, "")) for field in ("model", "language", "question")
            )
            return title, _completed(a, b, model, language, question)
    raise InputError("An example needs a title, text_a and text_b.")


def to_json(examples: ExampleList) -> str:
    records = [to_record(name, pair) for name, pair in examples.items()]
    return json.dumps({"format": FORMAT, "examples": records}, ensure_ascii=False, indent=1)


def records_in(content: str) -> list[dict[str, str]]:
    """Return the records of a list that `to_json` has written, in this or an earlier format."""
    check_format(content.encode(errors="replace"))
    try:
        records = list(json.loads(content)["examples"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("This is not a list of examples.") from error
    for record in records:
        from_record(record)
    return records


def check_format(content: bytes) -> None:
    """Refuse a list that a newer semsim has saved."""
    try:
        is_newer = json.loads(content)["format"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # some other table, which the reader judges
    if is_newer:
        raise InputError("A newer semsim saved these examples. Upgrade semsim to open them.")


def from_table(table: Table) -> list[tuple[str, ScoreInputs]]:
    """Return each row's title and pair. A row without a title is named after its text A."""
    _check_rows(table)
    roles = resolve(table, Request("score"))
    (column_b,) = roles.compared
    rows = zip(
        _optional_column(table, "title", "name"),
        table.column(roles.a),
        table.column(column_b),
        _optional_column(table, "model"),
        _optional_column(table, "language"),
        _optional_column(table, "question"),
        strict=True,
    )
    return [
        (title or a, _completed(a, b, model, language, question))
        for title, a, b, model, language, question in rows
    ]


def _check_rows(table: Table) -> None:
    if not 0 < table.size <= MOST_EXAMPLES:
        raise InputError(
            f"{table.name} has {table.size:,} rows. A list of examples has 1 to {MOST_EXAMPLES}."
        )
    for number, row in enumerate(table.rows(), 1):
        if row.fault:
            raise InputError(f"Row {number}: {row.fault}")


def _optional_column(table: Table, *names: str) -> list[str]:
    """Return the first column that has one of these names, or else empty cells."""
    for name in table.columns:
        if name.lower() in names:
            return table.column(name)
    return [""] * table.size


def _completed(a: str, b: str, model: str, language: str, question: str) -> ScoreInputs:
    """Return the pair with languages that semsim has, and a model that reads them.

    Format 1 has only the texts, so their languages are inferred. A model is never a path.
    """
    codes = language.lower().replace(",", " ").split()[:2]
    if not codes:
        codes = [detected.code for detected in detection.languages_of(a, b)]
    offered = {registry.AUTO, *registry.LANGUAGES}
    codes = [code if code in offered else registry.DEFAULT.code for code in codes]
    language = ",".join(dict.fromkeys(codes))
    is_offered = model in models.SCORING and (
        registry.AUTO in codes or takes(models.load(model), registry.chosen(language))
    )
    if not is_offered and model != OWN_MODEL:
        model = models.default_for(language)
    return ScoreInputs(a, b, str(model), question=str(question), language=language)
