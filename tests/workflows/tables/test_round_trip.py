"""Values come out as they went in."""

import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semsim.workflows.evaluation.records import row_from_plain, row_to_plain
from semsim.workflows.tables import read_table
from semsim.workflows.tables.cells import defuse, without_guard
from semsim.workflows.tables.writing import FORMATS, exact_numbers, write_table
from tests.samples import FIXTURES


def rewritten(table, path):
    with path.open("wb") as file:
        rows = (row.cells for row in table.rows())
        kind, numeric = path.suffix[1:], exact_numbers(table)
        write_table(file, kind, table.columns, rows, numeric, False, table.types, True)
    return path


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("name", ["versions", "leading-minus"])
def test_semsim_reads_its_own_files_back(name, kind, tmp_path):
    table = read_table(FIXTURES / "files" / f"{name}.csv")
    assert list(read_table(rewritten(table, tmp_path / f"out.{kind}")).rows()) == list(table.rows())


@given(st.text("'-=+@ 5a", max_size=6))
def test_the_formula_guard_can_be_undone(text):
    assert without_guard(defuse(text)) == text


def test_a_spreadsheet_is_told_of_unicode(tmp_path):
    for text, start in (("Café", b"\xef\xbb\xbftext_a"), ("Cafe", b"text_a")):
        assert (
            rewritten(read_table([(text, "x")]), tmp_path / "o.csv").read_bytes().startswith(start)
        )


def test_ordered_categories_keep_their_order(tmp_path):
    grades = pd.Categorical(["high", "low"], ["low", "middle", "high"], ordered=True)
    pd.DataFrame({"a": ["x", "y"], "grade": grades}).to_parquet(tmp_path / "in.parquet")
    out = rewritten(read_table(tmp_path / "in.parquet"), tmp_path / "out.parquet")
    assert pd.read_parquet(out).grade.dtype == grades.dtype


def test_a_saved_analysis_keeps_types():
    record = {"flag": False, "none": None, "count": 3, "nested": {"a": [1]}, "texts": ["x"]}
    table, file = read_table([record]), io.BytesIO()
    stored = json.loads(json.dumps(row_to_plain(next(table.rows()))))
    write_table(file, "jsonl", table.columns, [row_from_plain(stored, 5).cells])
    assert json.loads(file.getvalue()) == record


def test_a_workbook_is_read_as_excel_shows_it(tmp_path):
    march = datetime.datetime(2024, 3, 1, 14, 5)
    cases = [
        (1200, '"$"#,##0', "$1,200"),
        (1200, r"\$#,##0", "$1,200"),
        (-1200, r'"$"#,##0_);[Red]\("$"#,##0\)', "($1,200)"),
        (1200, r'_("$"* #,##0_);_("$"* \(#,##0\)', "$1,200"),
        (1200.5, r"#,##0.00\ [$€-407]", "1,200.50 €"),
        (0.125, "0%_)", "13%"),
        (5, '0 "kg"', "5 kg"),
        (1.1, "0.00", "1.10"),
        (0.8765, "0.00", "0.8765"),
        (march, "mmm yyyy", "Mar 2024"),
        (march, r"[$-409]mmmm\ d\,\ yyyy;@", "March 1, 2024"),
        (march, "dd/mm/yyyy hh:mm", "01/03/2024 14:05"),
        (march.time(), "h:mm AM/PM", "2:05 PM"),
    ]
    workbook = openpyxl.Workbook()
    workbook.active.append(["text_a", "text_b"])
    for row, (value, layout, shown) in enumerate(cases, 2):
        workbook.active.append([value, shown])
        workbook.active.cell(row, 1).number_format = layout
    workbook.save(tmp_path / "in.xlsx")
    table = read_table(tmp_path / "in.xlsx")
    assert table.column("text_a") == table.column("text_b")


def test_a_cell_cannot_steer_the_terminal(run):
    status, _, errors = run("evaluate", FIXTURES / "files" / "escape-sequence.csv")
    assert status == 2 and r"\x1b]0;TITLE" in errors and "\x1b" not in errors
