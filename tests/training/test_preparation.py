import random
import re
from collections import Counter

import pytest

from corpora.datasets import DATA, ROOT
from semsim.networks.reader_input import Token
from training import rebuild
from training.claims.word_search import evidence_for
from training.fingerprints import code_files
from training.reader.catalogue import SOURCES, Entry
from training.reader.example import Example
from training.reader.mixing import mixed
from training.reader.plain import UNKNOWN, packed, unpacked
from training.reader.preparation import prepare_source
from training.reader.recipes import RECIPES, Schedule, Stage
from training.reader.variants import variants
from training.workspace import Workspace


def test_the_recipes_use_every_source_and_no_other():
    stages = [stage for recipe in RECIPES.values() for stage in recipe.stages]
    assert {name for stage in stages for name in stage.sources} == set(SOURCES)


def test_every_source_names_files_that_exist(benchmark_data):
    patterns = {pattern for entry in SOURCES.values() for pattern in entry.data}
    assert [path for path in patterns if not any(path.parent.glob(path.name))] == []


def test_the_sources_that_the_project_holds_exist_without_the_data_folder():
    patterns = {path for entry in SOURCES.values() for path in entry.data}
    in_project = [path for path in patterns if not path.is_relative_to(DATA)]
    assert in_project
    assert [path for path in in_project if not any(path.parent.glob(path.name))] == []


def test_the_docs_name_every_source():
    named = re.findall(r"`([\w-]+)`", (ROOT / "docs" / "architecture.md").read_text("utf-8"))
    assert set(SOURCES) - set(named) == set()


def test_a_source_is_prepared_again_only_when_its_data_changes(tmp_path):
    calls = []

    def source(rng):
        calls.append(rng)
        return (Example.same(path.read_text(), "Yes.") for path in sorted(tmp_path.glob("*.txt")))

    def prepared():
        workspace = Workspace(tmp_path / "workspace")
        prepare_source("mine", Entry(source, [tmp_path / "*.txt"]), workspace)
        return [example.a.text for example in workspace.examples("mine")]

    (tmp_path / "a.txt").write_text("One")
    assert prepared() == prepared() == ["One"] and len(calls) == 1
    (tmp_path / "a.txt").write_text("Two")
    assert prepared() == ["Two"]
    (tmp_path / "b.txt").write_text("Three")
    assert prepared() == ["Two", "Three"]


def test_the_code_of_a_source_includes_what_it_imports_indirectly():
    files = code_files("training.claims.written")
    assert ROOT / "semsim" / "pipeline" / "alignment" / "sources.py" in files
    assert ROOT / "training" / "reader" / "recipes.py" not in files


def test_missing_examples_name_the_remedy(tmp_path):
    with pytest.raises(SystemExit, match="preparation"):
        Workspace(tmp_path).examples("stsb")


def test_packed_tokens_keep_their_number_and_their_spacing():
    tokens = [Token("It"), Token("'s", True), Token("New\u00a0York"), Token(" ")]
    assert unpacked(packed(tokens)) == [*tokens[:2], Token("New_York"), Token("_")]


def test_a_mixture_reads_a_source_as_often_as_it_says(examples):
    stage = Stage({"few": 2.4}, Schedule(1, 100, 0, 0))
    counts = Counter(example.a.text for example in mixed(stage, {"few": examples}))
    assert sorted(counts.values()) == [2, 2, 2, 3, 3]


def test_variants_are_edited_and_have_no_labels(examples):
    made = list(variants(examples, 100, random.Random(0)))
    originals = {(example.a.text, example.b.text) for example in examples}
    assert len({(example.a.text, example.b.text) for example in made} - originals) > 10
    for example in made:
        assert example.differs == UNKNOWN and example.word_links is None
        assert example.b.changed.tolist() == [UNKNOWN] * len(unpacked(example.b.text))


def test_evidence_covers_the_claim_within_the_limit():
    source = "Ada was born in London. The weather was mild. She wrote programs. Nobody came."
    evidence = evidence_for("Ada, born in London, wrote programs.", source, 10)
    assert evidence == "Ada was born in London. She wrote programs."


def test_rebuild_refuses_an_unknown_name_before_it_builds_anything(monkeypatch, capsys):
    monkeypatch.setitem(rebuild.BUILDERS, "wordnet", pytest.fail)
    with pytest.raises(SystemExit):
        rebuild.main(["wordnet", "replys"])
    assert re.search(r'no step "replys".* replies,', capsys.readouterr().err)


def test_rebuild_has_a_step_for_every_command_in_the_docs():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    commands = re.findall(r"training\.rebuild((?: [a-z][\w-]*)+)", text)
    assert set(" ".join(commands).split()) <= set(rebuild.BUILDERS)
