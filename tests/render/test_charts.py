from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import charts


def test_the_heat_map_keeps_repeated_words_and_markup():
    made = Comparison.of("the < cat and the dog", "the <b> 1", models.load("semantiklue"))
    layout = charts.heat_map(made.pair.a, made.pair.b, made.alignment()).layout
    assert layout.yaxis.ticktext == ("the", "&lt;", "cat", "the", "dog")
    assert "&lt;" in layout.xaxis.ticktext
