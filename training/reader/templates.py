"""Examples from the model-written pairs and translations in corpora/written."""

import random
from collections.abc import Iterator

from corpora import written_sets
from corpora.change_sets import fill
from training.reader.example import CHANGED, Example, Side, logic_of, score_after

_FILLERS = ("a", "an", "the", ",")
"""A slot may hold these for the grammar's sake. They are marked only if it holds nothing else."""
_TOKENISED_AS = {"ja": "zh", "ko": "xx"}
"""spaCy's tokenizers for these languages need further packages."""


def _marked(template: str, is_new: bool, kind: str, language: str = "en") -> Side:
    """Return the filled template, with the words in its slots marked as a change of that kind."""
    text, spans = fill(template, is_new)
    side = Side.of(text, 0, language)
    inside = [position for span in spans for position in side.within(*span)]
    telling = [position for position in inside if side.forms[position] not in _FILLERS]
    side.mark(telling or inside, kind)
    return side


def _network_kind(kind: str) -> str:
    """Return the network's name for the kind. It has one for omissions and additions."""
    return "unshared" if kind == "omission" else kind


def pairs(rng: random.Random) -> Iterator[Example]:
    """Return two pairs that mean the same and two that differ, for each row."""
    for row in written_sets.pair_templates("train"):
        for is_new in (False, True):
            yield Example.same(fill(row.text, is_new)[0], fill(row.rewording, is_new)[0])
        kind = _network_kind(row.kind)
        inferences = ("neutral", "") if row.logic == "neither" else logic_of(row.logic)
        alone = rng.choice([row.text, row.rewording])
        pairings = [(row.text, row.rewording), (row.rewording, row.text), (alone, alone)]
        for old, new in rng.sample(pairings, 2):
            sides = _marked(old, False, kind), _marked(new, True, kind)
            yield Example(*sides, True, score_after(kind), inferences)


def translations(rng: random.Random) -> Iterator[Example]:
    """Return each English text against its right and its wrong translation."""
    for row in written_sets.translation_templates("train"):
        language, kind = _TOKENISED_AS.get(row.language, row.language), _network_kind(row.kind)
        english, right = fill(row.english, False)[0], fill(row.translation, False)[0]
        yield Example.same(english, right, languages=("en", language))
        wrong = _marked(row.translation, True, kind, language)
        yield Example(_marked(row.english, False, kind), wrong, True, CHANGED)
