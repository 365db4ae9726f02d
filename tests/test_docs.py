"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import semsim
from benchmarks import screenshot
from semsim.cli import build_parser
from semsim.pipeline.measures import FAMILIES, MEASURES
from tests.samples import PLANTED_HEADER, ROOT, planted
from training import glossary

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)
    return [(language, code) for language, code in found if language in languages]


def commands(code):
    lines = code.replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("semsim ")]


def for_pages(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def example_files(tmp_path, monkeypatch):
    frame = pd.DataFrame(planted(40), columns=PLANTED_HEADER)
    frame[["text_a", "text_b", "gold"]].to_csv(tmp_path / "pairs.csv", index=False)
    dev = frame.rename(columns={"steady": "my_model", "topic": "genre"})
    dev.assign(genre=["news", "chat"] * 20).to_csv(tmp_path / "dev.csv", index=False)
    outputs = {"reference": frame.text_a, "old": frame.text_b, "new": frame.text_a.str.lower()}
    pd.DataFrame(outputs).to_csv(tmp_path / "outputs.csv", index=False)
    monkeypatch.chdir(tmp_path)


@for_pages([page for page in PAGES if blocks(page, "python", "sh")])
def test_the_examples_run(page, example_files, run):
    for language, code in blocks(page, "python", "sh"):
        if language == "python":
            exec(code, {})
            continue
        assert commands(code)
        for command in commands(code):
            status, out, err = run(*command)
            assert status == 0, err
            assert out or Path(command[command.index("-o") + 1]).stat().st_size


@for_pages([page for page in PAGES if any(commands(code) for _, code in blocks(page, "text"))])
def test_the_commands_that_cannot_run_here_are_well_formed(page):
    for _, code in blocks(page, "text"):
        assert all(callable(build_parser().parse_args(line).run) for line in commands(code))


def test_the_contributors_measure_works_as_written(example_files, run):
    (_, function), (_, test) = blocks(ROOT / "CONTRIBUTING.md", "py")
    is_new, names = "verb_overlap" not in MEASURES, {}
    try:
        if is_new:
            exec(function, {})
        exec(test, names)
        names["test_verb_overlap"]()
        assert "`verb_overlap`" in glossary.text()
        assert (
            run("train", "pairs.csv", "--measures", "verb_overlap,lemma_overlap", "-o", "m")[0] == 0
        )
        assert (
            "Shared verbs" in run("compare", "She sings.", "He sang.", "--model", "m", "--json")[1]
        )
    finally:
        if is_new:
            MEASURES.pop("verb_overlap", None)
            FAMILIES.pop("word-classes", None)


def test_the_assertions_for_other_tools_work_as_written():
    page, names = ROOT / "docs" / "error-analysis.md", {}
    for _, code in blocks(page, "python"):
        exec(code, names)
    names["test_the_reply_is_backed_by_the_policy"]()
    context = {"vars": {"question": "Who wrote Emma?", "expected": "Jane Austen"}}
    right, wrong = (
        names["get_assert"](f"It was written by {name}.", context)
        for name in ("Jane Austen", "Charles Dickens")
    )
    assert (right["pass"], wrong["pass"]) == (True, False)
    assert 0 <= wrong["score"] < right["score"] <= 1
    assert "Dickens" in wrong["reason"]
    context = {"vars": {"question": "How many legs has a spider?", "expected": 8}}
    outputs = [8, "8", 6, "", " \n", None]
    passed = [names["get_assert"](output, context)["pass"] for output in outputs]
    assert passed == [True, True, False, False, False, False]


@pytest.mark.large_network
def test_the_readme_says_of_its_pair_what_semsim_says():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").replace("\n>", " ").split())
    result = semsim.compare(*screenshot.PAIR)
    assert all(text in readme.replace("**", "") for text in screenshot.PAIR)
    assert result.verdict == "contradiction"
    assert [d.text in readme for d in result.differences if d.is_serious] == [True, True]


def test_the_documented_measures_are_the_registrys():
    is_current = glossary.PAGE.read_text("utf-8") == glossary.text()
    assert is_current, "Run: python -m training.rebuild glossary"


def test_links_lead_to_files_and_headings():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / path
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                slugs = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in headings]
                assert anchor in slugs, f"{page.name}: {path}#{anchor}"
