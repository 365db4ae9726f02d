import datetime
import decimal
import io
import json
import stat

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from semsim.runtime.files import replacing
from semsim.workflows.tables.cells import cell_of
from semsim.workflows.tables.writing import write_table
from tests.workflows.tables.files import cells, read


def written(kind, columns, rows, **options):
    file = io.BytesIO()
    write_table(file, kind, columns, rows, **options)
    return io.BytesIO(file.getvalue())


def read_back(kind, file):
    if kind == "parquet":
        return parquet.read_table(file).to_pylist()
    return json.load(file) if kind == "json" else list(map(json.loads, file))


def test_formulas_stay_text_and_numbers_stay_numbers():
    row = ["=1+1", "@x", "-a", "-2.5", "007", -1.5]
    plain, workbook = io.BytesIO(), io.BytesIO()
    write_table(plain, "csv", list("abcdef"), [row])
    write_table(workbook, "xlsx", list("abcdef"), [row], numeric="de")
    assert plain.getvalue().decode().splitlines()[1] == "'=1+1,'@x,'-a,-2.5,007,-1.5"
    written = openpyxl.load_workbook(workbook).active[2]
    assert [cell.value for cell in written] == ["=1+1", "@x", "-a", -2.5, "007", -1.5]
    assert "f" not in {cell.data_type for cell in written}


@pytest.mark.parametrize("kind", ["json", "jsonl", "parquet"])
def test_lists_and_records_stay_what_they_were(kind):
    details = [{"kind": "number", "spans": {"a": [[0, 3]], "b": []}}]
    rows = [[cell_of([]), cell_of(None), []]] * 2500 + [[cell_of(["é"]), cell_of(True), details]]
    last = read_back(kind, written(kind, list("abc"), rows))[-1]
    assert last == {"a": ["é"], "b": True, "c": details}


def test_a_parquet_column_of_mixed_values_is_text():
    rows = [[cell_of(["x"]), cell_of(1), cell_of({})], ["plain", "one", cell_of(None)]]
    assert read_back("parquet", written("parquet", list("abc"), rows)) == [
        {"a": '["x"]', "b": "1", "c": "{}"},
        {"a": "plain", "b": "one", "c": None},
    ]


def test_parquet_keeps_its_types(tmp_path):
    noon = datetime.datetime(2020, 1, 2, 12, tzinfo=datetime.UTC)
    original = pyarrow.table(
        {
            "small": pyarrow.array([1, None], pyarrow.int8()),
            "single": pyarrow.array([0.1, 2], pyarrow.float32()),
            "digits": ["12", None],
            "time": pyarrow.array([noon, None], pyarrow.timestamp("ms", "UTC")),
            "price": [decimal.Decimal("1.50"), None],
            "kind": pyarrow.array(["x", "x"]).dictionary_encode(),
            "object": [{"k": [1]}, None],
            "bytes": [b"\xff", b""],
        }
    )
    parquet.write_table(original, tmp_path / "in.parquet")
    table = read(tmp_path, (tmp_path / "in.parquet").read_bytes(), "p.parquet")
    copies = {
        kind: written(kind, table.columns, cells(table), numeric=["digits"], types=table.types)
        for kind in ("parquet", "json", "xlsx")
    }
    assert parquet.read_table(copies["parquet"]).equals(original)
    assert json.load(copies["json"])[0]["digits"] == "12"
    assert openpyxl.load_workbook(copies["xlsx"]).active["D2"].value == "2020-01-02 12:00:00+00:00"


def test_values_that_a_format_cannot_hold():
    row = [float("nan"), cell_of(float("nan")), "half \ud83d", cell_of(10**20)]
    assert json.load(written("json", list("abcd"), [row])) == [
        {"a": None, "b": None, "c": "half \ufffd", "d": 10**20}
    ]
    sheet = openpyxl.load_workbook(written("xlsx", list("abcd"), [row])).active
    assert [cell.value or "" for cell in sheet[2]] == ["", "", "half \ufffd", str(10**20)]


def test_an_output_keeps_its_link_and_permissions(tmp_path):
    target, link = tmp_path / "kept.csv", tmp_path / "latest.csv"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    with replacing(link) as scratch:
        scratch.write_text("new")
        assert not scratch.stat().st_mode & stat.S_IROTH
    assert link.is_symlink() and target.read_text() == "new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
