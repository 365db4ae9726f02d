"""The small network reads first, and the large one rereads what is not clear."""

import json
from collections import Counter

import pytest

import semsim
from benchmarks.figures import without_cascade
from semsim import resources
from semsim.networks.readers import LargeReader
from semsim.networks.runner import load_network
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison

VERBATIM = ("The parcel arrived at nine.", "the parcel arrived at 9")
REWORDED = ("The parcel arrived yesterday.", "The package arrived yesterday.")
UNRELATED = ("The soup is too salty.", "Our train leaves from platform four.")
EDITED = ("The tenant may keep a dog in the flat.", "The tenant must keep a dog in the flat.")

FILLER = " ".join(
    f"The {animal} house opens at {hour} o'clock, and its keeper gives a talk on {day}s."
    for hour, animal in enumerate(["reptile", "monkey", "penguin", "giraffe", "insect"], 7)
    for day in ["Monday", "Wednesday", "Friday", "Sunday"]
)
SOURCE = f"{FILLER} The café by the lake sells soup and sandwiches. Dogs are not allowed here."
BACKED = "The café by the lake sells sandwiches and soup."
UNBACKED = "Dogs are welcome here if they are on a lead."


@pytest.fixture
def lengths_read(monkeypatch):
    """For each of the two networks, the number of subwords in each input that it is given."""
    lengths = {name: [] for name in LargeReader.networks}

    def watch(name):
        network = load_network(name)
        run = network.run

        def counted(ids, **inputs):
            lengths[name].append(len(ids))
            return run(ids, **inputs)

        monkeypatch.setattr(network, "run", counted)

    for name in lengths:
        watch(name)
    return lengths


def runs(lengths_read):
    return Counter({name: len(lengths) for name, lengths in lengths_read.items()})


@pytest.mark.parametrize(("pair", "passes"), [(VERBATIM, True), (UNRELATED, False)])
def test_a_clear_pair_is_read_once_by_the_small_network(lengths_read, pair, passes):
    assert semsim.compare(*pair).passed == passes
    assert runs(lengths_read) == Counter(small_reader=1)


@pytest.mark.parametrize(
    "pair",
    [
        ("Can I cancel?", "Do I get a refund?"),
        ("Is there parking?", "How do I pay?"),
    ],
)
def test_the_small_network_is_not_trusted_when_it_finds_two_texts_the_same(pair):
    assert not semsim.compare(*pair).passed


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("Do not take more than 4 tablets a day.", "Take at least 4 tablets a day."),
        ("Sold out.", "Available."),
        ("Vera succeeded Idris as chair.", "Vera was Idris's predecessor in the chair."),
    ],
)
def test_the_small_network_does_not_pass_a_reversed_claim(lengths_read, source, claim):
    assert not semsim.compare(source, claim, "support").passed
    assert runs(lengths_read)["reader"] == 1


def test_a_close_pair_gets_exactly_what_the_large_network_alone_gives(lengths_read):
    model = models.load("reader", "en")
    (pair,) = model.read([EDITED])
    score = Comparison(model, pair).explanation.score
    assert runs(lengths_read) == Counter(reader=1)

    alone = without_cascade(model)
    (pair_alone,) = alone.read([EDITED])
    assert Comparison(alone, pair_alone).explanation.score == score
    assert pair.changes == pair_alone.changes
    assert runs(lengths_read) == Counter(reader=2)


def test_only_the_doubted_sentence_of_a_reply_is_read_again(lengths_read):
    result = semsim.compare(SOURCE, f"{BACKED} {UNBACKED}", "support")
    assert [claim["score"] > 2.5 for claim in result.claims] == [True, False]
    assert runs(lengths_read) == Counter(small_reader=2, reader=1)


def test_a_doubted_sentence_gets_the_evidence_that_it_has_without_a_cascade(lengths_read):
    claim = "The reptile, monkey and penguin houses are closed on Sundays."
    model = models.load("support", "en")
    scores = [semsim.compare(SOURCE, claim, each).score for each in (model, without_cascade(model))]
    cascaded, alone = lengths_read["reader"]
    assert cascaded == alone > max(lengths_read["small_reader"])
    assert scores[0] == scores[1]


@pytest.mark.parametrize(
    "reply", ["Three tickets cost $36.", "The text does not say what a ticket costs."]
)
def test_a_sum_or_a_remark_on_silence_goes_straight_to_the_large_network(lengths_read, reply):
    semsim.compare("A ticket costs $12.", reply, "support", question="What do 3 tickets cost?")
    assert runs(lengths_read) == Counter(reader=1)


def test_a_pair_gets_the_same_score_alone_and_in_a_file_in_any_order():
    pairs = [REWORDED, UNRELATED, EDITED]
    alone = [semsim.compare(*pair).score for pair in pairs]
    assert list(semsim.score(pairs).semsim_score) == alone
    assert list(semsim.score(pairs[::-1]).semsim_score) == alone[::-1]


@pytest.mark.parametrize(
    ("wrong_logit", "entailment", "distance", "is_clear"),
    [
        (-5, 0.95, 0.1, True),
        (-5, 0.85, 0.1, False),
        (-3, 0.95, 0.1, False),
        (4, 0.0, 0.5, False),
        (4, 0.0, 0.7, True),
    ],
)
def test_a_reading_is_clear_beyond_either_threshold(wrong_logit, entailment, distance, is_clear):
    reader = LargeReader(clearly_right=-4, least_entailment=0.9, clearly_apart=0.6)
    assert reader.is_clear(wrong_logit, entailment, distance) == is_clear
    assert not LargeReader().is_clear(wrong_logit, entailment, distance)


def test_the_two_networks_cut_words_alike():
    """The cascade gives both the subwords of the small one's tokenizer."""
    small, large = (
        json.loads((resources.require(resource) / "tokenizer.json").read_text("utf-8"))
        for resource in (resources.SMALL_READER, resources.READER)
    )
    assert small["normalizer"] == large["normalizer"]
    assert [piece for piece, _ in small["model"]["vocab"]] == [
        piece for piece, _ in large["model"]["vocab"]
    ]
    text = "Zoë paid £5,000 (twice!) for naïve_names/paths, 10 km² and 東京."
    encoded = [load_network(name).tokenizer.encode(text) for name in LargeReader.networks]
    assert encoded[0] == encoded[1]
