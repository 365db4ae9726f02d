"""Guesses at each role of a column: by name, among the columns whose content fits."""

import re
from collections.abc import Iterable, Sequence

from semsim.errors import InputError
from semsim.workflows.tables import chats, judgements, names
from semsim.workflows.tables.names import is_id, plain
from semsim.workflows.tables.numbers import is_missing, is_numeric, parse_labels
from semsim.workflows.tables.table import Extracted, Table, is_unusable

_WORD = re.compile(r"[\u2e80-\u9fff]{1,2}|\S+")  # Chinese and Japanese have no spaces
_CODE = re.compile(r"[\w.:/-]*\d[\w.:/-]*", re.ASCII)

# Mean numbers of words in a column's cells, chosen by reading outputs.
_FEWEST_WORDS_OF_SENTENCES = 2.5
_LONGEST_QUESTION = 60

_COLUMNS_LISTED = 40  # in a message


def _is_wordy(cells: Sequence[str]) -> bool:
    """Return whether the cells are sentences or phrases, rather than single words."""
    words = sum(len(_WORD.findall(cell[:200])) for cell in cells)
    return bool(cells) and words >= _FEWEST_WORDS_OF_SENTENCES * len(cells)


def _repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) <= len(cells) / 2 and not _is_wordy(cells)


def numeric_columns(table: Table) -> list[str]:
    return [name for name, cells in table.filled.items() if is_numeric(cells)]


def wordy_columns(table: Table) -> list[str]:
    return [name for name, cells in table.filled.items() if _is_wordy(cells)]


def prose_columns(table: Table) -> list[str]:
    """Return the columns of sentences or varied words, not of ids, labels or remarks."""
    prose = []
    for name, cells in table.filled.items():
        is_text = sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2
        is_label = _repeats(cells) or all(map(_CODE.fullmatch, cells))
        is_other = is_id(name) or plain(name) in names.NEVER_TEXTS or is_numeric(cells)
        if is_text and not is_other and (not is_label or len(table.columns) == 2):
            prose.append(name)
    return prose


def best(ranks: names.Ranks, columns: Iterable[str]) -> list[str]:
    """Return the columns that have a name of the earliest rank."""
    plain_names = {name: plain(name) for name in columns}
    for rank in ranks:
        if fitting := [name for name in plain_names if plain_names[name] in rank]:
            return fitting
    return []


def conversations(table: Table) -> list[str]:
    """Return the columns of whole chats, which have been read as their last assistant turn."""
    return [name for name in table.columns if f"{name}.{chats.USER}" in table.columns]


def _named_texts(table: Table) -> tuple[list[str], list[str]]:
    """Return the candidates for A and for B, going by the columns' names."""
    filled = table.filled
    prose = prose_columns(table)
    texts = [name for name in filled if not is_numeric(filled[name])]
    if not set(prose) - {"text_a", "text_b"}:  # there is nothing else to compare
        texts += [name for name in ("text_a", "text_b") if name in filled and name not in texts]
    either = best(names.EITHER, texts)
    outputs = list(table.hints.get("output", best(names.OUTPUTS, texts))) or conversations(table)
    if known := table.hints.get("reference") or table.hints.get("source"):
        return list(known), outputs
    wordy = [name for name in texts if _is_wordy(filled[name])]
    sources = best(names.SOURCES, wordy if len(wordy) > 1 else texts)
    if references := best(names.REFERENCES, texts):
        return references, outputs or either
    unnamed = [name for name in prose if not names.is_text_name(name)]
    has_target = any(plain(name) == "target" for name in either)
    has_replies = len(unnamed) > 1 and bool(best(names.QUESTION_RANKS, texts)) and not sources
    has_systems = any(_is_named_as_a_system(name) for name in table.columns if name not in either)
    has_outputs = has_systems or (has_target and unnamed)
    if either and (outputs or has_outputs or has_replies):
        return either, outputs
    return sources, outputs or either


def _is_named_as_a_system(name: str) -> bool:
    if names.describes(name) or plain(name) in names.SYSTEM_OR_ITS_NAME:
        return False
    return names.names_a_system(name)


def _only(candidates: Sequence[str]) -> str | None:
    return candidates[0] if len(candidates) == 1 else None


def guess_texts(table: Table, a: str | None, b: str | None) -> tuple[str | None, str | None]:
    """Return A and B, with a guess for each that is not given; None where two columns tie."""
    for_a, for_b = _named_texts(table)
    if [a] == for_b or [b] == for_a:  # the user wants them the other way round
        for_a, for_b = for_b, for_a
    for_a = [a] if a else [name for name in for_a if name != b]
    for_b = [b] if b else [name for name in for_b if name != a]
    if not for_a or not for_b:
        lacking = 1 if for_a or for_b else 2
        unnamed = _unnamed_texts(table, {*for_a, *for_b}, lacking)
        for_a = for_a or unnamed[:1]
        for_b = for_b or unnamed[-1:]
    return _only(for_a), _only(for_b)


def guess_source(table: Table) -> list[str]:
    """Return the column of sources, if just one has such a name, even beside a reference."""
    sources = list(table.hints.get("source") or best(names.SOURCES, wordy_columns(table)))
    return sources if len(sources) == 1 else []


def _holds_prompts(table: Table, name: str) -> bool:
    """Whether it is a column of chats that have been read as their last user turn."""
    return plain(name) in names.CHATS and any(
        isinstance(cell, Extracted) for cell in table.filled[name]
    )


def guess_question(table: Table) -> str | None:
    """Return the column of questions. An `input` is one if it is short, beside two more columns."""
    if hinted := table.hints.get("question"):
        return hinted[0]
    named = best(names.QUESTION_RANKS, table.columns)
    if whole_chats := conversations(table):
        if named and plain(named[0]) in names.QUESTIONS and named[0] not in whole_chats:
            return named[0]
        return f"{whole_chats[0]}.{chats.USER}"
    candidates = named or [name for name in table.columns if _holds_prompts(table, name)]
    if not candidates:
        return None
    question = candidates[0]
    if table.hints or plain(question) in names.QUESTIONS:
        return question
    cells = table.filled[question]
    is_short = sum(len(cell.split()) for cell in cells) < _LONGEST_QUESTION * len(cells)
    return question if is_short and len(table.columns) > 2 else None


def guess_reference(table: Table, outputs: Sequence[str]) -> str | None:
    """Return the column that the outputs are to be checked against, if only one fits."""
    text_a, _ = guess_texts(table, None, None)
    if text_a and text_a not in outputs:
        return text_a
    prose = [name for name in prose_columns(table) if name not in outputs]
    question = guess_question(table)
    without_question = [name for name in prose if name != question]
    answers_to_sums = best(names.REFERENCES[1:2], numeric_columns(table))
    return _only(without_question or answers_to_sums or prose)


def _unnamed_texts(table: Table, taken: set[str], lacking: int) -> list[str]:
    """Return as many columns of text as are lacking, or none if more would fit.

    Sentences are tried before single words, and a question last.
    """
    prose = [name for name in prose_columns(table) if name not in taken]
    wordy = set(wordy_columns(table))
    texts = [name for name in prose if name != guess_question(table)]
    pools = [[name for name in texts if name in wordy], texts]
    if not any(map(names.is_text_name, numeric_columns(table))):  # such as answers to sums
        pools.append(prose)
    enough = next((pool for pool in pools if len(pool) >= lacking), [])
    return enough if len(enough) == lacking else []


def gold_candidates(table: Table, texts: Iterable[str | None]) -> list[str]:
    """Return the columns that could be the gold.

    There are two where a score stands beside labels, since either could be a system's.
    """
    if table.hints:  # its scores are that tool's own
        return []
    filled = table.filled
    free = [name for name in table.columns if name not in texts and not _is_wordy(filled[name])]
    numeric = [name for name in free if is_numeric(filled[name])]
    has_no_header = all(name.removeprefix("column_").isdigit() for name in table.columns)
    if has_no_header:
        scores = [name for name in numeric if not _counts_up(filled[name])]
        return scores if len(scores) == 1 else []
    named = best(names.GOLD, free)
    if not named:
        return []
    gold = named[0]
    if plain(gold) in ("label", "labels") and gold not in numeric:
        labels = {cell.lower() for cell in filled[gold] if not is_missing(cell)}
        if len(labels) != 2:
            return [gold, *best(names.GOLD, numeric)[:1]]
    return [gold]


def guess_pair_and_gold(table: Table) -> tuple[str | None, str | None, str | None]:
    """Return what a form starts with: A, B and the gold, each None where it is unclear."""
    a, b = guess_texts(table, None, None)
    return a, b, _only(gold_candidates(table, (a, b)))


def _counts_up(cells: Sequence[str]) -> bool:
    return all(cell.strip().isdigit() for cell in cells) and len(set(cells)) == len(cells) > 6


def guess_scores(table: Table, gold: str | None) -> list[str]:
    """Return the columns of the gold's kind: numbers, or mostly the gold's labels."""
    numeric = numeric_columns(table)
    if gold is None or gold in numeric:
        return [name for name in numeric if name != gold and not is_id(name)]
    labels = {
        name: [row[place].strip().lower() for row in table.sample]
        for place, name in enumerate(table.columns)
    }
    truth = labels.pop(gold)
    if judgements.yes_or_no(truth) is not None:
        answers = [
            name for name, cells in labels.items() if judgements.yes_or_no(cells) is not None
        ]
        return [name for name in labels if name in numeric + answers and not is_id(name)]
    known = set(truth) - {""}
    return [
        name
        for name, cells in labels.items()
        if sum(cell in known for cell in cells) > len(cells) / 2
    ]


def hold_outputs(
    table: Table, systems: Sequence[str], gold: str | None, has_question: bool
) -> bool:
    """Return whether the columns hold generated text, rather than scores or labels."""
    said = [cell for name in systems for cell in table.filled[name]]
    if not gold or not said:  # answers may be numbers
        return has_question or not said or not is_numeric(said)
    if judgements.holds_ratings(said):
        return False
    labels = set(parse_labels(table.filled[gold]))
    if sum(label in labels for label in parse_labels(said)) > len(said) / 4:
        return False
    is_wordy = sum(len(cell.split()) > 2 for cell in said) >= len(said) / 2
    return is_wordy or (judgements.could_judge(table.filled[gold]) and len(set(said)) > 3)


def hold_sentences(table: Table, columns: Sequence[str]) -> bool:
    cells = [row[table.columns.index(name)] for name in columns for row in table.sample]
    return sum(len(cell.split()) > 2 for cell in cells) > len(cells) / 2


def its_columns(table: Table) -> str:
    """Return a sentence that lists the table's columns, for an error message."""
    shown = [name[:60] for name in table.columns[:_COLUMNS_LISTED]]
    if len(table.columns) > _COLUMNS_LISTED:
        shown.append("…")
    return f"Its columns are: {', '.join(shown)}."


def find_column(table: Table, name: str, keyword: str, takes_objects: bool = False) -> str:
    """Return the column that a user named, in any case if that is unambiguous."""
    alike = [column for column in table.columns if plain(column) == plain(name)]
    if name not in table.columns and len(alike) != 1:
        raise InputError(
            f'{table.name} has no column "{name}". {its_columns(table)}\n'
            f"Name one of them with `{keyword}=`"
        )
    return usable(table, name if name in table.columns else alike[0], takes_objects)


def usable(table: Table, name: str, takes_objects: bool = False) -> str:
    """Return the name, or raise if none of the column's cells is a text or a score."""
    cells = table.filled[name]
    faults = [cell.what for cell in cells if is_unusable(cell, takes_objects)]
    if faults and len(faults) == len(cells) and len(cells) > len(table.sample) / 2:
        raise InputError(f'Each cell of "{name}" holds {faults[0]}')
    return name


def cannot_tell_texts(table: Table, a: str | None, b: str | None) -> InputError:
    if len(table.columns) < 2:
        return InputError(
            f"{table.name} has only one column. Separate the two texts of a pair with a tab, "
            "or give two files with one text a line."
        )
    for_a, for_b = _named_texts(table)
    likely = [*prose_columns(table), "COLUMN", "OTHER"]
    example_a = a or next(name for name in for_a + likely if name != b)
    example_b = b or next(name for name in for_b + likely if name != example_a)
    return InputError(
        f"Cannot tell which column of {table.name} is text {'B' if a else 'A'}. "
        f"{its_columns(table)}\n"
        f'Name the two texts, for example with `a="{example_a}"` `b="{example_b}"`'
    )
