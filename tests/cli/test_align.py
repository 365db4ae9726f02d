import json
import subprocess
import sys

import pytest

from semsim.pipeline.scoring import models
from tests.samples import write_tsv


def test_align_reads_pretokenized_files_and_keeps_a_line_for_every_row(run, tmp_path):
    rows = [
        ("it does n't work .", "it does n't work ."),
        ("x", " "),
        ("red cars", "the red automobiles"),
    ]
    status, out, err = run(
        "align",
        write_tsv(tmp_path / "p.tsv", rows, ("a", "b")),
        "--pretokenized",
        "--model",
        "contextual",
    )
    assert (status, out) == (0, "0-0 1-1 2-2 3-3 4-4\n\n0-1 1-2\n")
    assert "Row 2" in err


@pytest.fixture
def files(tmp_path, monkeypatch):
    contents = {
        "texts.txt": "the <b>red</b> car ||| the <b>red</b> automobile\n\nit works ||| it works\n",
        "gold.txt": "1-1 2-2 3-3\n\n1-1 2p2\n",
        "other.txt": "0-0 1-2\n\n0-0 1-1\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_text(content, "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_links_are_scored_saved_and_reported(run, files):
    scoring = ["align", "texts.txt", "--gold", "gold.txt", "--one-based", "--system", "other.txt"]
    status, out, _ = run(*scoring, "--json", "--report", "report.html", "-o", "links.txt")
    systems = json.loads(out)["systems"]
    assert (status, list(systems)) == (0, ["semsim", "other.txt"])
    figures = [systems["other.txt"][name] for name in ("aer", "precision", "recall", "f1")]
    assert figures == pytest.approx([3 / 8, 3 / 4, 2 / 4, 0.6])
    assert (files / "links.txt").read_text() == "0-0 1-1 2-2\n\n0-0 1-1\n"
    report = (files / "report.html").read_text("utf-8")
    assert "Where other.txt goes wrong" in report and "<td>NOUN</td>" in report
    assert "&lt;b&gt;red" in report and "<b>red" not in report
    assert "37.5 (" in run(*scoring, "--no-semsim")[1]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--gold", "gold.txt"], "Say so with --one-based."),
        (["--gold", "other.txt", "--system", "missing.txt"], "There is no file missing.txt"),
        (["--system", "other.txt"], "--gold"),
        (["--gold", "other.txt", "-o", "other.txt"], "is also the input"),
        (["-o", "links.xlsx"], ".conllu"),
    ],
)
def test_a_mistake_is_found_before_a_model_is_loaded(run, files, monkeypatch, flags, expected):
    monkeypatch.setattr(models, "load", lambda *_: pytest.fail("A model was loaded."))
    status, out, err = run("align", "texts.txt", *flags)
    assert (status, out, expected in err) == (2, "", True)


def test_a_blank_line_keeps_its_place_among_translations(run, files):
    lines = "the house is small ||| das Haus ist klein\n\nthe cat eats ||| die Katze frisst\n"
    (files / "texts.txt").write_text(lines)
    assert run("align", "texts.txt", "--language", "en,de")[1] == "0-0 1-1 2-2 3-3\n\n0-0 1-1 2-2\n"
    assert "Use --language en,de" in run("align", "texts.txt", "--language", "en")[2]


def test_nltk_is_not_imported_until_links_are_scored():
    code = "import sys, semsim.cli, semsim.api.links; sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
