"""Links that are given, as lines and as a grid."""

from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.core.link import ONE_TO_MANY, Link
from semsim.errors import InputError
from semsim.render.picture import forms, grid_forms, whole_picture
from semsim.render.scene import Scene, View
from semsim.render.shapes import paint
from semsim.render.statuses import against_gold, annotated, overlaid
from tests.samples import parse

A, B = ["she", "wo", "n't", "come", "<b>"], ["elle", "ne", "viendra", "pas", "&"]
links = st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)))
quick = settings(max_examples=25, derandomize=True, deadline=None)


def drawn(picture, role):
    """Return the classes of the links of one role, by their positions."""
    groups = ElementTree.fromstring(paint(picture, "")).findall(".//*[@data-a]")
    return {
        (int(group.get("data-a")), int(group.get("data-b"))): set(group.get("class").split()[1:])
        for group in groups
        if group.get("class").startswith(role)
    }


@quick
@given(links, links, links)
def test_lines_and_grid_show_the_sets_that_define_the_error_rate(found, sure, possible):
    scene = Scene.given(A, B, against_gold(found, sure, possible))
    expected = {
        "right": found & (sure | possible),
        "extra": found - sure - possible,
        "missed": sure - found,
        "missed-possible": possible - sure - found,
    }
    by_link = {link: {name} for name, members in expected.items() for link in members}
    assert drawn(next(forms(scene, scene.whole)), "link") == by_link
    assert drawn(next(grid_forms(scene, scene.whole)), "cell") == by_link


@quick
@given(links, links, st.none() | links, links)
def test_two_aligners_are_told_apart_without_colour(first, second, sure, possible):
    statuses = overlaid(first, second, ("<one>", "two"), sure, possible)
    for owner, members in (
        ("both", first & second),
        ("first", first - second),
        ("second", second - first),
    ):
        assert {link for link, status in statuses.items() if owner in status.name} == members
    used = set(statuses.values())
    assert len({(status.line, status.mark) for status in used}) == len(used)
    picture = whole_picture(Scene.given(A, B, statuses))
    legend = ElementTree.fromstring(paint(picture, "")).find("*[@class='legend']")
    assert {status.meaning for status in used} <= set(legend.itertext())


def test_marks_of_crossing_links_lie_apart():
    crossing = annotated([], [(position, 4 - position) for position in range(5)])
    band, _ = whole_picture(Scene.given(A, B, crossing))
    assert len(band.cells) == 5
    assert min(dist(one.centre, other.centre) for one, other in combinations(band.cells, 2)) >= 15


def test_a_parsed_text_keeps_its_arcs_and_every_word_and_the_other_says_why_it_has_none():
    text = parse("She won't come to the old town by the river before the end of the long winter.")
    scene = Scene.given(text, B, annotated([(1, 2), (2, 1)]))
    for band, legend in forms(scene, scene.whole):
        assert len(band.boxes) == len(text.words) + len(B)
        assert band.arrows
        assert "no parse of B" in " ".join(caption.text for caption in legend.captions)


@pytest.mark.parametrize(("a", "b"), [([], []), (A, []), ([], B)])
def test_a_blank_line_can_be_drawn(a, b):
    scene = Scene.given(a, b, {})
    for picture in [*forms(scene, scene.whole), *grid_forms(scene, scene.whole)]:
        words = ElementTree.fromstring(paint(picture, "")).findall(".//*[@data-word]")
        assert ["".join(word.itertext()) for word in words] == a + b


def test_a_link_outside_the_texts_is_refused():
    with pytest.raises(InputError, match="5-0 lies outside"):
        Scene.given(A, B, annotated([(5, 0)]))


def test_a_cell_lies_at_its_words_and_grows_with_its_weight():
    weighted = [Link(0, 1, 1), Link(1, 0, 0.6), Link(1, 2, 0.3, ONE_TO_MANY)]
    scene = Scene(parse("Dogs bark"), parse("Loud dogs here"), weighted)
    grid, _ = next(grid_forms(scene, scene.whole))
    at = {heading.words[0]: heading.at for heading in grid.headings}
    assert [cell.centre for cell in grid.cells] == [
        (at[f"b{link.b}"][0], at[f"a{link.a}"][1]) for link in weighted
    ]
    assert grid.cells[0].size > grid.cells[1].size > grid.cells[2].size
    assert len(next(grid_forms(scene, scene.whole, View(min_weight=0.5)))[0].cells) == 2


def test_a_grid_of_sixty_words_fits_a_laptop():
    scene = Scene.given(["government"] * 60, ["gouvernement"] * 60, {})
    assert list(grid_forms(scene, scene.whole))[-1][0].width <= 1280
