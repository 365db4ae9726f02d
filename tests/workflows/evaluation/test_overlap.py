import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import edit_distance
from sacrebleu.metrics import CHRF

import semsim
from semsim.workflows.evaluation import overlap

TEXTS = st.text("ab cé😀", max_size=14)
REFERENCES = st.lists(TEXTS.filter(str.strip), min_size=2, max_size=2)
ROWS = [
    {"reference": "The ferry runs on Sundays.", "old": "The ferry runs Sundays.", "new": ""},
    {"reference": "She sold the piano.", "old": "She sold the piano.", "new": "He sold a piano."},
    {"reference": "It rains.", "old": "It rains a lot in May.", "new": "It rains."},
]


def error_rate(references, outputs):
    edits = [edit_distance(a.split(), b.split()) for a, b in zip(references, outputs, strict=True)]
    return sum(edits) / len(" ".join(references).split())


@given(st.lists(st.tuples(REFERENCES, TEXTS), min_size=1, max_size=6))
def test_the_figures_are_those_of_sacrebleu_and_of_nltks_edit_distance(rows):
    counts = overlap.count([(k, *row) for k, row in enumerate(rows)], len(rows))
    references, outputs = zip(*rows, strict=True)
    each = [CHRF().sentence_score(output, texts).score for texts, output in rows]
    assert overlap.chrf(counts) == pytest.approx(each)
    whole = CHRF().corpus_score(outputs, list(zip(*references, strict=True))).score
    assert overlap.chrf(counts.sum(0, keepdims=True)) == pytest.approx(whole)
    rates = [min(error_rate([text], [output]) for text in texts) for texts, output in rows]
    assert overlap.error_rate(counts) == pytest.approx(rates)


def test_rows_keep_their_places_across_blocks():
    rows = [(2 * k, [f"word {k} " * 500], f"word {k % 3} " * 500) for k in range(30)]
    scores = overlap.chrf(overlap.count(rows, 60))
    assert np.isnan(scores[1::2]).all()
    assert scores[::2] == pytest.approx([CHRF().sentence_score(b, a).score for _, a, b in rows])


def test_they_are_reported_beside_semsims_figures():
    evaluation = semsim.evaluate(ROWS, jobs=1)
    references = [row["reference"] for row in ROWS]
    for name, found in json.loads(json.dumps(evaluation.to_dict()))["systems"].items():
        outputs = [row[name] for row in ROWS]
        assert found["chrf"] == pytest.approx(CHRF().corpus_score(outputs, [references]).score)
        assert found["wer"] == pytest.approx(error_rate(references, outputs))
        assert found["chrf_ci"][0] <= found["chrf"] <= found["chrf_ci"][1]
        for shown in (str(evaluation), evaluation.to_html()):
            assert "chrF" in shown and f"{found['chrf']:.1f} (" in shown
    assert list(evaluation.systems) == ["old", "new"]


def test_a_source_is_no_reference():
    assert "chrf" not in semsim.evaluate(ROWS, "support", jobs=1).systems["old"]
