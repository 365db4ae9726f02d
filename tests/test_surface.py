"""What programs may rely on: surface.txt pins what the user docs show, and no more."""

import argparse
import inspect
import re

import pandas as pd
import pytest

import semsim
from semsim.cli import build_parser
from semsim.core.difference import KINDS
from semsim.core.lexicon import WORD_MEASURES
from semsim.pipeline.measures import FAMILIES, MEASURES
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.own_resources import ROLES
from semsim.pipeline.scoring.models.recipes import RECIPES
from tests.samples import PLANTED_HEADER, ROOT, planted

PINNED = set((ROOT / "tests" / "surface.txt").read_text("utf-8").splitlines())
MODEL_ATTRIBUTES = ("name", "measures", "scale", "card", "signature", "save")


def arguments():
    for name in semsim.__all__:
        yield f"python {name}"
        if inspect.isfunction(function := getattr(semsim, name)):
            for place, given in enumerate(inspect.signature(function).parameters.values()):
                where = "keyword" if given.kind is given.KEYWORD_ONLY else f"position {place}"
                need = "required" if given.default is given.empty else "optional"
                yield f"python {name}({given.name}) {where}, {need}"


def flags(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield f"command {command.prog}"
                yield from flags(command)
        elif action.dest != "help":
            for flag in action.option_strings or [action.metavar or action.dest.upper()]:
                yield f"command {parser.prog} {flag}"


def keys(value, path):
    """Where the keys are the user's own names, such as those of systems, they stand as *."""
    if isinstance(value, list):
        for element in value:
            yield from keys(element, f"{path}[]")
    elif isinstance(value, dict):
        is_open = re.search(
            r"(systems|slices|profiles|groups|confusion(\.\*)?|differences)$", path
        ) or re.search(r"evaluate \.words(\.\*\.\w+)?$|(evaluate|align) \.languages$", path)
        for key, child in value.items():
            child_path = f"{path}.{'*' if is_open else key}"
            yield child_path
            yield from keys(child, child_path)


def outputs():
    result = semsim.compare("The ferry runs.", "The ferry doesn't run.")
    frame = pd.DataFrame(planted(), columns=PLANTED_HEADER)
    labelled = frame[:9].assign(gold=["yes", "no", "no"] * 3, weak="yes")
    evaluations = [
        semsim.evaluate(frame, systems=["weak", "steady"], by="topic"),
        semsim.evaluate(labelled, systems="weak"),
        semsim.evaluate(frame[["text_a", "text_b"]][:9], fail_under=5),
        semsim.evaluate([("We met in Rome.", "We met."), ("We met.", "We met in Rome.")] * 2),
    ]
    yield from keys(result.to_dict(), "json compare ")
    backed = semsim.compare("The ferry runs daily.", "The ferry runs.", "support")
    yield from keys(backed.to_dict(), "json compare ")
    for evaluation in evaluations:
        yield from keys(evaluation.to_dict(), "json evaluate ")
    diff = semsim.diff("It runs.", "It runs. It stops.")
    yield from keys(diff.to_dict(), "json diff ")
    links = semsim.evaluate_links([("red cars", "red cars")], ["0-0 1-1"], {"other": ["0-0"]})
    yield from keys(links.to_dict(), "json align ")
    returned = {"result": result, "diff": diff, "evaluation": evaluations[0], "links": links}
    for name, made in returned.items():
        yield from (f"python {name}.{member}" for member in dir(made) if not member.startswith("_"))
    yield from (f"python model.{n}" for n in MODEL_ATTRIBUTES if hasattr(semsim.load_model(), n))
    scored = semsim.score(
        [("A dog.", "A cat.")], "entailment", a=["text_a", "text_b"], b="text_b", details=True
    )
    yield from (f"column {name}" for name in scored)
    mixed = semsim.score([("Собака спит.", "The dog is asleep.")])
    yield from (f"column {name}" for name in mixed)


def names():
    lists = {"model": models.SHIPPED, "recipe": RECIPES, "word-measure": WORD_MEASURES}
    lists |= {"difference": KINDS, "role": ROLES, "family": FAMILIES, "measure": MEASURES}
    return [f"{kind} {name}" for kind, listed in lists.items() for name in listed]


@pytest.fixture(scope="module")
def surface():
    return {*arguments(), *flags(build_parser()), *outputs(), *names()}


def test_nothing_public_is_gone(surface):
    assert sorted(PINNED - surface) == []


def test_nothing_but_a_measure_becomes_public_unnoticed(surface):
    new = [line for line in surface - PINNED if not line.startswith(("measure ", "family "))]
    assert sorted(new) == [], "Make these private, or add them to surface.txt for good."


def pinned(*starts):
    return sorted(line for line in PINNED if line.startswith(starts))


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def section(title):
    return page("reference.md").split(f"\n## {title}\n")[1].split("\n## ")[0]


def words(text):
    return set(re.findall(r"[\w-]+", text))


def code_words(text):
    """The words that a page sets as inline code."""
    return words(" ".join(re.findall(r"`([^`]+)`", text.replace("```", ""))))


@pytest.mark.parametrize(
    ("start", "title"),
    [
        ("python ", "Python"),
        ("command ", "Commands"),
        ("json compare ", "`compare --json`"),
        ("json align ", "`align --json`"),
        ("json diff ", "`diff --json`"),
        ("json evaluate ", "`evaluate --json`"),
    ],
)
def test_the_reference_shows_every_pinned_argument_flag_and_key(start, title):
    # A result's attributes are its JSON keys, and one sentence covers every metric's interval.
    lines = [
        line
        for line in pinned(start)
        if not line.startswith(("python result.", "python diff.", "python links."))
    ]
    names = [re.sub(r"^(evaluation|model)\.|\).*", "", line.removeprefix(start)) for line in lines]
    missing = words(" ".join(names)) - code_words(section(title))
    assert sorted(name for name in missing if not name.endswith("_ci")) == []


def test_the_manual_shows_every_other_pinned_name():
    pages = [path.name for path in ROOT.glob("docs/*.md") if path.name != "architecture.md"]
    shown = set().union(*(code_words(page(name)) for name in pages))
    lines = PINNED - set(pinned("python ", "command ", "json "))
    names = {line.split()[1] for line in lines}
    names |= {line.partition(".")[2] for line in pinned("python result.")}
    assert sorted(names - shown) == []


def test_the_reference_shows_each_function_with_exactly_its_pinned_arguments():
    shown = set()
    for name, listed in re.findall(r"^\| `(\w+)\((.*?)\)`", section("Python"), re.M):
        shown |= {f"python {name}({argument})" for argument in re.findall(r"(?:^|, )(\w+)", listed)}
    assert shown == {line.partition(")")[0] + ")" for line in pinned("python ") if "(" in line}


def test_every_flag_and_column_in_the_reference_is_pinned():
    shown = code_words(page("reference.md")) - {"--help"}
    names = {word for word in shown if word.startswith(("-", "semsim_"))}
    assert sorted(names - words(" ".join(pinned("command ", "column ")))) == []


@pytest.mark.parametrize("command", ["compare", "evaluate", "align"])
def test_every_top_level_key_in_the_reference_is_pinned(command):
    cells = re.findall(r"^\| (.*?) \|", section(f"`{command} --json`"), re.M)
    keys = {f"json {command} .{key}" for key in code_words(" ".join(cells))}
    assert sorted(keys - PINNED) == []
