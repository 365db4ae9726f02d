"""Other tools' files, dotted paths, joins, and the names that people give their columns."""

import json

import pandas as pd
import pytest

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.workflows.batch import items_in
from semsim.workflows.tables import Named, Request, read_table, resolve
from semsim.workflows.tables.paths import at
from tests.samples import FIXTURES

EXPORTS = FIXTURES / "exports"
DEEPEVAL = ["deepeval-dataset.csv", "deepeval-dataset.json", "deepeval-test-run.json"]
TOWN = [*DEEPEVAL, "langsmith-experiment.csv", "lm-eval-samples.jsonl", "squad-predictions.jsonl"]
TOWN += ["promptfoo-results.csv", "promptfoo-results.json", "promptfoo-assert.json"]
BATCH = "openai-batch-output.jsonl", "openai-batch-references.jsonl"


def items(model, job, *names):
    table = read_table(*(EXPORTS / name for name in names))
    roles = resolve(table, Request(job), models.load(model))
    return {item.question: item for item in items_in(table, table.rows(), roles)}


@pytest.mark.parametrize("job", ["score", "audit"])
@pytest.mark.parametrize(
    "names",
    [BATCH, BATCH[::-1]] + [(name,) for name in TOWN],
    ids=str,
)
def test_each_tools_question_reference_and_output(names, job):
    found = items("answer", job, *names)
    item = found["What does a permit cost?"]
    assert len(found) == 4
    assert (item.references, item.b, item.fault) == (["40 euros"], "A permit costs 75 euros.", "")


@pytest.mark.parametrize("name", DEEPEVAL)
def test_support_reads_the_contexts(name):
    item = items("support", "audit", name)["What does a permit cost?"]
    assert item.references == ["A permit costs 40 euros.", "Permits last one year."]


def test_ragas_has_both():
    found = [
        items(m, "audit", "ragas-dataset.jsonl")["Is parking free?"] for m in ("answer", "support")
    ]
    assert [item.references for item in found] == [["no"], ["Parking costs two euros an hour."]]


@pytest.mark.parametrize(
    ("names", "title"),
    [(["film.en.srt", "film.de.srt"], "subtitles"), (["messages.de.po"], "gettext")],
)
def test_other_formats_are_refused_by_name(names, title, tmp_path):
    (tmp_path / "renamed.txt").write_bytes((EXPORTS / names[0]).read_bytes())
    for paths in ([EXPORTS / name for name in names], [tmp_path / "renamed.txt"]):
        with pytest.raises(InputError, match=title):
            read_table(*paths)


def write(path, *records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


QUIZ = ("How many legs has a spider?", ["Eight"], "A spider has eight legs.")
FRANCE = "What is the capital of France?"


def audited(*paths, model="answer"):
    """Return the systems under a gate, and each item's question, references and output."""
    table = read_table(*paths, audited=Named())
    roles = resolve(table, Request("audit", limits_differences=True), models.load(model))
    found = items_in(table, table.rows(), roles)
    return roles.systems, [(item.question, list(item.references), item.b) for item in found]


@pytest.mark.parametrize(
    ("names", "size", "second"),
    [
        ("chat-messages.jsonl", 4, QUIZ),
        ("message-object-output.jsonl", 4, QUIZ),
        ("inspect-log.json", 4, QUIZ),
        (
            "json-encoded-cells.csv",
            4,
            ("Who wrote Germinal?", ["Émile Zola"], "Émile Zola wrote it."),
        ),
        ("deepeval-latest.json", 4, (FRANCE, ["Paris"], "Paris")),
        ("promptfoo-headers.json", 4, (FRANCE, ["Paris"], "Paris")),
        ("lm-eval-aliases.jsonl", 4, (FRANCE, ["Paris", "Other name 1", "Third alias"], "Paris")),
        ("lm-eval-filters.jsonl", 3, ("Ann has 4 boxes of 2 eggs. How many eggs?", ["8"], "8")),
        ("langsmith-test-results.csv", 3, ("Which planet is largest?", ["Jupiter"], "Jupiter")),
        (
            "openai-responses-output.jsonl openai-responses-references.jsonl",
            4,
            (FRANCE, ["Paris"], "Paris"),
        ),
    ],
)
def test_exports_of_one_system(names, size, second):
    systems, found = audited(*(EXPORTS / name for name in names.split()))
    assert (len(systems), len(found), found[1]) == (1, size, second)
    assert all(output for _, _, output in found)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("lm-eval-choices.jsonl", "log-likelihoods"), ("inspect-archive.eval", "inspect log convert")],
)
def test_files_without_readable_texts_are_refused_with_the_reason(name, reason):
    with pytest.raises(InputError, match=reason):
        read_table(EXPORTS / name)


@pytest.mark.parametrize("name", ["app.xlf", "app.xml"])
def test_xliff_is_refused_by_name(tmp_path, name):
    (tmp_path / name).write_text('<?xml version="1.0"?>\n<xliff version="1.2">\n<file/></xliff>')
    with pytest.raises(InputError, match="XLIFF"):
        read_table(tmp_path / name)


def turn(role, content):
    return {"role": role, "content": content}


ASKED, SAID = QUIZ[0], QUIZ[2]
CHAT = [turn("system", "Be brief."), turn("user", "Hi"), turn("assistant", "Hello.")]
CHAT += [turn("user", ASKED), turn("assistant", None), turn("tool", "8"), turn("assistant", SAID)]
PARTS = [{"type": "thinking", "thinking": "Six?"}, {"type": "text", "text": SAID}]
SHAPES = {
    "tool calls": {"messages": CHAT, "reference": "Eight"},
    "parts": {"messages": [turn("user", ASKED), turn("assistant", PARTS)], "expected": "Eight"},
    "a prompt with examples": {"messages": CHAT[:4], "output": SAID, "reference": "Eight"},
    "OpenAI evals": {"input": CHAT[:4], "ideal": "Eight", "completion": SAID},
    "ShareGPT": {
        "conversations": [{"from": "human", "value": ASKED}, {"from": "gpt", "value": SAID}],
        "reference": "Eight",
    },
    "Gemini": {
        "contents": [
            {"role": "user", "parts": [{"text": ASKED}]},
            {"role": "model", "parts": [{"text": "Six?", "thought": True}, {"text": SAID}]},
        ],
        "reference": "Eight",
    },
    "a reference as a message": {
        "question": ASKED,
        "expected_output": turn("assistant", "Eight"),
        "output": turn("assistant", SAID),
    },
    "ragas with many turns": {
        "user_input": [{"type": "human", "content": ASKED}, {"type": "ai", "content": SAID}],
        "reference": "Eight",
    },
    "LangSmith with messages": {
        "inputs": {"messages": [{"type": "human", "content": ASKED}]},
        "outputs": {"messages": [{"type": "human", "content": ASKED}, turn("ai", SAID)]},
        "reference_outputs": {"answer": "Eight"},
    },
    "Inspect with reasoning": {
        "id": 1,
        "epoch": 1,
        "input": CHAT[:4],
        "target": ["Eight"],
        "output": {"choices": [{"message": turn("assistant", PARTS)}]},
    },
    "promptfoo's lines": {
        "promptIdx": 0,
        "vars": {"query": ASKED},
        "response": {"output": SAID},
        "testCase": {
            "assert": [{"type": "equals", "value": "Eight"}, {"type": "not-contains", "value": "6"}]
        },
    },
    "promptfoo's newer table": {
        "Description": "The one about spiders",
        "question": ASKED,
        "expected": "Eight",
        "[openai:mini] Answer: {{question}}": SAID,
        "Status": "PASS",
        "Score": "1.00",
        "Named Scores": "",
        "Grader Reason": "All assertions passed",
    },
    "an Anthropic batch": {
        "custom_id": "a",
        "question": ASKED,
        "reference": "Eight",
        "result": {"type": "succeeded", "message": turn("assistant", PARTS)},
    },
    "a completion as a chat": {
        "prompt": [turn("user", ASKED)],
        "completion": [turn("assistant", SAID)],
        "answer": "Eight",
    },
}


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
@pytest.mark.parametrize("shape", SHAPES)
def test_further_shapes(tmp_path, shape, suffix):
    file = write(tmp_path / f"run.{suffix}", SHAPES[shape], SHAPES[shape])
    if suffix == "csv":
        cells = {k: v if isinstance(v, str) else json.dumps(v) for k, v in SHAPES[shape].items()}
        pd.DataFrame([cells, cells]).to_csv(file, index=False)
    assert audited(file)[1] == [QUIZ, QUIZ]


def test_a_chat_comes_out_as_it_went_in(run, tmp_path):
    file = write(tmp_path / "in.jsonl", SHAPES["tool calls"])
    assert run("score", file, "-o", tmp_path / "out.json")[0] == 0
    assert json.loads((tmp_path / "out.json").read_text())[0]["messages"] == CHAT


@pytest.mark.parametrize(
    ("path", "value"),
    [("-1.n", 3), ("-3.n", 1), ("-4.n", None), ("k=a.n", 2), ("k=c|b.n", 3), ("k=c.n", None)],
)
def test_the_last_item_and_the_item_whose_field_is(path, value):
    assert at([{"k": "a", "n": 1}, {"k": "a", "n": 2}, {"k": "b", "n": 3}], path) == value


def test_a_dotted_path_is_read_and_the_file_comes_out_as_it_was(run, tmp_path):
    nested = {"ref": "It runs.", "run": {"outputs": [{"text": "It does not run."}]}}
    file = write(tmp_path / "in.jsonl", nested, {"ref": "It runs.", "run": {"outputs": []}})
    assert run("score", file, "-b", "run.outputs.0.text", "-o", tmp_path / "out.json")[0] == 0
    first, second = json.loads((tmp_path / "out.json").read_text())
    assert {key: first[key] for key in first if "semsim" not in key} == nested
    assert (first["semsim_differences"], second["semsim_score"]) == ("negation", None)
    assert 'no column "run.text"' in run("score", file, "-b", "run.text")[2]


def test_a_join_loses_no_row(tmp_path):
    old = write(tmp_path / "old.jsonl", *({"id": k, "q": f"q{k}", "out": "a"} for k in (1, 2)))
    new = write(tmp_path / "new.jsonl", *({"id": k, "q": f"q{k}", "out": "b"} for k in (3, 1)))
    table = read_table(old, new, join="id")
    assert table.columns == ["id", "q", "old out", "new out"] and len(table.notes) == 2
    expected = [["1", "q1", "a", "b"], ["2", "q2", "a", ""], ["3", "q3", "", "b"]]
    assert [row.cells for row in table.rows()] == expected
    with pytest.raises(InputError, match='`join="id"`'):
        read_table(old, new)
    with pytest.raises(InputError, match="several rows"):
        read_table(old, old, join="out")


@pytest.mark.parametrize(
    ("name", "question", "ratings"),
    [
        ("query-column", "query", {"bot_a": "bot_a_human", "bot_b": "bot_b_human"}),
        ("pass-fail-judgements", "question", {"bot_a": "bot_a_human", "bot_b": "bot_b_human"}),
        ("named-bots", "Questions", {"GPT-4": "GPT-4 ok", "Claude": "Claude ok"}),
    ],
)
def test_judgements_are_paired_by_name(name, question, ratings):
    table, model = read_table(FIXTURES / "files" / f"{name}.csv"), models.load("answer")
    systems, columns = list(ratings), list(ratings.values())
    for asked in (Request("audit"), Request("audit", gold=columns[::-1], systems=systems)):
        roles = resolve(table, asked, model)
        assert (roles.question, roles.systems, roles.ratings) == (question, systems, ratings)
    one = resolve(table, Request("audit", gold=columns[1:], systems=systems), model)
    assert one.ratings == {systems[1]: columns[1]}
