"""Every public function and type documents its parameters, and has an example that runs."""

import doctest
import inspect
import re

import pytest

import semsim
from tests.samples import ROOT

PUBLIC = {name: getattr(semsim, name) for name in semsim.__all__}
FUNCTIONS = {name: public for name, public in PUBLIC.items() if inspect.isfunction(public)}
TYPES = {
    "result": semsim.Result,
    "evaluation": semsim.Evaluation,
    "model": semsim.Model,
    "diff": semsim.Diff,
    "links": semsim.LinkEvaluation,
}


def methods():
    surface = (ROOT / "tests" / "surface.txt").read_text("utf-8")
    for owner, name in re.findall(r"^python (\w+)\.(\w+)$", surface, re.M):
        if inspect.isfunction(method := getattr(TYPES[owner], name, None)):
            yield f"{owner}.{name}", method


CALLABLES = FUNCTIONS | dict(methods())


def documented_defaults(function):
    """Read lines such as `a, b (default None): ...`. A required parameter has the default ""."""
    entry = r"^    (\w+(?:, \w+)*)(?: \(default (.+?)\))?: \S"
    entries = re.findall(entry, inspect.getdoc(function), re.M)
    return {name: default for names, default in entries for name in names.split(", ")}


def written_default(parameter):
    if parameter.default is parameter.empty:
        return ""
    return "no-op" if callable(parameter.default) else repr(parameter.default)


@pytest.mark.parametrize("name", CALLABLES)
def test_every_parameter_is_documented_with_its_default(name):
    parameters = inspect.signature(CALLABLES[name]).parameters.values()
    expected = {
        parameter.name: written_default(parameter)
        for parameter in parameters
        if parameter.name != "self"
    }
    assert documented_defaults(CALLABLES[name]) == expected


@pytest.mark.parametrize("public", [*FUNCTIONS.values(), *TYPES.values()], ids=lambda p: p.__name__)
def test_the_example_runs(public):
    parser, name = doctest.DocTestParser(), public.__name__
    example = parser.get_doctest(public.__doc__, {name: public}, name, None, None)
    outcome = doctest.DocTestRunner().run(example)
    assert outcome.attempted and not outcome.failed
