from xml.etree import ElementTree

from semsim.render.html import as_html, macros

TYPED = '<b>x</b> &amp; "\x01"'
SHOWN = '<b>x</b> &amp; "\ufffd"'


def test_cells_show_text_as_typed_and_keep_the_markup_of_macros():
    parts = macros("parts")
    table = ElementTree.fromstring(parts.table([TYPED], [[TYPED, parts.described(TYPED, TYPED)]]))
    texts = [(element.tag, element.text) for element in table.iter() if element.tag[1] in "hdm"]
    assert texts == [("thead", None), ("th", SHOWN), ("td", SHOWN), ("td", SHOWN), ("small", SHOWN)]


def test_tiles_add_no_white_space_to_a_text():
    tiles = macros("compare").tiles({"A": [("a<", None), ("b c", 1), ("\n d", None)]})
    assert "".join(ElementTree.fromstring(tiles).find("p").itertext()) == "a<b c\n d"


def test_text_is_escaped_once():
    assert as_html(as_html("a < b\x00")) == "a &lt; b\ufffd"
