import json

import pytest

from semsim import resources
from semsim.lang.en.relation_meanings import relation_meaning


def test_each_label_of_the_parser_has_a_meaning_of_its_own():
    meta = json.loads((resources.require(resources.PARSER) / "meta.json").read_text("utf-8"))
    labels = set(meta["labels"]["parser"]) - {"ROOT"}
    assert len({relation_meaning(label) for label in labels}) == len(labels) > 40


@pytest.mark.parametrize(
    ("label", "meaning"),
    [
        ("prep_in_front_of", "attached by “in front of”"),
        ("prepc_after", "clause attached by “after”"),
        ("conj_or", "joined by “or”"),
        ("conj_negcc", "joined by “rather than”"),
    ],
)
def test_a_collapsed_label_quotes_its_words(label, meaning):
    assert relation_meaning(label) == meaning
