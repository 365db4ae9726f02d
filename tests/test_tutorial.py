"""A reader who follows the tutorial, with its own files, sees what it shows."""

import re
from pathlib import Path

import pandas as pd

from tests.samples import ROOT
from tests.test_docs import blocks, commands

PAGE = ROOT / "docs" / "tutorial.md"


def without_digits(text):
    """Return the text on one line and without its decimal numbers, which vary between machines."""
    return " ".join(re.sub(r"[−+]?\d+\.\d+", "#", text).split())


def save_the_files():
    pattern = r"Save these lines as `(.+)`:\n\n```csv\n([^`]+)```"
    for name, content in re.findall(pattern, PAGE.read_text("utf-8")):
        Path(name).write_text(content, "utf-8")


def assert_that_the_table_shows(scored):
    table = re.search(r"^\| text_b \|.*?\n\n", PAGE.read_text("utf-8"), re.M | re.S).group()
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.strip().splitlines()
    )
    shown = pd.DataFrame(rows, columns=header)
    exact = ["text_b", "semsim_differences", "semsim_passed"]
    assert shown[exact].values.tolist() == scored[exact].values.tolist()
    gaps = shown.semsim_score.astype(float) - scored.semsim_score.astype(float)
    assert gaps.abs().max() < 0.5


def test_the_tutorial_can_be_followed(tmp_path, monkeypatch, run, capsys):
    monkeypatch.chdir(tmp_path)
    save_the_files()
    printed, ran, statuses = "", [], []
    for language, code in blocks(PAGE, "sh", "text", "python", "output"):
        if language == "output":
            assert without_digits(code) in without_digits(printed)
        elif language == "python":
            exec(code, {})
            printed = capsys.readouterr().out
        else:
            for command in commands(code):
                if command != ["app"]:
                    status, out, err = run(*command)
                    printed = out + err
                    ran.append(command)
                    statuses.append(status)

    assert statuses == [0, 0, 0, 1]
    assert_that_the_table_shows(pd.read_csv("scored.csv", dtype=str, keep_default_na=False))
    assert "new: 1 of 5 wrong" in Path("report.html").read_text("utf-8")

    outputs, gate = Path("outputs.csv"), ran[-1]
    outputs.write_text(outputs.read_text("utf-8").replace("Madrid", "Lisbon"), "utf-8")
    assert run(*gate)[0] == 0
