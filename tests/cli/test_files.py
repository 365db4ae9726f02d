import csv
import io
import json
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest

import semsim
from semsim.errors import in_controls, in_flags
from tests.samples import FIXTURES

FILES = FIXTURES / "files"


def test_standard_input_and_what_was_read(run, monkeypatch):
    content = "Run 2\nanswer,output\nDer Bär.,Der Bär.\n".encode("mac-roman")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    status, out, err = run("score", "-", "--encoding", "mac-roman")
    assert status == 0 and out.splitlines()[1].startswith("Der Bär.,Der Bär.,5.0")
    assert err.splitlines()[:3] == [
        "Read standard input: 1 row, header in row 2.",
        "Left out 1 title row above the header.",
        'Text A is "answer", and text B is "output".',
    ]


def test_lists_are_references_and_come_back_as_lists(run, tmp_path):
    run("score", FILES / "reference-lists.jsonl", "--details", "-o", tmp_path / "out.parquet")
    scored = pd.read_parquet(tmp_path / "out.parquet")
    assert scored.semsim_score.tolist() == [5] * 4
    assert scored.references[0].tolist() == [scored.prediction[0], "Something else entirely."]


def test_an_object_is_not_scored(run, tmp_path):
    rows = [{"text_a": "A dog.", "text_b": b} for b in ("A dog.", {"text": "A dog."})]
    (tmp_path / "p.json").write_text(json.dumps(rows))
    first, second = csv.DictReader(run("score", tmp_path / "p.json")[1].splitlines())
    assert (first["semsim_score"], second["semsim_score"]) == ("5.0", "")
    assert "holds an object" in second["semsim_note"]


def test_half_an_emoji_in_a_workbook(run, tmp_path):
    run("score", FILES / "half-an-emoji.jsonl", "-o", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert (sheet.max_row, sheet["A2"].value) == (3, "Great job \ufffd")


def test_frames_with_numbered_columns_and_numpy_strings():
    frame = pd.DataFrame([[np.str_("A dog."), "Some soup.", np.str_("A dog.")]], dtype=object)
    assert semsim.score(frame, a=2, b=0).semsim_score[0] == 5
    assert semsim.score(frame, a=0, b=1).columns[:3].tolist() == [0, 1, 2]
    assert semsim.score(np.array([["A dog.", "A dog."]])).semsim_score[0] == 5


@pytest.mark.parametrize("above", ["", "\n"])
def test_a_blank_line_keeps_its_place_among_the_links(run, tmp_path, above):
    content = above + (FILES / "align-blank-line.txt").read_text("utf-8")
    (tmp_path / "pairs.txt").write_text(content, "utf-8")
    status, out, _ = run("align", tmp_path / "pairs.txt", "--language", "en,de")
    assert status == 0
    assert list(map(bool, out.splitlines())) == list(map(bool, content.splitlines()))


def test_each_way_in_names_its_own_options(run):
    keywords = '`a="Reference"` `b="Model A output"`'
    with pytest.warns(match="title row"), pytest.raises(semsim.SemsimError, match=keywords):
        semsim.score(FILES / "titled-systems.csv")
    assert "-a Reference -b 'Model A output'" in run("score", FILES / "titled-systems.csv")[2]
    message = "Use `systems=` or `header=False`. Or lower `jobs=`."
    assert in_flags(message) == "Use --system or --no-header. Or lower --jobs."
    assert in_controls(message) == "Use the “Systems” box or the “Header row” box."
