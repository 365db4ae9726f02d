"""Runs of several systems on the same cases, as one table with a column of outputs for each.

They come as files with the same columns, or as a tool's rows that each name their system.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from semsim.workflows.tables import columns, exports, joining, names, outputs, paths
from semsim.workflows.tables.cells import cell_of, listed, unusable
from semsim.workflows.tables.table import Row, Table, counted, unique_names
from semsim.workflows.tables.unwrapping import unwrapped

_TITLES = {"reference": "reference", "source": "context", "question": "question"}
"""What a role's column is called in place of a path into nested cells."""
_SCORE_ENDING = "_semsim_score"

Case = Sequence[Row | None]
"""A case's row in each run."""
Places = Mapping[int, int]
"""A column's place in each run that has it, by the run's number."""


class Named(NamedTuple):
    """The columns that the user named for an audit, by their names in one run."""

    references: Sequence[str] = ()
    outputs: Sequence[str] = ()


def of_files(runs: Mapping[str, Table], key: str, named: Named) -> Table | None:
    """Return two files as two runs, or None unless each has outputs and what to check them by."""
    first, second = runs.values()
    roles = _roles(first, second, named)
    shared = set(first.columns) & set(second.columns)
    if not roles["output"] or not shared.issuperset(roles["output"]):
        return None
    if not roles["reference"] and not roles["source"]:
        return None
    if not {*map(names.plain, named.outputs)} <= {*map(names.plain, [*shared, *runs])}:
        return None
    keys, cases = joining.matched(first, second, key)
    if _are_scores_of_pairs(first, second, roles["output"], cases):
        return None
    key = min(keys)
    table = _side_by_side(runs, cases, roles, key)
    return replace(
        table,
        name=f"{first.name} and {second.name}",
        notes=(*first.notes, *second.notes, *table.notes),
        layout=(f'two runs joined on "{key}"',),
    )


def _are_scores_of_pairs(
    first: Table, second: Table, said: Sequence[str], cases: Sequence[Case]
) -> bool:
    """Whether the files have gold, and differ in their scores rather than in their texts."""
    if not any(columns.gold_candidates(table, said) for table in (first, second)):
        return False
    places = [{0: first.columns.index(name), 1: second.columns.index(name)} for name in said]
    are_numbers = set(said) <= set(columns.numeric_columns(first))
    return are_numbers or all(_agree(cases, place) for place in places)


def _roles(first: Table, second: Table, named: Named) -> dict[str, list[str]]:
    """Return each role's columns. Either run may be ruined, so both are looked at."""
    shared = [name for name in first.columns if name in second.columns]

    def spelt(given: Sequence[str]) -> list[str]:
        return [name for name in shared if names.plain(name) in map(names.plain, given)]

    chosen = spelt(named.outputs)
    references = spelt(named.references)
    guessed: dict[str, list[str | None]] = defaultdict(list)
    for table in (first, second):
        question = columns.guess_question(table)
        reference = references[0] if references else columns.guess_reference(table, chosen)
        guess = outputs.guess(table, reference, references)
        guessed["question"].append(question)
        guessed["reference"].append(reference if references or reference != question else None)
        guessed["source"] += columns.guess_source(table)
        guessed["output"] += chosen or guess.systems
        guessed["doubtful"] += guess.doubtful
    roles = {role: [*dict.fromkeys(filter(None, guessed[role]))] for role in guessed}
    for role in _TITLES:  # each of these takes one column, which both runs must have
        roles[role] = [name for name in roles[role] if name in shared][:1]
    return roles


def by_system(table: Table) -> Table:
    """Return a tool's table with a column for each system, if its rows name several."""
    tool = exports.TOOLS.get(table.tool, {})
    if "systems" not in tool:
        return table
    rows = list(table.rows())
    name_parts = [_first_filled(table, rows, alternatives) for alternatives in tool["systems"]]
    systems = list(zip(*name_parts, strict=True))
    titles = _titles(list(dict.fromkeys(systems)))
    if len(titles) < 2:
        return table
    cases: dict[tuple[str, int], dict[tuple[str, ...], Row]] = {}
    repeats = Counter[tuple[str, tuple[str, ...]]]()
    case_ids = _first_filled(table, rows, tool["case"])
    for row, case, system in zip(rows, case_ids, systems, strict=True):
        repeats[case, system] += 1
        cases.setdefault((case, repeats[case, system]), {})[system] = row
    matched = [[rows_of_case.get(system) for system in titles] for rows_of_case in cases.values()]
    roles = {role: list(table.hints[role]) for role in ("output", *_TITLES)}
    wide = _side_by_side(dict.fromkeys(titles.values(), table), matched, roles)
    return replace(wide, name=table.name, notes=table.notes + wide.notes, layout=table.layout)


def _first_filled(table: Table, rows: Sequence[Row], alternatives: Sequence[str]) -> list[str]:
    """Return each row's cell at the first of the paths that leads to one."""
    readers = list(filter(None, (paths.reader(table, path) for path in alternatives)))
    return [next(filter(None, (read(row.cells) for read in readers)), "") for row in rows]


def _titles(systems: Sequence[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Return a name for each system, from as many of its parts as it takes to tell them apart."""
    titles: list[str] = []
    for length in range(1, max(map(len, systems), default=0) + 1):
        titles = [" ".join(" ".join(parts[:length]).split())[:80] for parts in systems]
        if len(set(titles)) == len(titles):
            break
    return dict(zip(systems, unique_names(titles), strict=True))


def _side_by_side(
    runs: Mapping[str, Table], cases: Sequence[Case], roles: Mapping[str, list[str]], key: str = ""
) -> Table:
    """Return a row for each case. A column that is the same in all runs stands once."""
    tables = list(runs.values())
    titles: list[str] = []
    origins: list[Places] = []  # for each new column, where its cells come from
    copies: dict[str, list[int]] = {}  # for each old column, its new place for each run
    for name in dict.fromkeys(name for table in tables for name in table.columns):
        places = {
            number: table.columns.index(name)
            for number, table in enumerate(tables)
            if name in table.columns
        }
        is_output = name in roles["output"]
        if name == key or (not is_output and _agree(cases, places)):
            copies[name] = [len(titles)] * len(runs)
            titles.append(_title(name, roles))
            origins.append(places)
            continue
        copies[name] = list(range(len(titles), len(titles) + len(runs)))
        for number, run in enumerate(runs):
            titles.append(run if roles["output"] == [name] else f"{run} {_title(name, roles)}")
            origins.append({number: places[number]} if number in places else {})
    titles = unique_names(titles)

    def wide_row(case: Case) -> Row:
        faults = [row.fault for row in case if row]
        if not all(faults):
            case = [_with_fault_in_cells(row, run) for row, run in zip(case, runs, strict=True)]
        cells = []
        for places in origins:
            sound = _cells(case, places)
            broken = _cells(case, places, of_broken_rows=True)
            cells.append(next(chain(sound, broken), cell_of(None)))
        return Row(cells, faults[0] if all(faults) else "")

    renamed = {}
    notes = []
    for number, run in enumerate(runs):
        renamed[run] = {name: titles[new_places[number]] for name, new_places in copies.items()}
        if lacking := sum(case[number] is None for case in cases):
            notes.append(f"{run} lacks {counted(lacking, 'row')} of the {len(cases):,}.")
    wide = Table("", titles, lambda: map(wide_row, cases), tuple(notes))
    return replace(wide, hints=_hints(renamed, roles), runs=renamed)


def _with_fault_in_cells(row: Row | None, run: str) -> Row | None:
    """Make a broken row's cells unusable, so that the other runs' rows can still be checked."""
    if row is None or not row.fault:
        return row
    what = f"a part of a broken row of {run}. {row.fault}"
    return row._replace(cells=[unusable(cell, what, str(cell)) for cell in row.cells])


def _cells(case: Case, places: Places, of_broken_rows: bool = False) -> Iterator[str]:
    """Yield a column's cell from each run whose row of the case is sound, or else is broken."""
    for number, place in places.items():
        row = case[number]
        if row and bool(row.fault) == of_broken_rows:
            yield row.cells[place]


def _agree(cases: Sequence[Case], places: Places) -> bool:
    """Return whether, in every case, all runs have the same cell in a column."""
    return all(len(set(_cells(case, places))) < 2 for case in cases)


def _title(name: str, roles: Mapping[str, Sequence[str]]) -> str:
    nested = (title for role, title in _TITLES.items() if "." in name and name in roles[role])
    return next(nested, name)


def _hints(
    renamed: Mapping[str, Mapping[str, str]], roles: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """Return the roles in the new names. The first run's columns stand for the other runs' too."""
    first = next(iter(renamed.values()))
    hints = {role: [first[name] for name in roles[role]] for role in _TITLES}
    hints["output"] = [run[name] for run in renamed.values() for name in roles["output"]]
    unsettled = {*roles["output"], *roles.get("doubtful", ())}
    hints["other"] = [
        run[name] for run in renamed.values() for name in run if name not in unsettled
    ]
    return hints


def of_own_export(table: Table) -> Table:
    """Return semsim's export of several systems with the systems and runs that it was made of."""
    present = set(table.columns)
    systems = [name for name in table.columns if name + _SCORE_ENDING in present]
    if len(systems) < 2:
        return table
    if table.tool:
        return replace(table, hints={**table.hints, "output": systems, "other": table.columns})
    prefixes = tuple(f"{system} " for system in systems)
    given = [name for name in table.columns if name not in systems and not outputs.is_added(name)]
    shared = {name: name for name in given if not name.startswith(prefixes)}
    copied = [name.removeprefix(prefixes[0]) for name in given if name.startswith(prefixes[0])]
    copied = [name for name in copied if all(prefix + name in present for prefix in prefixes)]
    runs = {
        system: shared | {name: f"{system} {name}" for name in copied} | {"output": system}
        for system in systems
    }
    first = _one_run(table, runs[systems[0]])
    roles = _roles(first, first, Named(outputs=["output"]))
    lists = [run[name] for run in runs.values() for name in copied if names.is_plural(name)]
    table = unwrapped(table, dict.fromkeys(lists, listed))
    return replace(table, hints=_hints(runs, roles) | {"other": table.columns}, runs=runs)


def _one_run(table: Table, renamed: Mapping[str, str]) -> Table:
    """Return the first rows of one run, under the names that its own file had."""
    places = [table.columns.index(name) for name in renamed.values()]
    rows = [Row([cells[place] for place in places]) for cells in table.sample]
    return Table(table.name, list(renamed), lambda: iter(rows))
