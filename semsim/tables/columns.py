"""Which columns hold the two texts and the gold: by name, among those whose content fits."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from semsim.errors import InputError
from semsim.tables import names
from semsim.tables.names import is_id, plain
from semsim.tables.numbers import is_missing, is_numeric
from semsim.tables.table import Table, Unusable

log = logging.getLogger("semsim.tables")
_WORD = re.compile(r"[\u2e80-\u9fff]{1,2}|\S+")  # Chinese and Japanese have no spaces
_CODE = re.compile(r"[\w.:/-]*\d[\w.:/-]*", re.ASCII)


@dataclass(frozen=True)
class Columns:
    a: str | None
    b: str | None
    gold: str | None


def _filled(table: Table) -> dict[str, list[str]]:
    """Each column's first cells, without the blank ones."""
    return {
        name: [row[place] for row in table.sample if row[place].strip()]
        for place, name in enumerate(table.columns)
    }


def _is_wordy(cells: Sequence[str]) -> bool:
    return sum(len(_WORD.findall(cell[:200])) for cell in cells) >= 2.5 * len(cells) > 0


def _repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) <= len(cells) / 2 and not _is_wordy(cells)


def numeric_columns(table: Table) -> list[str]:
    return [name for name, cells in _filled(table).items() if is_numeric(cells)]


def wordy_columns(table: Table) -> list[str]:
    return [name for name, cells in _filled(table).items() if _is_wordy(cells)]


def prose_columns(table: Table) -> list[str]:
    """Columns of sentences or of varied words; not of numbers, ids, labels or remarks."""
    others, found = names.ABOUT.union(*names.GOLD) - {"gold", "human", "groundtruth"}, []
    for name, cells in _filled(table).items():
        is_text = sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2
        is_label = _repeats(cells) or all(map(_CODE.fullmatch, cells))
        is_other = is_id(name) or plain(name) in others or is_numeric(cells)
        if is_text and not is_other and (not is_label or len(table.columns) == 2):
            found.append(name)
    return found


def _best(ranks: names.Ranks, columns: Iterable[str]) -> list[str]:
    """The columns that have a name of the earliest rank."""
    plainly = {name: plain(name) for name in columns}
    by_rank = ([name for name in plainly if plainly[name] in rank] for rank in ranks)
    return next(filter(None, by_rank), [])


def _named_texts(table: Table) -> tuple[list[str], list[str]]:
    """The candidates for A and for B."""
    filled, prose = _filled(table), prose_columns(table)
    texts = [name for name in filled if not is_numeric(filled[name])]
    if not set(prose) - {"text_a", "text_b"}:  # there is nothing else to compare
        texts += [name for name in ("text_a", "text_b") if name in filled and name not in texts]
    outputs, either = _best(names.OUTPUTS, texts), _best(names.EITHER, texts)
    wordy = [name for name in texts if _is_wordy(filled[name])]
    sources = _best(names.SOURCES, wordy if len(wordy) > 1 else texts)
    if references := _best(names.REFERENCES, texts):
        return references, outputs or either
    unnamed = [name for name in prose if not names.is_text_name(name)]
    has_target = any(plain(name) == "target" for name in either)
    if either and (
        outputs or any(map(names.suggests_outputs, unnamed)) or (has_target and unnamed)
    ):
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


def source_column(table: Table) -> str | None:
    """Text A for a model that asks what B is based on, even where there is a reference."""
    found = _best(names.SOURCES, wordy_columns(table))
    return found[0] if len(found) == 1 else None


def _unnamed_texts(table: Table, taken: set[str], lacking: int) -> list[str]:
    """Sentences before single words, and a question last; none unless there are just enough."""
    prose = [name for name in prose_columns(table) if name not in taken]
    wordy = set(wordy_columns(table))
    texts = [name for name in prose if plain(name) != "question"]
    pools = [[name for name in texts if name in wordy], texts]
    if not any(map(names.is_text_name, numeric_columns(table))):  # such as answers to sums
        pools.append(prose)
    enough = next((pool for pool in pools if len(pool) >= lacking), [])
    return enough if len(enough) == lacking else []


def gold_candidates(table: Table, texts: Iterable[str | None]) -> list[str]:
    """More than one where a score stands beside labels, and either could be a system's."""
    filled = _filled(table)
    free = [name for name in table.columns if name not in texts and not _is_wordy(filled[name])]
    if all(name.removeprefix("column_").isdigit() for name in table.columns):
        numbers = [n for n in free if is_numeric(filled[n]) and not _counts_up(filled[n])]
        return numbers if len(numbers) == 1 else []
    found = _best(names.GOLD, free)[:1]
    if found and plain(found[0]) in ("label", "labels") and not is_numeric(filled[found[0]]):
        scores = _best(names.GOLD, [name for name in free if is_numeric(filled[name])])
        if len({cell.lower() for cell in filled[found[0]] if not is_missing(cell)}) != 2:
            return found + scores[:1]
    return found


def _counts_up(cells: Sequence[str]) -> bool:
    return all(cell.strip().isdigit() for cell in cells) and len(set(cells)) == len(cells) > 6


def guess_columns(table: Table) -> Columns:
    a, b = guess_texts(table, None, None)
    gold = gold_candidates(table, (a, b))
    return Columns(a, b, gold[0] if len(gold) == 1 else None)


def its_columns(table: Table) -> str:
    shown = ", ".join(name[:60] for name in table.columns[:40])
    return f"Its columns are: {shown}{', …' * (len(table.columns) > 40)}."


def find_column(table: Table, name: str, keyword: str) -> str:
    """The column that a user named, with no regard to case if that is unambiguous."""
    alike = [column for column in table.columns if plain(column) == plain(name)]
    if name not in table.columns and len(alike) != 1:
        raise InputError(
            f'{table.name} has no column "{name}". {its_columns(table)}\n'
            f"Name one of them with `{keyword}=`"
        )
    return usable(table, name if name in table.columns else alike[0])


def usable(table: Table, name: str) -> str:
    cells = _filled(table)[name]
    faults = [cell.what for cell in cells if isinstance(cell, Unusable)]
    if faults and len(faults) == len(cells) and len(cells) > len(table.sample) / 2:
        raise InputError(f'Each cell of "{name}" holds {faults[0]}')
    return name


def text_columns(table: Table, a: str | None, b: str | None) -> tuple[str, str]:
    """The columns named, and for the others a safe guess."""
    a, b = a and find_column(table, a, "a"), b and find_column(table, b, "b")
    first, second = guess_texts(table, a, b)
    if first and second:
        log.info('Text A is "%s", and text B is "%s".', first, second)
        return usable(table, first), usable(table, second)
    if len(table.columns) < 2:
        raise InputError(
            f"{table.name} has only one column. Separate the two texts of a pair with a tab, "
            "or give two files with one text a line."
        )
    for_a, for_b = _named_texts(table)
    likely = [*prose_columns(table), "COLUMN", "OTHER"]
    example_a = first or next(name for name in for_a + likely if name != second)
    example_b = second or next(name for name in for_b + likely if name != example_a)
    raise InputError(
        f"Cannot tell which column of {table.name} is text {'B' if first else 'A'}. "
        f"{its_columns(table)}\n"
        f'Name the two texts, for example with `a="{example_a}"` `b="{example_b}"`'
    )


def optional_gold(
    table: Table, gold: str | None, texts: Iterable[str | None], systems: Sequence[str] = ()
) -> str | None:
    if gold:
        return find_column(table, gold, "gold")
    found = gold_candidates(table, [*texts, *systems])
    if len(found) > 1 and systems:  # scores answer to scores, and labels to labels
        numeric = numeric_columns(table)
        found = [name for name in found if (name in numeric) == (systems[0] in numeric)]
    if len(found) > 1:
        raise InputError(
            f'The gold could be either "{found[0]}" or "{found[1]}". Name it with `gold=`'
        )
    return usable(table, found[0]) if found else None


def gold_column(table: Table, gold: str | None, texts: Iterable[str] = ()) -> str:
    found = optional_gold(table, gold, texts) or find_column(table, "gold", "gold")
    log.info('The gold is "%s".', found)
    return found
