import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import semsim
from semsim.core.link import Link
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import phrasing
from semsim.render.picture import draw_scene, forms
from semsim.render.scene import Scene, View
from semsim.render.typography import text_width
from semsim.ui.examples import EXAMPLES
from tests.samples import parse

SVG = "{http://www.w3.org/2000/svg}"


def comparison(a, b):
    return Comparison.of(a, b, models.load("semantiklue"))


def drawn(a, b, view=View()):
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


@pytest.fixture(scope="module")
def long_scene():
    return Scene.of(Comparison.of(*EXAMPLES["Two long sentences"][:2], models.load("reader")))


def test_phrases_are_what_a_reader_would_bracket(long_scene):
    text = long_scene.a
    groups = phrasing.phrases(text, long_scene.whole.a)
    assert [position for group in groups for position in group] == long_scene.whole.a
    quoted = {text.quote(group[0], group[-1]) for group in groups}
    assert {"of heavy rain,", "through the old town", "until further notice."} <= quoted


def test_solid_links_between_phrases_are_a_maximum_weight_matching(long_scene):
    a, b = (phrasing.phrases(text, range(len(text.words))) for text in (long_scene.a, long_scene.b))
    links, graph = phrasing.links_between(long_scene, a, b), nx.Graph()
    words_a, words_b = ({group[0]: group for group in groups} for groups in (a, b))
    for link in links:
        word_links = [
            word_link
            for word_link in long_scene.links
            if word_link.a in words_a[link.a] and word_link.b in words_b[link.b]
        ]
        weights = [
            word_link.weight
            for word_link in word_links
            if not long_scene.a.words[word_link.a].is_punctuation
        ]
        assert link.weight == pytest.approx(np.mean(weights))
        graph.add_edge(f"a{link.a}", f"b{link.b}", weight=sum(weights))
    solid = [(f"a{link.a}", f"b{link.b}") for link in links if link.kind == "one-to-one"]
    assert nx.is_matching(graph, set(solid))
    total = sum(graph.edges[edge]["weight"] for edge in solid)
    best = sum(graph.edges[edge]["weight"] for edge in nx.max_weight_matching(graph))
    assert total == pytest.approx(best)


def test_a_phrase_is_linked_where_its_only_link_is_to_a_pronoun():
    a, b = parse("Those who took it recovered"), parse("People given it recovered")
    links = [Link(0, 0, 0.8, "one-to-one"), Link(2, 1, 0.9, "one-to-one")]
    found = phrasing.links_between(Scene(a, b, links), [[0, 1, 2], [3, 4]], [[0], [1], [2, 3]])
    assert sorted(link[:2] for link in found) == [(0, 0), (0, 1)]


def test_every_word_opens_a_short_clause_that_has_it(long_scene):
    for side in "ab":
        for position in getattr(long_scene.whole, side):
            clause = phrasing.clause(long_scene, long_scene.whole, f"{side}{position}")
            assert position in getattr(clause, side)
            assert max(len(clause.a), len(clause.b)) <= 14
    for name in ("", "a999", "b-1", "x"):
        assert phrasing.clause(long_scene, long_scene.whole, name) is None


@pytest.mark.parametrize(
    "pair",
    [
        ("Hi", "Hello"),
        EXAMPLES["Two long sentences"][:2],
        ("pneumonoultramicroscopicsilicovolcanoconiosis is a state-of-the-art word", "x" * 300),
        ("! " * 50, "a, " * 25),
    ],
    ids=["short", "long", "long words", "no sentence"],
)
def test_in_every_form_the_boxes_lie_apart_and_inside_and_hold_their_text(pair):
    scene = Scene.of(comparison(*pair))
    pictures = list(forms(scene, scene.passages[0]))
    assert pictures[-1][0].width <= 420
    for band, _ in pictures:
        areas = [
            (np.array(box.centre), np.array([box.width, box.height]) / 2) for box in band.boxes
        ]
        for number, (centre, half) in enumerate(areas):
            assert (centre >= half).all()
            assert (centre + half <= (band.width, band.height)).all()
            assert not any((abs(centre - c) < half + h).all() for c, h in areas[:number])
        for box in band.boxes:
            assert max(text_width(line, 17) for line in box.lines) <= box.width


def test_the_legend_says_what_a_links_width_is():
    a, b = "A man sits.", "Someone rests."
    learned = draw_scene(Scene.of(Comparison.of(a, b, models.load("reader"))))
    assert "wider is more likely" in learned
    assert "similar" not in learned
    assert "wider is more similar" in draw_scene(Scene.of(comparison(a, b)))


def test_tikz_has_every_label_link_and_change_mark_that_svg_has():
    result = semsim.compare(*EXAMPLES["Almost a paraphrase"][:2])
    svg, tex = ElementTree.fromstring(result.to_svg()), result.to_tikz()
    labels = [text.text or "" for text in svg.iter(f"{SVG}text")]
    assert {"part of a change", "one-to-many link", "prep_in"} <= set(labels)
    assert any(re.fullmatch(r"0\.\d\d", label) for label in labels)
    in_tex = re.findall(r"^\\node\[.*\) \{(.*)\};$", tex, re.MULTILINE)
    assert sorted(label.replace("-{}", "-").replace("\\_", "_") for label in in_tex) == sorted(
        labels
    )
    frames = [box for box in svg.iter(f"{SVG}rect") if box.get("stroke") == "#d9730d"]
    assert tex.count(", changed]") == len(frames) > 2
    assert tex.count("extra, dashed") == result.to_svg().count('stroke-dasharray="7 5"')


def test_a_stump_stays_with_its_contraction():
    drawn = semsim.compare("She won't come.", "She will come.").to_svg()
    assert ">won&#x27;t<" in drawn and ">wo<" not in drawn
