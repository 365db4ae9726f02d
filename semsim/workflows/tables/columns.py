"""Guesses at each role of a column: by name, among the columns whose content fits."""

import re
from collections.abc import Iterable, Sequence

from semsim.errors import InputError
from semsim.workflows.tables import chats, judgements, names
from semsim.workflows.tables.names import is_id, plain
from semsim.workflows.tables.numbers import is_missing, is_numeric, parse_labels
from semsim.workflows.tables.table import Extracted, Table, is_unusable

_WORD = re.compile(r"[\u2e80-\u9fff]{1,2}|\S+")  # Chinese and Japanese have no spaces
_LONGEST_QUESTION = 60
_CODE = re.compile(r"[\w.:/-]*\d[\w.:/-]*", re.ASCII)


def _is_wordy(cells: Sequence[str]) -> bool:
    return sum(len(_WORD.findall(cell[:200])) for cell in cells) >= 2.5 * len(cells) > 0


def _repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) <= len(cells) / 2 and not _is_wordy(cells)


def numeric_columns(table: Table) -> list[str]:
    return [name for name, cells in table.filled.items() if is_numeric(cells)]


def wordy_columns(table: Table) -> list[str]:
    return [name for name, cells in table.filled.items() if _is_wordy(cells)]


def prose_columns(table: Table) -> list[str]:
    """Columns of sentences or of varied words; not of numbers, ids, labels or remarks."""
    found = []
    for name, cells in table.filled.items():
        is_text = sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2
        is_label = _repeats(cells) or all(map(_CODE.fullmatch, cells))
        is_other = is_id(name) or plain(name) in names.NEVER_TEXTS or is_numeric(cells)
        if is_text and not is_other and (not is_label or len(table.columns) == 2):
            found.append(name)
    return found


def best(ranks: names.Ranks, columns: Iterable[str]) -> list[str]:
    """The columns that have a name of the earliest rank."""
    plainly = {name: plain(name) for name in columns}
    by_rank = ([name for name in plainly if plainly[name] in rank] for rank in ranks)
    return next(filter(None, by_rank), [])


def conversations(table: Table) -> list[str]:
    """Return the columns of whole chats, which have been read as their last assistant turn."""
    return [name for name in table.columns if f"{name}.{chats.USER}" in table.columns]


def _named_texts(table: Table) -> tuple[list[str], list[str]]:
    """The candidates for A and for B."""
    filled, prose = table.filled, prose_columns(table)
    texts = [name for name in filled if not is_numeric(filled[name])]
    if not set(prose) - {"text_a", "text_b"}:  # there is nothing else to compare
        texts += [name for name in ("text_a", "text_b") if name in filled and name not in texts]
    outputs, either = best(names.OUTPUTS, texts), best(names.EITHER, texts)
    outputs = list(table.hints.get("output", outputs)) or conversations(table)
    if known := table.hints.get("reference") or table.hints.get("source"):
        return list(known), outputs
    wordy = [name for name in texts if _is_wordy(filled[name])]
    sources = best(names.SOURCES, wordy if len(wordy) > 1 else texts)
    if references := best(names.REFERENCES, texts):
        return references, outputs or either
    unnamed = [name for name in prose if not names.is_text_name(name)]
    has_target = any(plain(name) == "target" for name in either)
    has_replies = len(unnamed) > 1 and bool(best(names.QUESTION_RANKS, texts)) and not sources
    systems = [name for name in table.columns if names.names_a_system(name)]
    systems = [name for name in systems if not names.describes(name) and name not in either]
    systems = [name for name in systems if plain(name) not in names.SYSTEM_OR_ITS_NAME]
    has_outputs = systems or (has_target and unnamed)
    if either and (outputs or has_outputs or has_replies):
        return either, outputs
    return sources, outputs or either


def guess_texts(table: Table, a: str | None, b: str | None) -> tuple[str | None, str | None]:
    """Those not given. Where two columns fit equally well, neither is taken."""
    for_a, for_b = _named_texts(table)
    if [a] == for_b or [b] == for_a:  # the user wants them the other way round
        for_a, for_b = for_b, for_a
    for_a = [a] if a else [name for name in for_a if name != b]
    for_b = [b] if b else [name for name in for_b if name != a]
    if lacking := (not for_a) + (not for_b):
        rest = _unnamed_texts(table, {*for_a, *for_b}, lacking)
        for_a, for_b = for_a or rest[:1], for_b or rest[-1:]
    return for_a[0] if len(for_a) == 1 else None, for_b[0] if len(for_b) == 1 else None


def guess_source(table: Table) -> list[str]:
    """Text A for a model that asks what B is based on, even where there is a reference."""
    found = list(table.hints.get("source") or best(names.SOURCES, wordy_columns(table)))
    return found if len(found) == 1 else []


def _holds_prompts(table: Table, name: str) -> bool:
    """Whether it is a column of chats that have been read as their last user turn."""
    return plain(name) in names.CHATS and any(isinstance(c, Extracted) for c in table.filled[name])


def guess_question(table: Table) -> str | None:
    """An `input` is one if it is short, and there are two other texts."""
    found = table.hints.get("question") or best(names.QUESTION_RANKS, table.columns)
    if not table.hints.get("question") and (whole_chats := conversations(table)):
        is_named = found and plain(found[0]) in names.QUESTIONS and found[0] not in whole_chats
        return found[0] if is_named else f"{whole_chats[0]}.{chats.USER}"
    found = found or [name for name in table.columns if _holds_prompts(table, name)]
    if found and plain(found[0]) not in names.QUESTIONS and not table.hints:
        cells = table.filled[found[0]]
        is_short = sum(len(cell.split()) for cell in cells) < _LONGEST_QUESTION * len(cells)
        return found[0] if is_short and len(table.columns) > 2 else None
    return next(iter(found), None)


def guess_reference(table: Table, outputs: Sequence[str]) -> str | None:
    guessed = guess_texts(table, None, None)[0]
    if guessed and guessed not in outputs:
        return guessed
    rest = [name for name in prose_columns(table) if name not in outputs]
    answers_to_sums = best(names.REFERENCES[1:2], numeric_columns(table))
    rest = [name for name in rest if name != guess_question(table)] or answers_to_sums or rest
    return rest[0] if len(rest) == 1 else None


def _unnamed_texts(table: Table, taken: set[str], lacking: int) -> list[str]:
    """Sentences before single words, and a question last; none unless there are just enough."""
    prose = [name for name in prose_columns(table) if name not in taken]
    wordy = set(wordy_columns(table))
    texts = [name for name in prose if name != guess_question(table)]
    pools = [[name for name in texts if name in wordy], texts]
    if not any(map(names.is_text_name, numeric_columns(table))):  # such as answers to sums
        pools.append(prose)
    enough = next((pool for pool in pools if len(pool) >= lacking), [])
    return enough if len(enough) == lacking else []


def gold_candidates(table: Table, texts: Iterable[str | None]) -> list[str]:
    """More than one where a score stands beside labels, and either could be a system's."""
    if table.hints:  # its scores are that tool's own
        return []
    filled = table.filled
    free = [name for name in table.columns if name not in texts and not _is_wordy(filled[name])]
    if all(name.removeprefix("column_").isdigit() for name in table.columns):
        numbers = [n for n in free if is_numeric(filled[n]) and not _counts_up(filled[n])]
        return numbers if len(numbers) == 1 else []
    found = best(names.GOLD, free)[:1]
    if found and plain(found[0]) in ("label", "labels") and not is_numeric(filled[found[0]]):
        scores = best(names.GOLD, [name for name in free if is_numeric(filled[name])])
        if len({cell.lower() for cell in filled[found[0]] if not is_missing(cell)}) != 2:
            return found + scores[:1]
    return found


def guess_pair_and_gold(table: Table) -> tuple[str | None, str | None, str | None]:
    """What a form starts with: A, B and the gold, each None where it is unclear."""
    a, b = guess_texts(table, None, None)
    gold = gold_candidates(table, (a, b))
    return a, b, gold[0] if len(gold) == 1 else None


def _counts_up(cells: Sequence[str]) -> bool:
    return all(cell.strip().isdigit() for cell in cells) and len(set(cells)) == len(cells) > 6


def guess_scores(table: Table, gold: str | None) -> list[str]:
    """Columns of the gold's kind: numbers, or mostly its own labels."""
    numeric = numeric_columns(table)
    if gold is None or gold in numeric:
        return [name for name in numeric if name != gold and not is_id(name)]
    labels = {
        name: [row[place].strip().lower() for row in table.sample]
        for place, name in enumerate(table.columns)
    }
    truth = labels.pop(gold)
    if judgements.yes_or_no(truth) is not None:
        answers = [name for name, own in labels.items() if judgements.yes_or_no(own) is not None]
        return [name for name in labels if name in numeric + answers and not is_id(name)]
    known = set(truth) - {""}
    return [n for n, cells in labels.items() if sum(c in known for c in cells) > len(cells) / 2]


def hold_outputs(
    table: Table, systems: Sequence[str], gold: str | None, has_question: bool
) -> bool:
    """Whether the columns hold generated text, rather than scores or labels to set against gold."""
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
    shown = ", ".join(name[:60] for name in table.columns[:40])
    return f"Its columns are: {shown}{', …' * (len(table.columns) > 40)}."


def find_column(table: Table, name: str, keyword: str, takes_objects: bool = False) -> str:
    """The column that a user named, with no regard to case if that is unambiguous."""
    alike = [column for column in table.columns if plain(column) == plain(name)]
    if name not in table.columns and len(alike) != 1:
        raise InputError(
            f'{table.name} has no column "{name}". {its_columns(table)}\n'
            f"Name one of them with `{keyword}=`"
        )
    return usable(table, name if name in table.columns else alike[0], takes_objects)


def usable(table: Table, name: str, takes_objects: bool = False) -> str:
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
