"""Other tools' files, dotted paths, joins, and the names that people give their columns."""

import json

import pytest

from semsim import models
from semsim.batch import items_in
from semsim.errors import InputError
from semsim.tables import Request, read_table, resolve
from tests.samples import FIXTURES

EXPORTS = FIXTURES / "exports"
BATCH = "openai-batch-output.jsonl", "openai-batch-references.jsonl"


def items(model, job, *names):
    table = read_table(*(EXPORTS / name for name in names))
    roles = resolve(table, Request(job), models.load(model))
    return {item.question: item for item in items_in(table, table.rows(), roles)}


@pytest.mark.parametrize("job", ["score", "audit"])
@pytest.mark.parametrize(
    "names",
    [BATCH, BATCH[::-1]] + [(path.name,) for path in sorted(EXPORTS.glob("[dlps]*"))],
    ids=str,
)
def test_each_tools_question_reference_and_output(names, job):
    found = items("answer", job, *names)
    item = found["What does a permit cost?"]
    assert len(found) == 4
    assert (item.references, item.b, item.fault) == (["40 euros"], "A permit costs 75 euros.", "")


@pytest.mark.parametrize("name", [path.name for path in sorted(EXPORTS.glob("deepeval*"))])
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
