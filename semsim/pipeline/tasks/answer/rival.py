"""Finds the answer that a wrong reply gives in place of the right one."""

from itertools import groupby

from semsim.core.difference import CONFIDENT, CRITICAL, Findings
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Word
from semsim.pipeline.tasks.answer.sides import LONGEST_BARE_ANSWER, has_the_reference, said, wanted
from semsim.pipeline.tasks.statements import new_words

_AMOUNTS = {"DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY", "MONEY", "PERCENT"}
"""Those of spaCy's kinds of entity that are numbers."""


def naming_the_rival(texts: ParsedPair, findings: Findings) -> Findings:
    """Return the findings with the reply's answer named, if just one name or amount can be it."""
    serious = [change for change in findings.changes if change.is_serious]
    if len(serious) != 1 or (findings.risk or 0) < CONFIDENT:
        return findings
    (fault,) = serious
    if fault.a or fault.reason or has_the_reference(texts):
        return findings
    if texts.language != texts.language_of_b:  # a word of the reply may be the reference's own
        return findings
    reply = [texts.a.words[position] for position in said(texts)]
    reference = [texts.b.words[position] for position in wanted(texts)]
    known = f"{texts.b.string} {texts.question}"
    rivals = [words for words in _candidates(reply, reference) if new_words(words, known)]
    if len(rivals) != 1 or any(map(texts.language.is_negator, reply)):
        return findings
    named = fault._replace(
        kind="number" if _is_an_amount(reference) else "replacement",
        a=tuple(word.position for word in rivals[0]),
        severity=CRITICAL,
    )
    changes = [named if change is fault else change for change in findings.changes]
    return findings._replace(changes=changes, verdict="contradiction")


def _candidates(reply: list[Word], reference: list[Word]) -> list[list[Word]]:
    """Return a short reply whole, and otherwise its entities of the reference's sort."""
    if len(reply) <= LONGEST_BARE_ANSWER:
        return [[word for word in reply if not word.is_punctuation]]
    is_an_amount = _is_an_amount(reference)
    if not (is_an_amount or any(word.pos == "PROPN" for word in reference)):
        return []
    entities = groupby(reply, lambda word: word.entity)
    return [list(words) for kind, words in entities if kind and (kind in _AMOUNTS) == is_an_amount]


def _is_an_amount(words: list[Word]) -> bool:
    return any(word.pos == "NUM" for word in words)
