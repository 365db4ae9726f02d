"""The facts about a pair that error analysis slices and counts by."""

from semsim.core.lexicon import LEARNED
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import jaccard
from semsim.workflows.batch.work import Profile


def profile(pair: AlignedPair) -> Profile:
    a, b, language = pair.a, pair.b, pair.language
    links = pair.alignment(LEARNED).links
    substituted = [(a.words[k.a], b.words[k.b]) for k in links if k.kind == "one-to-one"]
    if pair.pipeline.language_b:  # a translated word has not been substituted
        substituted = []
    substituted += [
        (a.words[f.a[0]], b.words[f.b[0]])
        for f in pair.serious_changes
        if len(f.a) == len(f.b) == 1
    ]
    substituted = [(x, y) for x, y in substituted if x.lemma != y.lemma and language.is_content(x)]
    placed_a = {link.a for link in links} | {x.position for x, _ in substituted}
    placed_b = {link.b for link in links} | {y.position for _, y in substituted}
    placed_a.update(pair.findings.framing[0])  # a greeting is neither dropped nor added
    placed_b.update(pair.findings.framing[1])
    telling_a, telling_b = (
        [word for word in text.words if own.is_content(word) or own.is_negator(word)]
        for text, own in pair.sides
    )
    return Profile(
        lengths=[len(a.tokens), len(b.tokens)],
        overlap=jaccard([w.lemma for w in a.tokens], [w.lemma for w in b.tokens]).value,
        negated=sorted({f.side for f in pair.serious_changes if f.kind == "negation"}),
        traits=language.traits(a),
        words=[sorted({word.lemma for word in text.content}) for text in (a, b)],
        dropped=sorted({w.lemma for w in telling_a if w.position not in placed_a}),
        added=sorted({w.lemma for w in telling_b if w.position not in placed_b}),
        substituted=sorted({f"{x.lemma} → {y.lemma}" for x, y in substituted}),
    )
