import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

import semsim
from semsim import models
from semsim.batch import BatchItem, Cache, Scored, Work
from semsim.errors import SemsimWarning
from semsim.tables.table import TextList
from tests.samples import graded_pairs, write_tsv


def entries(numbers):
    return {b"%016d" % n: Scored(n / 7, kinds=["number"], features=[0.1, n]) for n in numbers}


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
        small.keep(entries(range(first, first + 100)))
        assert cache.path.stat().st_size <= 100_000
    assert small.find(list(entries([0, 4500, 4999]))) == entries([4500, 4999])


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
    cache.keep(results)
    cache.path.write_bytes(damage(cache.path.read_bytes()))
    assert cache.find(list(results)) == {}
    cache.keep(results)
    assert cache.find(list(results)) == results


def test_two_processes_at_once_lose_nothing(cache):
    script = (
        "import sys, pathlib; from semsim.batch import Cache, Scored\n"
        "for n in range(int(sys.argv[2]), 200, 2):\n"
        "    Cache(pathlib.Path(sys.argv[1])).keep({b'%d' % n: Scored(n)})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, cache.path, k]) for k in "01"]
    assert [writer.wait() for writer in writers] == [0, 0]
    expected = {b"%d" % n: Scored(n) for n in range(200)}
    assert cache.find(list(expected)) == expected


def test_a_full_disk_is_an_error_that_loses_nothing(cache):
    resource = pytest.importorskip("resource")
    cache.keep(entries(range(100)))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (cache.path.stat().st_size + 4096, before[1]))
    try:
        with pytest.raises(semsim.SemsimError, match="disk is full"):
            cache.keep(entries(range(100, 2000)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert cache.find(list(entries(range(200)))) == entries(range(100))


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
    cache.keep(entries([1]))
    with closing(sqlite3.connect(cache.path)) as db, db:
        (sealed,) = db.execute("SELECT sealed FROM results").fetchone()
        db.execute("UPDATE results SET sealed = ?", [sealed[::-1]])
    assert cache.find(list(entries([1]))) == {}


def test_a_readable_cache_is_wiped(cache):
    with closing(sqlite3.connect(cache.path)) as db, db:
        db.execute("CREATE TABLE results (key BLOB UNIQUE, json BLOB, checksum INTEGER)")
        db.executemany("INSERT INTO results VALUES (?, 'a secret', 0)", [[k] for k in range(900)])
    assert cache.find([b"key"]) == {} and b"secret" not in cache.path.read_bytes()
