import gzip
import io
import zipfile

import pyarrow
import pytest
from pyarrow import parquet

from semsim.errors import InputError
from semsim.ui import uploads
from semsim.workflows.tables import limits


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    monkeypatch.setattr(uploads, "MOST_ROWS", 1000)


def workbook_of_air():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2_000_000)
    return file.getvalue()


def one_text_many_times():
    file = io.BytesIO()
    parquet.write_table(pyarrow.table({"a": ["x" * 10_000] * 500, "b": ["y"] * 500}), file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.csv.gz", gzip.compress(b"a,b\n" + b"x" * 2_000_000), "unpacks to more than 1 MB"),
        ("p.xlsx", workbook_of_air(), "unpacks to more than 1 MB"),
        ("p.parquet", one_text_many_times(), "unpacks to more than 1 MB"),
        ("p.csv", b"a,b\n" * 1002, "more than 1,000 rows"),
        ("p.csv.gz", gzip.compress(b"a,b\n" * 100_000), "more than 1,000 rows"),
        ("p.csv.gz", gzip.compress(b"a,b\n" * 100)[:-12], "Cannot unpack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_too_large_is_refused(name, content, message):
    assert len(content) < 50_000
    with pytest.raises(InputError, match=message):
        uploads.read_upload([(name, content)])


def test_what_is_just_within_the_limits_is_read():
    assert uploads.read_upload([("p.csv.gz", gzip.compress(b"a,b\n" * 1001))]).size == 1000
