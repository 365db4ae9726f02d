"""What programs may rely on. A line of surface.txt is never removed or changed."""

import argparse
import inspect
import re

import pandas as pd
import pytest

import semsim
from semsim import models
from semsim.cli import build_parser
from semsim.core.difference import KINDS
from semsim.core.lexicon import WORD_MEASURES
from semsim.measures import FAMILIES, MEASURES
from semsim.models.own_resources import ROLES
from semsim.models.recipes import RECIPES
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
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        is_open = re.search(
            r"(systems|slices|profiles|groups|confusion(\.\*)?|differences)$", path
        ) or (re.search(r"evaluate \.words(\.\*\.\w+)?$", path))
        for key, item in value.items():
            own = f"{path}.{'*' if is_open else key}"
            yield from [own, *keys(item, own)]


def outputs():
    result = semsim.compare("The ferry runs.", "The ferry doesn't run.")
    frame = pd.DataFrame(planted(), columns=PLANTED_HEADER)
    labelled = frame[:9].assign(gold=["yes", "no", "no"] * 3, weak="yes")
    evaluations = [
        semsim.evaluate(frame, systems=["weak", "steady"], by="topic"),
        semsim.evaluate(labelled, systems="weak"),
        semsim.evaluate(frame[["text_a", "text_b"]][:9], fail_under=5),
    ]
    yield from keys(result.to_dict(), "json compare ")
    for evaluation in evaluations:
        yield from keys(evaluation.to_dict(), "json evaluate ")
    for name, made in (("result", result), ("evaluation", evaluations[0])):
        yield from (f"python {name}.{own}" for own in dir(made) if not own.startswith("_"))
    yield from (f"python model.{n}" for n in MODEL_ATTRIBUTES if hasattr(semsim.load_model(), n))
    scored = semsim.score(
        [("A dog.", "A cat.")], "entailment", a=["text_a", "text_b"], b="text_b", details=True
    )
    yield from (f"column {name}" for name in scored)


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


def test_the_reference_names_every_argument_flag_and_key():
    reference = set(re.findall(r"[\w-]+", (ROOT / "docs" / "reference.md").read_text("utf-8")))
    lines = [line for line in PINNED if line.startswith(("python", "command", "json"))]
    words = {word for line in lines for word in re.findall(r"[\w-]+", line.partition(")")[0])}
    missing = {word for word in words - reference if not word.endswith("_ci")}
    assert missing <= {"python", "command", "json", "result", "evaluation"}
