"""Saved alignments: their corrections, their job, their sample, and their stored format."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from semsim.render.link_report import link_report
from semsim.workflows.alignments import correcting, link_files, sample
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.links import SentenceLinks
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.store import SavedAlignments
from semsim.workflows.alignments.texts import read_texts
from semsim.workflows.saved.job import Job
from tests.samples import FIXTURES

NO_LINKS = SentenceLinks(frozenset())


def corpus_of(*pairs):
    return Corpus.of(read_texts(list(pairs)))


def toggle(link, is_sure=True):
    return lambda links: links.toggled(link, is_sure)


def test_two_tabs_correct_one_pair_and_undo_goes_back_step_by_step(home):
    board = Scoreboard.read(corpus_of(("a b", "c d"), ("e", "f")), None)
    one_tab = SavedAlignments.create(board, "en")
    other_tab = SavedAlignments(one_tab.id)
    start = SentenceLinks(frozenset({(0, 0)}))
    one_tab.correct(0, start, toggle((1, 1)))
    other_tab.correct(0, start, toggle((0, 0), is_sure=False))
    other_tab.correct(1, NO_LINKS, toggle((0, 0)))
    assert one_tab.pair(0).corrected.to_pharaoh() == "0p0 1-1"
    one_tab.undo(0)
    assert other_tab.pair(0).corrected.to_pharaoh() == "0-0 1-1"
    one_tab.undo(0)
    assert other_tab.pair(0).corrected is None
    assert other_tab.checked() == [1]


def test_the_checked_pairs_score_as_their_export_does(home, tmp_path):
    saved = sample.saved_sample()
    board = saved.scoreboard()
    for number in (11, 2, 6):
        saved.correct(number, board.gold.of_sentence(number), toggle((0, 1), is_sure=False))
    corrections = saved.corrections()
    texts = tmp_path / "texts.txt"
    texts.write_text(correcting.texts_file(saved.corpus(), corrections), "utf-8")
    gold = correcting.links_file(corrections, board.gold, corrections).splitlines()
    baseline = sample.BASELINE.read_text().splitlines()
    systems = {"baseline": [baseline[number] for number in (2, 6, 11)]}
    expected = semsim.evaluate_links(texts, gold, systems, semsim=False).systems["baseline"]
    scored = correcting.against_corrections(board, corrections).systems["baseline"]
    assert scored.to_dict() == expected
    assert scored.values == pytest.approx({name: expected[name] for name in scored.values})


def test_the_sample_is_of_its_texts_and_has_semsims_links_and_tags(home):
    board = sample.saved_sample().scoreboard()
    texts = Corpus.of(read_texts(sample.TEXTS)).pairs
    assert [(tuple(a), tuple(b)) for a, b in board.corpus.pairs] == texts
    assert list(board.links) == ["semsim", "baseline"]
    assert board.comparisons[0].winner == "semsim"
    assert "NOUN" in board.corpus.column("pos", 1)


def test_the_report_draws_each_systems_worst_pairs(home):
    board = sample.saved_sample().scoreboard()
    report = link_report(board, [], "")
    worst = board.systems["baseline"].worst_first[0]
    assert f"Pair {worst + 1}, as baseline links it" in report
    assert report.count("<svg") == 6


def test_the_job_cuts_raw_texts_and_keeps_a_blank_pairs_place(home):
    corpus = corpus_of(("Dogs bark.", "Hounds bark."), ("", ""), ("Yes, it runs.", "It runs."))
    assert corpus.seems_uncut
    saved = SavedAlignments.create(Scoreboard.read(corpus, None), "en", cuts_words=True)
    assert saved.pair(2).awaits_words
    job = Job(saved, fast=True)
    job.wait()
    assert not job.error
    board = saved.scoreboard()
    assert correcting.texts_file(board.corpus, [2]) == "Yes , it runs . ||| It runs .\n"
    assert {(2, 0), (3, 1)} <= board.links["semsim"].of_sentence(2).sure
    assert not board.corpus.seems_uncut


def test_a_file_of_format_1(home):
    saved = SavedAlignments("0" * 32)
    saved.path.parent.mkdir(parents=True)
    shutil.copy(FIXTURES / "alignments-1.sqlite", saved.path)
    board = saved.scoreboard()
    assert correcting.texts_file(board.corpus, [0]) == "the red car ||| the crimson automobile\n"
    assert board.corpus.column("pos", 0)[:3] == ["DET", "ADJ", "NOUN"]
    assert board.gold.to_pharaoh() == "0-0 1p1 2-2\n0-0 1-1\n"
    assert board.links["semsim"].to_pharaoh() == "0-0 1-1 2-2\n0-0 1-1\n"
    assert board.links["other"].to_pharaoh() == "0-0 1-2\n\n"
    assert saved.pair(1).corrected.to_pharaoh() == "0-0 1p1"
    saved.undo(1)
    assert saved.pair(1).corrected.to_pharaoh() == "0-0"


LINK = st.tuples(st.integers(0, 999_999), st.sampled_from("-p"), st.integers(0, 99))


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.lists(LINK, max_size=4), max_size=5))
def test_plain_lines_are_read_as_any_spelling_is(sentences):
    lines = ["  ".join(f"{a}{mark}{b:02}" for a, mark, b in links) for links in sentences]
    expected = [list(row) for row in link_files._rows_of_any_spelling("links", lines)]
    assert link_files._plain_rows(lines).tolist() == expected
