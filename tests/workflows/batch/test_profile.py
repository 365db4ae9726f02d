from semsim.pipeline.scoring import models
from semsim.workflows.batch import BatchItem, Cache, Execution, Work, run


def test_a_profile_comes_back_from_the_cache(tmp_path):
    work, item = Work(models.load(), "profile"), BatchItem("Anna does not swim.", "Anna swims.")
    cache = Cache(tmp_path / "results.sqlite")
    (result,) = run(work, [item], Execution(jobs=1, caches=[cache]))
    assert (result.profile.negated, result.profile.dropped) == (["a"], ["not"])
    assert result.profile.traits == ["a negation", "a name"]
    assert cache.find({work.key(item): item}) == {work.key(item): result}
