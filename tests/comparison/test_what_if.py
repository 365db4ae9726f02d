from dataclasses import replace

import pytest

from semsim import models
from semsim.comparison import Comparison, what_if


@pytest.mark.parametrize("name", ["contextual", "semantiklue", "ukp"])
def test_forcing_a_wrong_link_shows_it_and_moves_the_score(name):
    free = Comparison.of("The dog ate bread.", "The dog ate a loaf.", models.load(name))
    forced = Comparison(free.model, replace(free.pair, constraints={(1, 4): True}))
    assert (1, 4) in [link[:2] for link in forced.alignment().links]
    assert "dog – dog" in what_if.moved(free, forced).lost_links
    change = forced.explanation.score - free.explanation.score
    assert change < -0.1 if name == "contextual" else abs(change) > 0.05  # only it is monotone
