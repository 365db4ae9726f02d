"""The facts about a pair that error analysis slices and counts by."""

from collections.abc import Collection, Sequence

from semsim.core.lexicon import LEARNED
from semsim.core.link import Link
from semsim.core.parts import Language
from semsim.core.text import Text, Word
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import jaccard
from semsim.workflows.batch.work import Profile


def profile(pair: AlignedPair) -> Profile:
    a, b = pair.a, pair.b
    links = pair.alignment(LEARNED).links
    substituted = _substitutions(pair, links)
    # A greeting is neither dropped nor added.
    placed_a = {link.a for link in links}.union(pair.findings.framing[0])
    placed_b = {link.b for link in links}.union(pair.findings.framing[1])
    for old, new in substituted:
        placed_a.add(old.position)
        placed_b.add(new.position)
    side_a, side_b = pair.sides
    negations = [change for change in pair.serious_changes if change.kind == "negation"]
    return Profile(
        lengths=[len(a.tokens), len(b.tokens)],
        overlap=jaccard([word.lemma for word in a.tokens], [word.lemma for word in b.tokens]).value,
        negated=sorted({change.side for change in negations}),
        traits=pair.language.traits(a),
        words=[sorted({word.lemma for word in text.content}) for text in (a, b)],
        dropped=_unplaced(*side_a, placed_a),
        added=_unplaced(*side_b, placed_b),
        substituted=sorted({f"{old.lemma} → {new.lemma}" for old, new in substituted}),
    )


def _substitutions(pair: AlignedPair, links: Sequence[Link]) -> list[tuple[Word, Word]]:
    """Return each content word of A in whose place B has one other word, with that word."""
    positions = []
    if not pair.pipeline.language_b:  # a translated word has not been substituted
        positions += [(link.a, link.b) for link in links if link.kind == "one-to-one"]
    for change in pair.serious_changes:
        if len(change.a) == len(change.b) == 1:
            positions.append((change.a[0], change.b[0]))
    words = [(pair.a.words[in_a], pair.b.words[in_b]) for in_a, in_b in positions]
    return [
        (old, new) for old, new in words if old.lemma != new.lemma and pair.language.is_content(old)
    ]


def _unplaced(text: Text, language: Language, placed: Collection[int]) -> list[str]:
    """Return the lemmas of the content words and negators whose positions are not `placed`."""
    telling = [
        word for word in text.words if language.is_content(word) or language.is_negator(word)
    ]
    return sorted({word.lemma for word in telling if word.position not in placed})
