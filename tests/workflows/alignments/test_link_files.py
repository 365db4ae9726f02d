import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semsim.errors import InputError, in_flags
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.links import Links, SentenceLinks
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.texts import read_texts

TEXTS = "a b c ||| w x y z\n\na b ||| x y\n"
CLEAN = "0-0 1p2 2-3\n\n0-1 1-0\n"


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def corpus_of(*source):
    return Corpus.of(read_texts(*source))


def refusal(*arguments, **options):
    with pytest.raises(InputError) as error:
        Scoreboard.read(*arguments, **options)
    return in_flags(error.value)


@pytest.mark.parametrize(
    ("content", "one_based"),
    [
        (CLEAN, None),
        ("2-3 1?2 0-0 0-0 0p0\r\n \r\n0-1\t1-0\r\n\r\n\r\n", None),
        ("0-0-S 1-2-P 2-3-S\n\n0s1 1-0", None),
        ("0-0:0.9 1-2p:0.4 2-3:1\n\n0-1:1e-3 1-0:0,5\n", None),
        ("0-0, 1P2, 2–3\n\n0-1,1-0\n", None),
        ("0\t0-0 1p2 2-3\n1\t\n2\t0-1 1-0\n", None),
        ("0-0 1p2 2-3 ||| -12.5\n\n0-1 1-0 ||| -3\n", None),
        ("a b c ||| w x y z ||| 0-0 1p2 2-3\n\na b ||| x y ||| 0-1 1-0\n", None),
        (CLEAN.encode("utf-16"), None),
        (gzip.compress(CLEAN.encode("utf-8-sig"), mtime=0), None),
        ("1-1 2p3 3-4 0-2\n\n1-2 2-1\n", True),
        ("0001 1 1 S\n0001 2 3 P 0.5\n0001 3 4\n0001 0 2 S\n0003 2 1 S\n0003 1 2 S\n", None),
    ],
)
def test_every_spelling_gives_the_same_links(file, content, one_based):
    corpus = corpus_of(file("texts.txt", TEXTS))
    board = Scoreboard.read(corpus, file("gold", content), one_based=one_based)
    assert (board.gold.to_pharaoh(), board.warnings) == (CLEAN, [])


PAIRS = st.frozensets(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=6)


@given(st.lists(st.tuples(PAIRS, PAIRS), max_size=5))
def test_what_is_written_is_read_back(sentences):
    written = [SentenceLinks(frozenset({(0, 0)}))]
    written += [SentenceLinks(sure, possible - sure) for sure, possible in sentences]
    lines = Links.from_sentences(written).to_pharaoh().splitlines()
    gold = Scoreboard.read(corpus_of([("a b c d e",) * 2] * len(written)), lines).gold
    assert [gold.of_sentence(number) for number in range(len(written))] == written


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("0-0\n\n0-0 1-7\n", ["Line 3 of", "1-7", "text B of pair 3 has 2 words", "Correct the"]),
        ("0-0\n0-0\n0-0\n", ["Line 2 of", "text A of pair 2 is empty"]),
        ("0-0\n0-1\n", ["2 lines", "3 pairs", "the first is in row 2"]),
        ("0-0\n", ["1 line,", "before pair 2"]),
        ("0-0\n\n0-0\n1-1\n", ["4 lines", "no text for line 4"]),
        ("1-1 3-4\n\n1-2 2-1\n", ["Line 1 of", "seems to count from 1", "--one-based"]),
        ("0-0 3-2\n\n0-1 1-0\n", ["Line 1 of", "swapped"]),
        ("1-1 4-3\n\n1-2 2-1\n", ["count from 1", "swapped"]),
        ("0-0\n\n0-1 one-two\n", ["Line 3 of", '"one-two"']),
        (TEXTS, ["Line 1 of", '"a"']),
        ("0\t0-0\n2\t0-1\n3\t0-1\n", ["Line 2 of", "where 1 is due"]),
        ("1 1 1 S\n9 1 1 S\n", ["Line 2 of", "NAACL 2003", "sentence 9"]),
        ("# Sentence pair (1) source length 3\n", ["GIZA++"]),
        ("\n\n\n", ["has no links"]),
    ],
)
def test_a_file_that_does_not_fit_is_refused_with_its_line_and_remedy(file, content, expected):
    message = refusal(corpus_of(file("texts.txt", TEXTS)), file("people.links", content))
    assert [part for part in ["people.links", *expected] if part not in message] == []


def test_mistakes_are_found_where_no_link_is_outside_its_sentence():
    corpus = corpus_of([("a b c d e .", "v w x y z .")] * 6)
    gold, from_one, turned = ["0-1 1-2 2-3 3-0"] * 6, ["1-2 2-3 3-4 4-1"] * 6, ["1-0 2-1 3-2"] * 6
    assert "--one-based" in refusal(corpus, from_one)
    assert "count from 0" in refusal(corpus, gold, one_based=True)
    assert "--one-based-system" in refusal(corpus, gold, {"other": from_one})
    assert "swapped" in refusal(corpus, gold, {"other": turned})

    board = Scoreboard.read(corpus, gold, {"part": ["1-2 2-3"] * 6}, None, {"whole": from_one})
    assert [len(system.missed) for system in board.systems.values()] == [12, 0]
    assert len(Scoreboard.read(corpus, from_one, one_based=False).gold) == 24
    (doubt,) = Scoreboard.read(corpus_of([("a b c d e .",) * 2] * 2), from_one[:2]).warnings
    assert "seems to count from 1" in doubt


def test_files_with_one_name_stay_apart(file):
    paths = [file(name, CLEAN) for name in ("old/out.txt", "new/out.txt", "semsim", "semsim")]
    board = Scoreboard.read(corpus_of(file("texts.txt", TEXTS)), paths[0], paths)
    assert list(board.links) == ["old/out.txt", "new/out.txt", "semsim (2)", "semsim (3)"]


@pytest.mark.parametrize(
    "files",
    [
        {"t.txt": "question ||| answer\n\na b ||| x y\n\n\n"},
        {"t.txt": "question\t|||\tanswer\r\n\r\na b\t|||\tx y"},
        {"t.en": "question\n\na b\n", "t.de": "answer\n\nx y\n"},
        {"t.csv": "id,text_a,text_b\n1,question,answer\n\n3,a b,x y\n"},
        {"t.tsv": "text_a\ttext_b\nquestion\tanswer\n\na b\tx y\n"},
    ],
)
def test_a_blank_line_keeps_its_place_and_the_first_pair_is_no_header(file, files):
    corpus = corpus_of(*(file(name, content) for name, content in files.items()))
    assert corpus.pairs == [(("question",), ("answer",)), ((), ()), (("a", "b"), ("x", "y"))]
