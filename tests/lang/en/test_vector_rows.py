import pytest
import srsly

from semsim.lang.en.vector_rows import read_rows

ROWS = {2**64 - 2: 0, 5: 300_000, 2**63 + 1: 7, 2**63: 7}


@pytest.fixture
def dictionary(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMSIM_HOME", str(tmp_path))
    srsly.write_msgpack(tmp_path / "key2row", ROWS)
    return tmp_path / "key2row"


def test_without_a_folder_for_the_copy(dictionary):
    rows = read_rows(dictionary)
    assert dict(rows) == ROWS
    assert [rows.get(key, -1) for key in (0, 6, 2**63 + 2, 2**64 - 1)] == [-1] * 4


def test_the_copy_is_used_and_mends_itself(dictionary, tmp_path):
    (tmp_path / "resources").mkdir()
    read_rows(dictionary)
    (copy,) = (tmp_path / "resources").iterdir()
    copy.write_bytes(copy.read_bytes()[:-40])
    assert dict(read_rows(dictionary)) == ROWS
    dictionary.unlink()
    assert dict(read_rows(dictionary)) == ROWS
