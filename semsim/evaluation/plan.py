"""Which of the two jobs to do, and on which columns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from semsim.core.checks import is_blank
from semsim.errors import InputError
from semsim.evaluation import judgements
from semsim.tables import Table, columns, find_column, names, numbers, text_columns
from semsim.tables.columns import its_columns, numeric_columns, prose_columns, wordy_columns

OWN = "semsim"
"""The name under which semsim's own scores are a system."""


@dataclass(frozen=True)
class Plan:
    """With `gold`, systems are columns of scores; without, columns of text that answer to `a`."""

    a: str
    b: str | None
    gold: str | None
    systems: Sequence[str]
    neural: Sequence[str] = ()
    by: str | None = None
    more_references: Sequence[str] = ()
    question: str | None = None
    baseline: str | None = None
    ratings: Mapping[str, str] = field(default_factory=dict)
    """For a column of outputs, the column of people's judgements of them."""

    @property
    def references(self) -> list[str]:
        return [self.a, *self.more_references]

    @property
    def used(self) -> set[str | None]:
        """The columns that have a part, unlike the user's own."""
        judgements = [self.gold, *self.ratings.values()]
        return {*self.references, self.b, self.question, *self.systems, *judgements}

    @property
    def compared(self) -> list[str]:
        """The columns that semsim compares with `a`."""
        return [self.b] if self.b else list(self.systems)


def make_plan(
    table: Table,
    a: str | None = None,
    b: str | None = None,
    gold: str | None = None,
    systems: Sequence[str] = (),
    neural: Sequence[str] = (),
    by: str | None = None,
) -> Plan:
    """Check what the user named, and guess the rest where that is safe."""
    if not table.sample:
        raise InputError(f"{table.name} has no rows. It needs one for each pair of texts.")
    a, b = a and find_column(table, a, "a"), b and find_column(table, b, "b")
    texts = columns.guess_texts(table, a, b)
    by = by and find_column(table, by, "by")
    systems = list(dict.fromkeys(find_column(table, name, "systems") for name in systems))
    numeric = [name for name in systems if name in numeric_columns(table)]
    are_outputs = systems and not numeric and not b and _are_sentences(table, systems)
    gold = gold and find_column(table, gold, "gold")
    gold = None if are_outputs else columns.optional_gold(table, gold, texts, systems)
    if gold and gold not in systems:
        plan = Plan(*text_columns(table, a, b), gold, systems, list(neural), by)
        scores = f", for the scores in {_listed(systems)}" if systems else ""
        columns.log.info('The gold is "%s"%s.', gold, scores)
        _check_scores(table, plan)
        return plan
    if numeric or neural:
        raise InputError(
            f"To audit scores, {table.name} needs gold scores. "
            f"{its_columns(table)}\nName the gold with `gold=`"
        )
    return outputs_plan(table, a, b, systems, by)


def outputs_plan(
    table: Table,
    a: str | None,
    b: str | None,
    systems: Sequence[str],
    by: str | None,
    taken: Collection[str | None] = (),
) -> Plan:
    """For generated text. The columns that are `taken` are not guessed to be outputs."""
    guessed = columns.guess_texts(table, a, b)[0]
    reference = a or (None if guessed in systems else guessed)
    rest = [name for name in prose_columns(table) if name not in systems]
    if not reference and len(rest) == 1:
        reference = rest[0]
    outputs = [b] if b else [c for c in guess_outputs(table, reference) if c not in taken]
    systems = [columns.usable(table, name) for name in systems or outputs]
    if not reference or not systems:
        raise InputError(
            f"{table.name} has no gold, so it needs a reference and outputs. "
            f'{its_columns(table)}\nName them with `a="REFERENCE"` `systems="OUTPUT"`'
        )
    columns.log.info('The reference is "%s", for the outputs in %s.', reference, _listed(systems))
    return Plan(columns.usable(table, reference), None, None, systems, (), by)


def guess_outputs(table: Table, reference: str | None) -> list[str]:
    """Texts of the reference's kind, and columns named like outputs, even if these are empty."""
    numeric, wordy = numeric_columns(table), wordy_columns(table)
    alike = {name for name in prose_columns(table) if name in wordy or reference not in wordy}
    named = {name for name in table.columns if names.suggests_outputs(name)} - set(numeric)
    found = alike | named | {columns.guess_texts(table, reference, None)[1]}
    inputs = names.INPUTS.union(*names.SOURCES, names.REFERENCES[1], names.ABOUT)
    outputs = [name for name in table.columns if name in found and name != reference]
    return [name for name in outputs if names.plain(name) not in inputs]


def guess_scores(table: Table, gold: str | None) -> list[str]:
    """Columns of the gold's kind: numbers, or mostly its own labels."""
    numeric = numeric_columns(table)
    if gold is None or gold in numeric:
        return [name for name in numeric if name != gold and not names.is_id(name)]
    labels = {
        name: [row[place].strip().lower() for row in table.sample]
        for place, name in enumerate(table.columns)
    }
    truth = labels.pop(gold)
    if judgements.yes_or_no(truth) is not None:
        answers = [name for name, own in labels.items() if judgements.yes_or_no(own) is not None]
        return [name for name in labels if name in numeric + answers and not names.is_id(name)]
    known = set(truth) - {""}
    return [n for n, cells in labels.items() if sum(c in known for c in cells) > len(cells) / 2]


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _are_sentences(table: Table, columns: Sequence[str]) -> bool:
    cells = [row[table.columns.index(name)] for name in columns for row in table.sample]
    return sum(len(cell.split()) > 2 for cell in cells) > len(cells) / 2


def _check_scores(table: Table, plan: Plan) -> None:
    """Before the scoring, which takes long."""
    assert plan.gold
    b = table.columns.index(str(plan.b))
    rows = [  # a row of totals has no texts
        [""] * len(row.cells) if row.fault or is_blank(row.cells[b]) else row.cells
        for row in table.rows()
    ]
    places = {name: table.columns.index(name) for name in [plan.gold, *plan.systems]}
    cells = {name: [row[place] for row in rows] for name, place in places.items()}
    if OWN in plan.systems:
        raise InputError(f'"{OWN}" is the name of semsim\'s own scores. Rename that column.')
    if len({cell.strip() for cell in cells[plan.gold] if not numbers.is_missing(cell)}) < 2:
        raise InputError(
            f'The gold in "{plan.gold}" does not vary. Name another column with `gold=`'
        )
    truth = judgements.as_numbers(cells[plan.gold], plan.gold)
    if truth is not None:
        for name, column in cells.items():
            if judgements.as_numbers(column, name) is None and not judgements.is_binary(truth):
                numbers.parse_scores(column, name)  # which names the cell
    elif len(set(numbers.parse_labels(cells[plan.gold]))) > 50:
        raise InputError(
            f'"{plan.gold}" holds neither scores nor labels. Name the gold with `gold=`'
        )
    elif plan.neural:
        raise InputError(
            f'Neural models give scores, and "{plan.gold}" holds labels. Leave them out.'
        )
