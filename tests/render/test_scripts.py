"""Right-to-left texts and wide characters."""

import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.core.text import Dependency
from semsim.render.direction import Writing, isolate_quotations
from semsim.render.excerpts import ExcerptSegment
from semsim.render.html import macros
from semsim.render.latex_text import setup, typeset_text
from semsim.render.picture import draw_scene, forms, grid_forms, whole_picture
from semsim.render.prose import reading_view
from semsim.render.scene import Scene
from semsim.render.statuses import annotated
from semsim.render.tikz import tikz
from semsim.render.typography import graphemes, shorten, text_width, wrap

ARABIC = "Google افتتحت 5 مكاتب في New York أمس ."
ENGLISH = "Google opened 5 offices in New York yesterday ."
FAMILY = "👨‍👩‍👧‍👦"


def scene_of(a, b, languages=("", "")):
    links = [(position, position) for position in range(min(len(a.split()), len(b.split())))]
    return Scene.given(a.split(), b.split(), annotated(links), languages)


def from_the_left(drawing, side):
    boxes = [box for box in drawing.boxes if box.words[0].startswith(side)]
    return [box.lines[0] for box in sorted(boxes, key=lambda box: box.centre[0])]


@pytest.mark.parametrize(
    ("text", "language", "direction"),
    [
        (ARABIC, "", "rtl"),
        ("Microsoft Windows Server הושק", "he", "rtl"),
        ("שלום means peace in Hebrew", "en", "ltr"),
        ("salaam", "ar", "ltr"),
        ("שלום", "no such code", "rtl"),
        ("12 + 3", "", "ltr"),
    ],
)
def test_a_texts_direction_is_not_that_of_its_first_letter(text, language, direction):
    assert Writing.of(text, language).direction == direction


def test_arabic_runs_leftwards_and_a_name_in_it_rightwards():
    scene = scene_of(ENGLISH, ARABIC, ("en", "ar"))
    band, legend = whole_picture(scene)
    assert from_the_left(band, "a") == ENGLISH.split()
    expected = [".", "أمس", "New", "York", "في", "مكاتب", "5", "افتتحت", "Google"]
    assert from_the_left(band, "b") == expected
    assert "B runs from right to left." in legend.captions[-1].text
    columns = [word for word in next(grid_forms(scene, scene.whole))[0].headings if word.is_column]
    assert [word.text for word in sorted(columns, key=lambda word: word.at)] == expected
    written = {
        text.text: (text.get("lang"), text.get("direction"))
        for text in ElementTree.fromstring(draw_scene(scene)).findall(".//*[@data-side='b']/*")
    }
    assert written["مكاتب"] == written["."] == ("ar", "rtl")
    assert written["York"] == written["5"] == ("ar", None)


def test_links_between_opposite_directions_have_lanes_of_their_own():
    band, _ = whole_picture(scene_of(ENGLISH, ARABIC))
    assert len({round(curve.points[1][1]) for curve in band.curves}) == len(band.curves)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["בית", "New", "15", ",", "مكتبة"]), min_size=2, max_size=9))
def test_arcs_and_links_end_at_their_boxes_in_any_mix_of_directions(words):
    scene = scene_of(" ".join(words), "one two three")
    arcs = tuple(Dependency(position // 2, position, "nmod") for position in range(1, len(words)))
    band, _ = whole_picture(replace(scene, a=replace(scene.a, dependencies=arcs)))
    boxes = {box.words[0]: box for box in band.boxes}
    assert len(band.arrows) == len(arcs)
    for line in [*band.arrows, *band.curves]:
        for name, (x, _) in zip(line.ends, (line.points[0], line.points[-1]), strict=True):
            assert abs(x - boxes[name].centre[0]) < boxes[name].width / 2


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"图书馆の。", "ที่", "की", FAMILY, "🇫🇷"]), min_size=1, max_size=20))
def test_wrapping_adds_no_space_or_hyphen_and_splits_no_letter(letters):
    lines = wrap("".join(letters), 17, 70)
    assert [letter for line in lines for letter in graphemes(line)] == letters
    assert max(text_width(line, 17) for line in lines) <= 70


def test_a_number_among_chinese_stays_whole_and_so_does_an_emoji():
    assert wrap("但是直到2006年", 17, 100) == ["但是直到", "2006年"]
    assert shorten(FAMILY * 3, 10) == FAMILY + "…"


def test_the_reading_view_and_the_report_give_direction_and_language():
    view = reading_view(scene_of(ENGLISH, ARABIC, ("en", "ar")))
    assert re.findall(r'dir="(\w+)" lang="(\w+)"', view) == [("ltr", "en"), ("rtl", "ar")]
    cell = macros("analyse").reference(iter([ExcerptSegment(ARABIC)]), "", "")
    assert f'dir="rtl">{ARABIC}' in cell
    assert isolate_quotations("“5 שקל” became “6 kg”") == "“\u20675 שקל\u2069” became “6 kg”"


@pytest.mark.parametrize(
    ("text", "language", "first_line"),
    [
        ("Łódź şi Ștefan – 5 €", "", "pdflatex."),
        ("Привет", "", "lualatex. It needs these fonts: Noto Sans."),
        (ARABIC, "ar", "lualatex. It needs these fonts: Noto Sans, Noto Sans Arabic."),
        ("東京", "ja", "lualatex. It needs these fonts: Noto Sans, Noto Sans CJK JP."),
        ("北京", "zh", "lualatex. It needs these fonts: Noto Sans, Noto Sans CJK SC."),
    ],
)
def test_tikz_names_its_engine_and_fonts(text, language, first_line):
    document = tikz(whole_picture(scene_of(text, "x", (language, ""))))
    assert document.splitlines()[0] == f"% Compile with {first_line}"


def test_tikz_keeps_a_number_in_a_hebrew_word_in_its_order():
    typeset = typeset_text("ב3,500", Writing("he", is_right_to_left=True))
    assert typeset == r"\hbox dir TRT{{\fontHebrew ב}{\textdir TLT 3,500}}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_whatever_names_pdflatex_compiles_with_it(tmp_path):
    def names_pdflatex(character):
        return setup([(character, Writing())])[0].endswith("pdflatex.")

    printable = filter(str.isprintable, map(chr, range(0x21, 0x2200)))
    letters = "".join(filter(names_pdflatex, printable))
    scene = scene_of(" ".join(re.findall(".{1,10}", letters)), "a b")
    picture = [list(forms(scene, scene.whole))[-1][0], *next(grid_forms(scene, scene.whole))]
    (tmp_path / "all.tex").write_text(tikz(picture), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-600:]
