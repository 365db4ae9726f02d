import csv
import gzip
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semsim.errors import InputError
from semsim.workflows.tables import read_table
from semsim.workflows.tables.columns import guess_pair_and_gold
from semsim.workflows.tables.numbers import parse_scores
from semsim.workflows.tables.writing import FORMATS, write_table
from tests.workflows.tables.files import cells, read, text_columns

HEAD = ["id", "text_a", "text_b", "gold"]
ROWS = [
    ["007", "The café is open, I think.", 'She said "yes".', "3.5"],
    ["008", "NA", "null", "0.25"],
    ["009", "None", "TRUE", "4"],
]


def delimited(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


CLEAN = delimited([HEAD, *ROWS])
RECORDS = [dict(zip(HEAD, row, strict=True)) for row in ROWS]
AS_SAVED = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "cp1252.csv": CLEAN.encode("cp1252"),
    "excel.txt": delimited([HEAD, *ROWS], delimiter="\t").encode("utf-16"),
    "semicolons.csv": "sep=;\n" + delimited([HEAD, *ROWS], delimiter=";"),
    "title.csv": "Results, spring run\n,,,\n" + CLEAN + ",,,\n\n",
    "from a chat.csv": f"```csv\n{CLEAN}```\n\n",
    "trailing.csv": CLEAN.replace("\r\n", ",\r"),
    "unquoted.tsv": "".join("\t".join(row) + "\n" for row in [HEAD, *ROWS]),
    "records.json": json.dumps({"version": 2, "rows": RECORDS}, indent=1),
    "columns.json": pd.DataFrame(RECORDS).to_json(),
    "packed": gzip.compress(CLEAN.encode("utf-8-sig")),
    "no mark.csv": CLEAN.encode("utf-16-le"),
    "old Mac.csv": CLEAN.replace("\r\n", "\r"),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
    "table.json": pd.DataFrame(RECORDS).to_json(orient="table", index=False),
    "lists.json": json.dumps({"run": 7, **pd.DataFrame(RECORDS).to_dict("list")}),
    "no suffix": json.dumps(RECORDS, indent=1),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_people_save_them(tmp_path, name):
    table = read(tmp_path, AS_SAVED[name], name)
    assert (table.columns, cells(table)) == (HEAD, ROWS)


def test_a_fence_inside_a_cell_of_a_fenced_table_is_text(tmp_path):
    row = ["1", "Run this:\n```\n\nls\n```\nThen wait.", "List the files.", "2"]
    assert cells(read(tmp_path, f"```\n{delimited([HEAD, row])}```")) == [row]


text = st.text(st.characters(codec="utf-8", exclude_characters="\0\x1a\ufeff"), max_size=12)
awkward = st.text('ab ,;|"\t\n=_x0', max_size=12)
rows = st.lists(
    st.tuples(st.just("007"), text | awkward, awkward, st.just("1")).map(list),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind != "tsv"])
@given(rows)
def test_round_trip(tmp_path_factory, kind, rows):
    path = tmp_path_factory.getbasetemp() / f"round.{kind}"
    with path.open("wb") as file:
        write_table(file, kind, HEAD, rows, numeric=["id", "gold"], raw=True)
    assert cells(read_table(path)) == rows


@given(
    st.lists(
        st.tuples(*[st.text('ab ,;"', min_size=1).map("x{}".format)] * 2), min_size=1, max_size=5
    )
)
def test_unquoted_tsv_keeps_every_quotation_mark(tmp_path_factory, pairs):
    pairs = [['"Opens here', "b"], *map(list, pairs), ['closes here"', "b"]]
    content = "text_a\ttext_b\n" + "".join(f"{a}\t{b}\n" for a, b in pairs)
    assert cells(read(tmp_path_factory.getbasetemp(), content, "quotes.tsv")) == pairs


@pytest.mark.parametrize(
    ("name", "size", "gold"),
    [
        ("stsb/sts-test.csv", 1379, "gold"),
        ("sts2012/test/STS.input.MSRpar.txt", 750, None),
        ("sick/SICK_trial.txt", 500, "relatedness_score"),
        ("multimwa/mtref-dev.tsv", 800, None),
        ("clss2014/sentence2phrase.train.input.tsv", 500, None),
    ],
)
def test_benchmark_layouts(benchmark_data, name, size, gold):
    table = read_table(benchmark_data / name)
    assert (table.size, guess_pair_and_gold(table)[2]) == (size, gold)
    assert not any(row.fault for row in table.rows())
    assert all(table.column(column)[0].count(" ") > 2 for column in text_columns(table, None, None))


def test_a_pair_of_empty_texts_is_a_row(tmp_path):
    assert cells(read(tmp_path, ",\ntext_a,text_b\n,\n\nx,y\n")) == [["", ""], ["x", "y"]]


def test_a_ragged_row_stays_with_its_reason(tmp_path):
    first, second = read(tmp_path, "text_a,text_b\nWell, hello,Hi\nOne,Two\n").rows()
    assert "3 cells" in first.fault and first.cells == ["Well", " hello | Hi"]
    assert second == (["One", "Two"], "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ('text_a,text_b\n"Opens, never closes,b\nc,d\n', "unbalanced quotation mark"),
        ("text_a,text_b\ncafé,x\n".encode() + b"caf\xe9,y\n", "Line 3 of pairs.csv is not utf-8"),
        ("id,text_b\n1,x y z\n2,x y z\n", "is text A"),
        ("one,two,three\n" + "a b c d,e f g h,i j k l\n" * 3, '`a="one"` `b="two"`'),
        (gzip.compress("a,b\n".encode("utf-8-sig") * 9999)[:-20], "Cannot unpack"),
        ('{"references": ["x", "y"], "predictions": ["x"]}', '2 items and "predictions" has 1'),
        ('{"text_a": {"en": "x"}, "text_b": "y"}\n' * 2, 'Each cell of "text_a" holds an object'),
        (b"PK\x03\x04broken", "not a readable workbook"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        text_columns(read(tmp_path, content), None, None)


def test_parallel_files(tmp_path):
    (tmp_path / "b.txt").write_text("x, y\n\nz\n")
    assert cells(read(tmp_path, "1\n2\n3", second=tmp_path / "b.txt")) == [
        ["1", "x, y"],
        ["2", ""],
        ["3", "z"],
    ]
    with pytest.raises(InputError, match=r"2 lines and b\.txt has 3"):
        read(tmp_path, "1\n2\n", second=tmp_path / "b.txt")


def test_numbers():
    assert parse_scores(["3,5", " −1 ", "4,750"], "gold").tolist() == [3.5, -1, 4.75]
    with pytest.raises(InputError, match="thousands"):
        parse_scores(["950", "1,200"], "gold")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text_a,text_b,gold\nWell, hello,Hi,\n", "4 cells"),
        ("text_a,text_b,\nWell,hello,Hi,\nOne,Two,\n", "4 cells"),
        ("text_a,text_b\ntext_a,text_b\nOne,Two\n", "repeats the header"),
    ],
)
def test_other_rows_that_are_no_pair(tmp_path, content, cause):
    assert cause in next(read(tmp_path, content).rows()).fault


def test_a_stray_carriage_return_ends_no_line(tmp_path):
    (tmp_path / "b.txt").write_bytes(b"1\n2\n3\r4\n")
    found = read(tmp_path, "a\rb\nc\nd\n", second=tmp_path / "b.txt")
    assert cells(found) == [["a\rb", "1"], ["c", "2"], ["d", "3\r4"]]
    assert cells(read(tmp_path, "text_a,text_b\nx\ry,z\n")) == [["x\ry", "z"]]


def test_an_accent_late_in_a_file_decides_its_encoding(tmp_path):
    table = read(tmp_path, ("text_a,text_b\n" + "x,y\n" * 60_000 + "café,z\n").encode("cp1252"))
    assert cells(table)[-1] == ["café", "z"] and '"café"' in table.notes[0]


def test_a_named_encoding(tmp_path):
    content = "text_a,text_b\nкот,пёс\n".encode("cp1251")
    table = read(tmp_path, content, encoding="cp1251")
    assert (cells(table), table.notes) == ([["кот", "пёс"]], ())
    for name, message in (("utf-8", "Line 2"), ("klingon", "no encoding"), ("hex", "no encoding")):
        with pytest.raises(InputError, match=message):
            read(tmp_path, content, encoding=name)


@pytest.mark.parametrize("form", ["jsonl", "parquet", "csv", "frame", "arrays.csv"])
def test_a_list_of_texts(tmp_path, form):
    lists = [["It's one.", 'The "other".'], ["Alone."]]
    frame = pd.DataFrame({"references": lists, "prediction": ["x", "y"]})
    arrays = frame.assign(references=list(map(np.array, lists)))
    saved = {
        "jsonl": frame.to_json(orient="records", lines=True),
        "parquet": frame.to_parquet(),
        "csv": frame.to_csv(),
        "arrays.csv": arrays.to_csv(),
    }
    table = read(tmp_path, saved[form], f"p.{form}") if form in saved else read_table(arrays)
    assert [cell.texts for cell in table.column("references")] == lists


def test_splits_are_joined(tmp_path):
    table = read(tmp_path, json.dumps({"train": RECORDS[:2], "test": RECORDS[2:]}), "p.json")
    assert table.column("split") == ["train", "train", "test"]
    assert [row[:-1] for row in cells(table)] == ROWS


@pytest.mark.parametrize("kind", FORMATS)
def test_a_long_source(tmp_path, kind):
    row = ["Long, long ago. " * (2000 if kind == "xlsx" else 12_500), "It was long ago."]
    file = io.BytesIO()
    write_table(file, kind, ["article", "summary"], [row] * 3)
    table = read(tmp_path, file.getvalue(), f"p.{kind}")
    assert cells(table) == [row] * 3 and text_columns(table, None, None) == ("article", "summary")
