"""Several runs as systems: two files, a tool's providers, and semsim's own export of them."""

import json

import pandas as pd
import pytest

import semsim
from semsim.pipeline.scoring import models
from semsim.workflows.batch import items_in
from semsim.workflows.tables import Named, Request, read_table, resolve
from tests.samples import FIXTURES

PROVIDERS = FIXTURES / "exports" / "promptfoo-two-providers.json"


def case(question, passage, response):
    return {"user_input": question, "retrieved_contexts": [passage, "Hi."], "response": response}


V1 = [
    case("When does it open?", "The shop opens at nine.", "The shop opens at nine."),
    case("What does it cost?", "A permit costs 40 euros.", "A permit costs 40 euros."),
]
V2 = [
    case("What does it cost?", "A permit costs 75 euros.", "A permit costs 40 euros."),
    case("When does it open?", "The shop opens at ten.", "The shop opens at ten."),
]


@pytest.fixture
def write(tmp_path):
    def write(name, records, **renamed):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        lines = [{renamed.get(key, key): value for key, value in r.items()} for r in records]
        (tmp_path / name).write_text("\n".join(map(json.dumps, lines)))
        return tmp_path / name

    return write


def failures(evaluation):
    return {name: found["failed"] for name, found in evaluation["systems"].items()}


@pytest.mark.parametrize(
    "flags",
    [[], ["-a", "retrieved_contexts", "--system", "response"], ["-b", "response"]],
    ids=str,
)
def test_each_run_is_checked_against_its_own_passages(run, write, flags):
    files = write("v1.jsonl", V1), write("v2.jsonl", V2)
    flags = [*flags, "--join", "user_input", "--model", "support", "--fail-on", "failed", "--json"]
    status, out, _ = run("evaluate", *files, *flags)
    assert (status, failures(json.loads(out))) == (1, {"v1": 0, "v2": 1})
    assert "75" in run("evaluate", *files, *flags)[2]


@pytest.mark.parametrize("order", [1, -1], ids=["second", "first"])
@pytest.mark.parametrize("rest", [[], [V1[1] | {"retrieved_contexts": []}]], ids=["row", "source"])
def test_only_the_run_that_lacks_a_source_is_unchecked(run, write, rest, order):
    files = [write("v1.jsonl", V1), write("v3.jsonl", [V2[1], *rest])][::order]
    flags = ["--join", "user_input", "--model", "support", "--fail-on", "failed", "--json"]
    status, out, err = run("evaluate", *files, *flags)
    systems = json.loads(out)["systems"]
    counts = {name: (system["n"], system["unchecked"]) for name, system in systems.items()}
    assert (status, counts) == (1, {"v1": (2, 0), "v3": (1, 1)})
    assert [failure["system"] for failure in json.loads(out)["failures"]] == ["v3"]
    assert "v3 has no source for this row" in err and "    v3 retrieved_contexts: " in err
    assert '"v1" is checked against its own "v1 retrieved_contexts"' in err
    assert "The reference is" not in err


def test_a_broken_row_is_unchecked_in_its_run_only(tmp_path):
    start = "id,reference,output\n1,It opens at nine.,It opens at nine.\n2,It is free.,"
    (tmp_path / "old.csv").write_text(f"{start}It is free.\n")
    (tmp_path / "new.csv").write_text(f"{start}Yes, it is free.\n")
    evaluation = semsim.evaluate([tmp_path / "new.csv", tmp_path / "old.csv"], join="id")
    unchecked = {name: system["unchecked"] for name, system in evaluation.systems.items()}
    assert unchecked == {"new": 1, "old": 0}
    assert "broken row of new" in evaluation.to_frame()["new_semsim_note"][1]


def test_the_words_that_a_reply_leaves_in_its_source_are_not_listed():
    source = "The shop opens at nine. Parking is free."
    rows = [{"context": source, "output": "The shop opens at nine and sells bread."}] * 2
    assert "Most often dropped" in semsim.evaluate(rows).to_html()
    evaluation = semsim.evaluate(rows, "support")
    assert "Most often dropped" not in evaluation.to_html()
    assert "Most often added" in evaluation.to_html()
    assert evaluation.to_dict()["words"]["output"]["dropped"] == {}


def test_a_source_that_is_an_object_is_checked():
    rows = [{"context": {"price": "40 euros"}, "output": "The price is 75 euros."}]
    system = semsim.evaluate(rows, "support", a="context", systems="output").systems["output"]
    assert (system["n"], system["failed"], system["unchecked"]) == (1, 1, 0)


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_in_python_and_read_back_from_the_export(write, tmp_path, suffix):
    names = {"user_input": "query", "retrieved_contexts": "passages", "response": "reply"}
    files = [str(write(f"v{k}.jsonl", rows, **names)) for k, rows in ((1, V1), (2, V2))]
    first = semsim.evaluate(files, "support", join="query", baseline="v1")
    assert failures(first.to_dict()) == {"v1": 0, "v2": 1} and "v2 passages" in first.to_html()
    export = tmp_path / f"export.{suffix}"
    if suffix == "csv":
        first.to_frame().to_csv(export, index=False)
    else:
        first.to_frame().to_json(export, orient="records", lines=True)
    assert semsim.evaluate(export, "support", fail_on="failed").systems == first.systems


@pytest.mark.parametrize("file", [PROVIDERS, FIXTURES / "files" / "named-bots.csv"], ids=str)
def test_an_export_has_the_same_systems(tmp_path, file):
    first = semsim.evaluate(file, "answer")
    first.to_frame().to_csv(tmp_path / "export.csv", index=False)
    again = semsim.evaluate(tmp_path / "export.csv", "answer", fail_on="failed")
    assert len(first.systems) == 2 and again.systems == first.systems


def outputs(*files, join=None):
    table = read_table(*files, join=join, audited=Named())
    roles = resolve(table, Request("audit", limits_differences=True), models.load("answer"))
    said = [item.b for item in items_in(table, table.rows(), roles)]
    return {name: said[k :: len(roles.systems)] for k, name in enumerate(roles.systems)}


def answers(*said):
    return [{"id": k, "reference": f"It is {k}.", "text": text} for k, text in enumerate(said)]


@pytest.mark.parametrize("second", [["It is 0.", "It is 1."], ["", ""], ["N/A", "N/A"]], ids=str)
def test_a_run_is_a_system_even_if_it_is_the_same_or_ruined(write, second):
    good, other = (
        write("a.jsonl", answers("It is 0.", "It is 1.")),
        write("b.jsonl", answers(*second)),
    )
    expected = {"a": ["It is 0.", "It is 1."], "b": second}
    assert outputs(good, other, join="id") == outputs(other, good, join="id") == expected


def test_files_of_one_name_are_named_after_their_folders_and_a_missing_row_is_empty(write):
    files = write("old/run.jsonl", answers("Nil.", "One.")), write("new/run.jsonl", answers("Nil."))
    assert outputs(*files, join="id") == {"old": ["Nil.", "One."], "new": ["Nil.", ""]}


def test_a_system_that_only_one_file_has_is_not_lost(write):
    rows = answers("It is 0.", "It is 1.")
    files = write("a.jsonl", rows), write("b.jsonl", [row | {"new": ""} for row in rows])
    assert list(outputs(*files, join="id")) == ["text", "new"]


def test_without_a_reference_the_first_files_answers_are_one(write):
    names = {"reference": "question", "text": "answer"}
    first = write("a.jsonl", answers("It is nil.", "It is one."), **names)
    second = write("b.jsonl", answers("It is not.", "It is two."), **names)
    assert outputs(first, second, join="id") == {"b answer": ["It is not.", "It is two."]}


def test_scores_in_a_second_file_are_still_set_against_the_gold(tmp_path):
    pairs = pd.DataFrame({"id": range(4), "text_a": "A dog barks.", "text_b": list("wxyz")})
    pairs.assign(gold=range(4)).to_csv(tmp_path / "gold.csv", index=False)
    pairs.assign(mine=[0.1, 0.2, 0.3, 0.4]).to_csv(tmp_path / "mine.csv", index=False)
    files = [tmp_path / "gold.csv", tmp_path / "mine.csv"]
    found = semsim.evaluate(files, join="id", systems="mine").systems
    assert found["mine"]["pearson"] == pytest.approx(1)


def result(test, provider, prompt, output):
    return {
        "testIdx": test,
        "promptIdx": prompt,
        "provider": {"id": provider, "label": ""},
        "prompt": {"label": ["Short", "Long"][prompt % 2]},
        "vars": {"question": f"What is {test}?", "expected": str(test)},
        "response": {"output": output} if output is not None else {"error": "429"},
    }


def test_promptfoos_providers_and_prompts_are_systems(write):
    assert list(outputs(PROVIDERS)) == ["local:small", "local:large"]
    rows = [result(0, "a", 0, "Nil"), result(0, "a", 1, 0), result(0, "b", 2, None)]
    rows += [result(1, "b", 2, None), result(1, "a", 1, 1), result(1, "a", 0, "One")]
    expected = {"a Short": ["Nil", "One"], "a Long": ["0", "1"], "b Short": ["", ""]}
    assert outputs(write("results.jsonl", rows)) == expected
    both = outputs(write("v1.jsonl", rows), write("v2.jsonl", rows), join="testIdx")
    assert both == {f"{run} {name}": expected[name] for run in ("v1", "v2") for name in expected}
