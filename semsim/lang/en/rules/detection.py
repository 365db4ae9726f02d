"""Runs the detectors over each passage. Each explains words, which the later ones then skip."""

from semsim.core.lexicon import LEARNED
from semsim.core.pair import Pair
from semsim.lang.en.rules.antonyms import opposed_words
from semsim.lang.en.rules.correspondence import Finding, Side, face
from semsim.lang.en.rules.entities import changed_names
from semsim.lang.en.rules.modality import changed_modals
from semsim.lang.en.rules.negation import judge, unmatched_negations
from semsim.lang.en.rules.numbers import changed_numbers
from semsim.lang.en.rules.roles import swapped_roles
from semsim.lang.en.rules.unshared import unshared, without_moved
from semsim.linking.passages import Passage
from semsim.runtime.caching import remembered

_SAME_SUBJECT = 0.4
"""Below this sentence cosine, and with few links, one text is no edit of the other."""
_MIRRORED = {"omission": "addition", "addition": "omission", "a": "b", "b": "a"}


@remembered
def findings(pair: Pair) -> list[Finding]:
    if pair.is_mirrored:
        return [_mirror(finding) for finding in findings(pair.mirror)]
    found = [_place(f, passage) for passage, part in pair.parts for f in _detect(part, passage)]
    if len(pair.parts) > 1:
        found = without_moved(found, pair.a, pair.b, pair.alignment(LEARNED).links)
    lone = (passage for passage in pair.passages if not (passage.a and passage.b))
    return found + [
        Finding("omission" if p.a else "addition", tuple(p.a), tuple(p.b)) for p in lone
    ]


def _detect(pair: Pair, passage: Passage) -> list[Finding]:
    if [word.lower for word in pair.a.words] == [word.lower for word in pair.b.words]:
        return []
    a, b = face(pair.a, pair.b, pair.word_links.links)
    linked = (len(a.linked) + len(b.linked)) / (len(a.words) + len(b.words))
    if passage.similarity < _SAME_SUBJECT and linked < 0.5 and len(a.words + b.words) > 4:
        return unshared(a, b)
    found = changed_numbers(a, b)
    found += changed_names(a, b)
    found += _changed_polarity(a, b)
    found += swapped_roles(a, b)
    found += changed_modals(a, b)
    return found + unshared(a, b)


def _changed_polarity(a: Side, b: Side) -> list[Finding]:
    """Negations and antonyms, less those that cancel: 'did not win' and 'lost'."""
    negations, opposites = unmatched_negations(a, b), opposed_words(a, b)
    found = []
    for side, negation in negations:
        inside = [words for words in opposites if words[side is b] in negation.scope]
        if inside:
            opposites.remove(inside[0])
        elif finding := judge(side, negation):
            found.append(finding)
    return found + [a.finding("antonym", [x], [y]) for x, y in opposites]


def _place(finding: Finding, passage: Passage) -> Finding:
    """From positions in a passage to positions in the whole texts."""
    sides = [getattr(passage, finding.side)] * 2 if finding.side else [passage.a, passage.b]
    return finding._replace(
        a=tuple(passage.a[k] for k in finding.a),
        b=tuple(passage.b[k] for k in finding.b),
        focus=tuple(tuple(s[k] for k in run) for s, run in zip(sides, finding.focus, strict=False)),
    )


def _mirror(finding: Finding) -> Finding:
    kind, a, b, side, focus = finding
    return Finding(
        _MIRRORED.get(kind, kind), b, a, _MIRRORED.get(side, ""), focus if side else focus[::-1]
    )
