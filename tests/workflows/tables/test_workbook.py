import io
import zipfile

import openpyxl
import pytest

from semsim.errors import InputError
from semsim.workflows.tables.table import fault_of
from tests.workflows.tables.files import cells, read, text_columns

PAIRS = [["text_a", "text_b"], ["One.", "Two."]]


def workbook(**sheets):
    """A cell may be a value with its number format."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for y, row in enumerate(rows, 1):
            for x, cell in enumerate(row, 1):
                value, layout = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(y, x, value).number_format = layout
    book.save(file)
    return file.getvalue()


def with_stored_value(content, formula, value):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
            new.writestr(name, xml.replace(f"{formula}</f><v>", f"{formula}</f><v>{value}"))
    return file.getvalue()


def test_cells_are_as_shown(tmp_path):
    row = [(0.5, "0%"), (0.125, "0.00%"), (7, "000"), (1234, "000-000"), True, (3.25, "0.0")]
    table = read(tmp_path, workbook(one=[list("uvwxyz"), row]), header=True)
    assert cells(table) == [["50%", "12.50%", "007", "001-234", "TRUE", "3.25"]]


def test_formulas(tmp_path):
    content = workbook(one=[*PAIRS, ["=1+1", "=A2"], ["#REF!", "x"]])
    table = read(tmp_path, with_stored_value(content, "1+1", 2))
    _, (computed, lacking), (error, _) = cells(table)
    assert computed == "2" and "no stored value" in fault_of(lacking) and "#REF!" in fault_of(error)
    assert "B3" in table.notes[0]
    with pytest.raises(InputError, match='"text_b" holds a formula with no stored value'):
        text_columns(read(tmp_path, workbook(one=[PAIRS[0], ["x", "=A2"]])), None, None)


def test_the_sheet_and_header_row_are_named(tmp_path):
    table = read(tmp_path, workbook(Notes=[["By", "me"]], Run=[["Title"], [], *PAIRS]), "p.xlsx")
    assert table.summary == 'Read p.xlsx: 1 row, sheet "Run" (not Notes), header in row 3.'


def test_two_sheets_that_fit_ask(tmp_path):
    content = workbook(Old=PAIRS, New=[*PAIRS, ["Three.", "Four."]])
    with pytest.raises(InputError, match="each of these sheets: Old, New"):
        read(tmp_path, content)
    assert read(tmp_path, content, sheet="new").size == 2
    with pytest.raises(InputError, match="Its sheets are: Old, New"):
        read(tmp_path, content, sheet="Newer")
