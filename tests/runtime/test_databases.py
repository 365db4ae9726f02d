import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from semsim.runtime.databases import sqlite_address


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\server\share\my home\a.sqlite", "file:////server/share/my%20home/a.sqlite"),
        (r"C:\Users\a.sqlite", "file:///C:/Users/a.sqlite"),
    ],
)
def test_windows_paths_have_no_host(path, address):
    assert sqlite_address(PureWindowsPath(path), "rw") == f"{address}?mode=rw"


def test_sqlite_opens_a_unc_path_with_odd_characters(tmp_path):
    file = tmp_path / "50% of é #1.sqlite"
    share = PureWindowsPath(f"/{file.as_posix()}")  # on POSIX, //tmp/x is /tmp/x
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):
        sqlite3.connect(sqlite_address(share, "rw"), uri=True)
    with closing(sqlite3.connect(sqlite_address(share, "rwc"), uri=True)) as db:
        db.execute("CREATE TABLE t (x)")
    assert file.stat().st_size
