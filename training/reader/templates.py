"""Examples from the model-written pairs and translations in corpora/written."""

import random
from collections.abc import Iterator

from corpora import written_sets
from corpora.change_sets import fill
from training.reader.example import (
    ARTICLES,
    CHANGED,
    Example,
    LabelledSide,
    logic_of,
    network_kind,
    score_after,
)

FILLERS = (*ARTICLES, ",")
"""A slot may hold these for the grammar's sake. They are marked only if it holds nothing else."""
_TOKENISED_AS = {"ja": "zh", "ko": "xx"}
"""spaCy's tokenizers for these languages need further packages."""


def _marked(template: str, is_new: bool, kind: str, language: str = "en") -> LabelledSide:
    """Return the filled template, with the words in its slots marked as a change of that kind."""
    text, spans = fill(template, is_new)
    side = LabelledSide.of(text, 0, language)
    inside = side.within_any(spans)
    telling = [position for position in inside if side.forms[position] not in FILLERS]
    side.mark(telling or inside, kind)
    return side


def pairs(rng: random.Random) -> Iterator[Example]:
    """Yield two pairs that mean the same and two that differ, for each row."""
    for row in written_sets.pair_templates("train"):
        for is_new in (False, True):
            yield Example.same(fill(row.text, is_new)[0], fill(row.rewording, is_new)[0])
        kind = network_kind(row.kind)
        inferences = ("neutral", "") if row.logic == "neither" else logic_of(row.logic)
        alone = rng.choice([row.text, row.rewording])
        pairings = [(row.text, row.rewording), (row.rewording, row.text), (alone, alone)]
        for old, new in rng.sample(pairings, 2):
            sides = _marked(old, False, kind), _marked(new, True, kind)
            yield Example(*sides, True, score_after(kind), inferences)


def translations(rng: random.Random) -> Iterator[Example]:
    """Yield each English text against its right and its wrong translation."""
    for row in written_sets.translation_templates("train"):
        language = _TOKENISED_AS.get(row.language, row.language)
        kind = network_kind(row.kind)
        english, _ = fill(row.english, is_new=False)
        right, _ = fill(row.translation, is_new=False)
        yield Example.same(english, right, languages=("en", language))
        wrong = _marked(row.translation, True, kind, language)
        yield Example(_marked(row.english, False, kind), wrong, True, CHANGED)
