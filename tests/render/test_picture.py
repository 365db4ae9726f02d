from xml.etree import ElementTree

import pytest

from semsim import models
from semsim.comparison import Comparison
from semsim.render.picture import View, draw_scene
from semsim.render.scene import Scene

SVG = "{http://www.w3.org/2000/svg}"


def comparison(a, b):
    return Comparison.of(a, b, models.load("semantiklue"))


def drawn(a, b, view=View()):  # noqa: B008
    made = comparison(a, b)
    return ElementTree.fromstring(draw_scene(Scene.of(made), view))


def classes(svg):
    return {group.get("class") for group in svg.iter(f"{SVG}g")}


@pytest.mark.parametrize(
    "text", ["if a < b & c > d", "<b>x</b>", "$x$ *a* :red[x] [a](b) a -> b", "😀 שלום", '"&amp;"']
)
def test_words_are_drawn_as_typed(text):
    words = [g for g in drawn(text, "x").iter(f"{SVG}g") if g.get("data-word", "").startswith("a")]
    assert "".join(word.find(f"{SVG}text").text for word in words) == text.replace(" ", "")


def test_control_characters_do_not_break_the_xml():
    assert "a\ufffdb" in "".join(drawn("a\x01b", "x").itertext())


def test_the_view_hides_what_it_says():
    a, b = "A young man sits on a bench.", "Someone rests."
    everything = {"link one-to-one", "link one-to-many", "arc", "word plain collapsed"}
    assert everything <= classes(drawn(a, b))
    assert everything - classes(drawn(a, b, View(arcs=False))) == {"arc"}
    assert everything - classes(drawn(a, b, View(dashed=False))) == {"link one-to-many"}
    hidden = everything - classes(drawn(a, b, View(min_weight=0.99)))
    assert hidden == {"link one-to-one", "link one-to-many"}
    assert "word linked" not in classes(drawn(a, b, View(min_weight=0.99)))
