import numpy as np

from semsim.workflows.evaluation.slices import find_slices
from semsim.workflows.evaluation.systems import ScoreSystem


def test_the_planted_weakness_is_found_and_no_other(evaluation):
    found = evaluation.to_dict()
    assert [(s["name"], s["n"]) for s in found["slices"]["weak"]] == [("topic = legal", 30)]
    assert found["slices"]["steady"] == []
    assert found["comparisons"][0]["difference_ci"][1] < 0
    assert evaluation.conclusion.startswith("steady is better than weak")


def test_pure_noise_yields_no_slices():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(60):
        gold = rng.uniform(0, 5, 300)
        system = ScoreSystem("noisy", 20 * (gold + rng.standard_t(3, 300)), gold)
        candidates = {
            str(k): rng.choice(300, rng.integers(5, 100), replace=False) for k in range(200)
        }
        candidates["extreme gold"] = np.flatnonzero(abs(gold - 2.5) > 2)
        alarms += bool(find_slices(system.loss, candidates))
    assert alarms <= 2
