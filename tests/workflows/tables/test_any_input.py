"""Whatever a file holds, reading it gives a table that can be written, or a SemsimError."""

import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.errors import InputError, SemsimError
from semsim.workflows.tables import Request, limits, resolve
from semsim.workflows.tables.writing import FORMATS, write_table
from tests.workflows.tables.files import cells, read, text_columns

NAMES = ["text_a", "text_b", "gold", "references", "answer", "label", "data", "columns", "0", ""]
PIECES = [*',;|\t"\n\r \0é1=', "\r\n", " ||| ", "sep=", "\ufeff", "['x']", "It is so.", *NAMES]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
names = st.sampled_from([*NAMES, "\ud83d"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | names | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3),
    max_leaves=10,
)
kinds = st.sampled_from(FORMATS)
many = settings(max_examples=150)
pytestmark = pytest.mark.filterwarnings("ignore:Cannot tell whether")


def use(factory, content, name, kind="jsonl"):
    with suppress(SemsimError):
        table = read(factory.getbasetemp(), content, name)
        assert all(len(row) == len(set(table.columns)) for row in cells(table))
        write_table(io.BytesIO(), kind, table.columns, cells(table), types=table.types)
        with suppress(SemsimError):
            text_columns(table, None, None)
        resolve(table, Request("audit"))


@many
@given(texts, st.sampled_from(["utf-8", "utf-16", "utf-16-be", "cp1252"]), st.binary(max_size=2))
def test_text(tmp_path_factory, text, encoding, rest):
    use(tmp_path_factory, text.encode(encoding, "replace") + rest, "any.csv")


@many
@given(st.lists(values, min_size=1, max_size=3), kinds)
def test_json(tmp_path_factory, lines, kind):
    use(tmp_path_factory, "\n".join(map(json.dumps, lines)), "any.json", kind)


@pytest.mark.parametrize("kind", ["xlsx", "parquet", "csv"])
@given(st.floats(0, 1), st.binary(max_size=4), st.sampled_from([0, 1, 4, 10**6]))
def test_damage(tmp_path_factory, kind, share, new, lost):
    file = io.BytesIO()
    write_table(file, kind, NAMES[:3], [["One é.", "Two.", 1.0], ["Three.", "Four.", 2.0]])
    whole = gzip.compress(file.getvalue(), mtime=0) if kind == "csv" else file.getvalue()
    place = int(share * len(whole))
    use(tmp_path_factory, whole[:place] + new + whole[place + lost :], f"any.{kind}")


@pytest.mark.parametrize("depth", [300, 900, 5000])
@pytest.mark.parametrize("kind", ["json", "parquet"])
def test_deep_nesting(tmp_path_factory, depth, kind):
    use(tmp_path_factory, f'[{{"x": {"[" * depth}1{"]" * depth}}}]', "any.json", kind)


def test_thousands_of_equal_names(tmp_path):
    table = read(tmp_path, ",".join(["text"] * 9000) + "\n", header=True)
    assert table.columns[::8999] == ["text", "text_9000"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.json.gz", lambda: b"[" + b"{}," * limits.MOST_JSON_VALUES + b"{}]", "limit for JSON"),
        ("p.csv.gz", lambda: b"a,b\n" + b"x" * (limits.LONGEST_LINE + 1), "5,000,000 characters"),
        ("p.csv.gz", lambda: b"x," * limits.MOST_COLUMNS + b"x", "16,384 columns"),
        ("p.jsonl.gz", lambda: b"".join(b'{"%d": 1}\n' % n for n in range(9000)), "all empty"),
        ("p.csv.gz", lambda: b"x," * 9000 + b"\nx,y" * 9000, "all empty"),
    ],
    ids=["values", "line", "width", "keys", "header"],
)
def test_limits(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, gzip.compress(content(), 1), name)
