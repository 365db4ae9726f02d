import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semsim
from semsim.errors import SemsimWarning
from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.batch import BatchItem, Cache, Scored, Work, offsets
from semsim.workflows.batch.work import Profile
from semsim.workflows.tables.table import TextList
from tests.samples import graded_pairs, write_tsv


def entries(numbers):
    return {b"%016d" % n: Scored(n / 7, kinds=["number"], features=[0.1, n]) for n in numbers}


def keep(cache, results):
    cache.keep(results, dict.fromkeys(results, BatchItem("a", "b")))


def find(cache, keys):
    return cache.find(dict.fromkeys(keys, BatchItem("a", "b")))


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "results.sqlite")


@pytest.fixture
def cached_home(home, monkeypatch):
    monkeypatch.delenv("SEMSIM_CACHE_MB")
    return home


def test_all_that_can_change_a_result_changes_its_key():
    model, item = models.load(), BatchItem("a b", "c")
    works = [Work(model), Work(model, "align"), Work(model, measures=("jaro",))]
    works += [Work(model, differences=False), Work(replace(model, digest="retrained"))]
    items = [
        BatchItem("a", "b c"),
        BatchItem("c", "a b"),
        BatchItem(["a", "b"], "c"),
        BatchItem("a b", "c", "ragged"),
    ]
    works += [Work(model, details=True)]
    items += [
        BatchItem("a b", "c", question="Why?"),
        BatchItem(TextList.of("ab"), "c"),
        BatchItem('["a", "b"]', "c"),
    ]
    keys = [work.key(item) for work in works] + [works[0].key(other) for other in items]
    assert len(set(keys)) == len(keys) and Work(model).key(item) == keys[0]


def test_it_keeps_to_its_size_and_drops_the_oldest(cache):
    small = Cache(cache.path, 100_000)
    for first in range(0, 5000, 100):
        keep(small, entries(range(first, first + 100)))
        assert cache.path.stat().st_size <= 100_000
    assert find(small, list(entries([0, 4500, 4999]))) == entries([4500, 4999])


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[:6000],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
    ],
)
def test_damage_is_never_an_answer_and_mends_itself(cache, damage):
    results = entries(range(300))
    keep(cache, results)
    cache.path.write_bytes(damage(cache.path.read_bytes()))
    assert find(cache, list(results)) == {}
    keep(cache, results)
    assert find(cache, list(results)) == results


def test_two_processes_at_once_lose_nothing(cache):
    script = (
        "import sys, pathlib; from semsim.workflows.batch import BatchItem, Cache, Scored\n"
        "for n in range(int(sys.argv[2]), 200, 2):\n"
        "    key, cache = b'%d' % n, Cache(pathlib.Path(sys.argv[1]))\n"
        "    cache.keep({key: Scored(n)}, {key: BatchItem('a', 'b')})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, cache.path, k]) for k in "01"]
    assert [writer.wait() for writer in writers] == [0, 0]
    expected = {b"%d" % n: Scored(n) for n in range(200)}
    assert find(cache, list(expected)) == expected


def test_a_full_disk_is_an_error_that_loses_nothing(cache):
    resource = pytest.importorskip("resource")
    keep(cache, entries(range(100)))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (cache.path.stat().st_size + 4096, before[1]))
    try:
        with pytest.raises(semsim.SemsimError, match="disk is full"):
            keep(cache, entries(range(100, 2000)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert find(cache, list(entries(range(200)))) == entries(range(100))


def test_a_cache_that_cannot_be_made_is_done_without(cached_home):
    (cached_home / "cache").write_text("in the way")
    with pytest.warns(SemsimWarning, match="without the cache"):
        assert semsim.score([("A dog.", "A dog.")]).semsim_score[0] == 5


def test_scoring_again_loads_no_heavy_library_and_the_cache_holds_no_text(cached_home, run):
    file = write_tsv(cached_home / "pairs.tsv", graded_pairs(20))
    first = run("score", file)[1]
    script = (
        "import sys, semsim.cli as c; c.main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    )
    again = subprocess.run([sys.executable, "-c", script, "score", file], capture_output=True)
    assert again.stdout.decode() == first
    heavy = {"spacy", "onnxruntime", "pandas", "scipy.optimize", "scipy.sparse", "networkx"}
    assert not heavy & set(again.stderr.decode().split())
    assert "farmer" in run("score", file, "--details")[1]
    assert b"farmer" not in (cached_home / "cache" / "results.sqlite").read_bytes()


def test_a_changed_entry_is_no_answer(cache):
    keep(cache, entries([1]))
    with closing(sqlite3.connect(cache.path)) as db, db:
        (content,) = db.execute("SELECT content FROM results").fetchone()
        db.execute("UPDATE results SET content = ?", [content[::-1]])
    assert find(cache, list(entries([1]))) == {}


@pytest.mark.parametrize("layout", [0, 1])
def test_the_entries_of_an_earlier_release_are_wiped(cache, layout):
    with closing(sqlite3.connect(cache.path)) as db, db:
        db.execute("CREATE TABLE results (name BLOB UNIQUE, sealed BLOB, checksum INTEGER)")
        db.execute(f"PRAGMA user_version = {layout}")
        db.executemany("INSERT INTO results VALUES (?, 'a secret', 0)", [[k] for k in range(900)])
    assert find(cache, [b"key"]) == {} and b"secret" not in cache.path.read_bytes()


@pytest.mark.parametrize("model", ["reader", "support", "answer"])
def test_no_word_or_lemma_of_a_text_is_kept_and_the_results_are_the_same(cache, model):
    items = [
        BatchItem("Okonkwo bought 4817 mice in Zürich.", "Okonkwo sold 9264 geese in Zürich."),
        BatchItem("**Ibuprofen** thins blood.", "Ibuprofen doesn't thin “Warfarin” tablets."),
        BatchItem(TextList.of(["Marguerite", "Duras"]), "Colette", question="Who wrote Moderato?"),
        BatchItem("Visit https://intranet.example/payroll", "Visit https://intranet.example/wages"),
        BatchItem("Gwendolyn swam.", "", "Gwendolyn lacks quotes."),
    ]
    work = Work(models.load(model), "profile", details=True)
    fresh = list(batch.run(work, items, batch.Execution(1, caches=[cache])))
    assert any("9264" in difference["text"] for difference in fresh[0].details)
    assert cache.find({work.key(item): item for item in items}) == {
        work.key(item): result for item, result in zip(items, fresh, strict=True)
    }
    typed = " ".join(text for item in items for text in item).lower()
    lemmas = {"mouse", "goose", "sell", "buy"}
    assert lemmas <= {*fresh[0].profile.words[0], *fresh[0].profile.words[1]}
    stored = cache.path.read_bytes().lower()
    for word in {*re.findall(r"[^\W\d]{4,}", typed), *lemmas, '"4817', '"9264'}:
        assert word.encode() not in stored and json.dumps(word)[1:-1].encode() not in stored


@given(st.text(), st.text(), st.text(), st.data())
def test_any_string_comes_back_and_a_quotation_leaves_no_character_of_the_texts(a, b, said, data):
    item, quoted = BatchItem(a, b), a[data.draw(st.integers(0, len(a))) :]
    profile = Profile([1, 2], 0.5, [], [], [[quoted.lower()], [said]], [], [], [])
    result = Scored(1.0, said, details=[{"text": f"{said} “{quoted}”"}], profile=profile)
    content = offsets.to_json(result, item)
    assert offsets.from_json(content, item) == result
    for (word,) in json.loads(content)["profile"]["words"]:
        assert not {piece for piece in word["@"] if isinstance(piece, str)} & set(a + b)
