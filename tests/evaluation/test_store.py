import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from semsim.errors import InputError
from semsim.evaluation.records import Record
from semsim.evaluation.store import SavedAnalysis
from tests.samples import FIXTURES


@pytest.mark.parametrize("identifier", ["0" * 32, "../resources", ""])
def test_an_unknown_link(home, identifier):
    with pytest.raises(InputError, match="no analysis"):
        SavedAnalysis(identifier).about()


def test_an_analysis_of_format_1_opens(home):
    saved = SavedAnalysis("1" * 32)
    saved.path.parent.mkdir()
    shutil.copy(FIXTURES / "analysis-1.sqlite", saved.path)
    assert saved.marks() == {2: (["odd"], "Check this.", "1.5")}
    audit = saved.audit()
    gold = audit.cells.gold.astype(float).tolist()
    gold[2] = 1.5
    r = np.corrcoef(audit.cells.weak.astype(float), gold)[0, 1]
    assert audit.metrics["weak"].n == 12
    assert audit.metrics["weak"].pooled["pearson"].value == pytest.approx(r)
    assert audit.pairs[0].loc[0, ["length", "substituted"]].tolist() == [5, ["boat → bicycle"]]


def test_records_are_written_as_format_1_has_them():
    with closing(
        sqlite3.connect(f"{(FIXTURES / 'analysis-1.sqlite').as_uri()}?mode=ro", uri=True)
    ) as db:
        stored = [text for (text,) in db.execute("SELECT json FROM records")]
    assert [json.dumps(Record.from_dict(json.loads(text)).to_dict()) for text in stored] == stored
