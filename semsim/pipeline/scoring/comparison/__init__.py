"""One model's judgement of one pair, as the library, the command line and the pages show it.

Two texts and a model go in. A `Comparison` comes out, with the score, the differences and their
costs, and the sentences that tell them. Read `comparison.py` first. `breakdown.py` groups the
contributions, and `what_if.py` compares the texts again with links forced or forbidden.
"""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.pipeline.scoring.comparison.breakdown import breakdown, total
from semsim.pipeline.scoring.comparison.comparison import Comparison
