import pandas as pd

import semsim

TEXTS = pd.DataFrame(
    [
        (f"The {x} is not open.", f"The {x} isn't open.", f"The <b>{x} is open.")
        for x in ("shop", "bank", "gate")
    ],
    columns=["reference", "careful", "careless"],
)


def test_generated_text():
    evaluation = semsim.evaluate(TEXTS)
    assert evaluation.findings[0] == "careless drops a negation in 3 pairs, careful in 0."
    assert evaluation.to_dict()["words"]["careless"]["dropped"]["not"] == 3
    assert "The &lt;b&gt;bank" in evaluation.to_html() and "<b>bank" not in evaluation.to_html()
