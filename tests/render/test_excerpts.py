from hypothesis import given
from hypothesis import strategies as st

from semsim.render.excerpts import MarkedSpan, pieces

TEXT = " ".join(f"word{number}" for number in range(20_000))


def test_a_long_source_shows_only_the_surroundings_of_its_spans():
    start = TEXT.index("word15000")
    found = list(pieces(TEXT, [MarkedSpan(start, start + 9, "critical", "number")], 300))
    assert [piece for piece in found if piece.severity] == [("word15000", "critical", "number")]
    shown = "".join(piece.text for piece in found)
    assert shown.startswith("… word1499") and shown.endswith(" …") and len(shown) < 300


@given(st.lists(st.tuples(st.integers(0, 900), st.integers(1, 99))), st.sampled_from([300, 1000]))
def test_pieces_are_the_text_as_typed_however_spans_overlap(drawn, most):
    text, spans = (
        TEXT[:1000],
        [MarkedSpan(start, start + size, "major", "x") for start, size in drawn],
    )
    shown = "".join(piece.text for piece in pieces(text, spans, most))
    assert shown == text if most == 1000 else len(shown) <= most + 20
    assert all(part.strip() in text for part in shown.split("…"))
