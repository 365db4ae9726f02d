from semsim import models
from semsim.batch import Cache, Execution, Task, Work, run


def test_a_profile_comes_back_from_the_cache(tmp_path):
    work, task = Work(models.load(), "profile"), Task("Anna does not swim.", "Anna swims.")
    cache = Cache(tmp_path / "results.sqlite")
    (result,) = run(work, [task], Execution(jobs=1, caches=[cache]))
    assert (result.profile.negated, result.profile.dropped) == (["a"], ["not"])
    assert result.profile.traits == ["a negation", "a name"]
    assert cache.find([work.key(task)]) == {work.key(task): result}
