"""Several references for one text: which of them are read, and which one counts."""

from collections.abc import Sequence

from semsim.core.checks import RawText, is_blank
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.intake import as_one_source
from semsim.pipeline.measures.formulas import jaccard
from semsim.pipeline.scoring.models import Model
from semsim.workflows.batch.work import BatchItem


def candidates(item: BatchItem, model: Model) -> dict[int | None, RawText]:
    """Return each text to try as A, under what `Scored.reference` will say if it wins.

    Blank references are passed over, as rows may have unequal numbers of them.
    """
    references = item.references
    if len(references) == 1:
        return {None: references[0]}
    filled: dict[int | None, RawText] = {
        place: text for place, text in enumerate(references) if not is_blank(str(text))
    }
    if model.task.joins_references or not filled:
        return {None: as_one_source(references)}
    return filled


def best(
    pairs: Sequence[AlignedPair], scores: Sequence[float], labels: Sequence[str | None]
) -> int:
    """Return the place of the highest score, and of the first among equals.

    A classifier's score is only its certainty. There a reference that entails the text wins, and
    otherwise the one that shares most of its words.
    """
    if len(pairs) == 1:
        return 0

    def merit(place: int) -> tuple[float, ...]:
        label = labels[place]
        if label is None:
            return (scores[place],)
        lemmas_a = [word.lemma for word in pairs[place].a.tokens]
        lemmas_b = [word.lemma for word in pairs[place].b.tokens]
        return label.casefold() == "entailment", jaccard(lemmas_a, lemmas_b).value or 0

    return max(range(len(pairs)), key=merit)
