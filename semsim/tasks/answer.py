"""Does the reply, B, end up giving the answer A?"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from semsim.core.difference import CONFIDENT, CRITICAL, LIKELY, TOP_SCORE, Change, Findings
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder
from semsim.core.text_pair import LinkedPassage, TextPair
from semsim.differences.json_values import compared_by_key
from semsim.differences.quantities import has_an_unexplained_number
from semsim.differences.wording import describe, quote
from semsim.linking.sources import with_evidence
from semsim.networks.reader_input import ANSWER
from semsim.structure.sentences import sentences
from semsim.tasks.answering.excerpt import stem, stems_of
from semsim.tasks.answering.final_answer import Answers, final_answers
from semsim.tasks.answering.rulings import Ruling, ruling
from semsim.tasks.answering.tool_calls import judged_by_key
from semsim.tasks.claims import RULED_OUT, ClaimTask

_LONGEST_REFERENCE = 45
_AMOUNTS = {"DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY", "MONEY", "PERCENT"}
_LONGEST_BARE_ANSWER = 5
_NAMING = {"NOUN", "PROPN", "NUM"}


@dataclass(frozen=True)
class Answer(ClaimTask):
    """The reply is the source, and the reference is the claim that it must back."""

    name, source, reads_question = "answer-1", "b", True
    hint = ANSWER
    unseen_kinds = ("addition", "specificity", "repetition", "untranslated", "citation")
    verdicts = {  # noqa: RUF012
        "a-follows": "B gives the answer",
        "contradiction": "B gives another answer",
        "neither": "B does not give the answer",
    }

    def pair_up(self, texts: TextPair) -> list[Passage]:
        """Only the words in which each text ends up answering are read."""
        answers = final_answers(texts)
        wanted = answers.reference.words.positions
        claims = [own for own in sentences(texts.b) if own.words[0] in wanted]
        if len(wanted) <= _LONGEST_REFERENCE:
            claims = [claims[0]._replace(words=list(wanted))]
        return with_evidence(texts, claims, self.evidence_limits, answers.reply.words.positions)

    def features(self, claim: TextPair, texts: TextPair) -> list[float]:
        """The network hardly tells 7,000 from 70000, so a missing number counts by itself."""
        return [*super().features(claim, texts), has_an_unexplained_number(claim, texts)]

    def judge(
        self,
        texts: TextPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        if by_key := judged_by_key(texts, self.probability):
            return by_key
        answers = final_answers(texts)
        if ruled := ruling(texts):
            found = self._ruled(texts, ruled)
        else:
            found = _naming_the_revision(super().judge(texts, passages, linked, finder), answers)
            found = _naming_the_rival(found, answers, texts.question)
        framing = answers.reply.framing, answers.reference.framing
        return found._replace(framing=framing, declines=answers.reply.declines)

    def contradicts(self, texts: TextPair, change: Change) -> bool:
        """Another answer is a word of the reference's sort, not the “written” that stands near."""
        given = {texts.a.words[k].pos for k in change.a}
        sorts = {word.pos for word in texts.b.content}
        if sorts & _NAMING:
            sorts = _NAMING
        is_rival = change.kind in ("negation", "roles") or bool(given & sorts)
        named = {stem(texts.a.words[k].lower) for k in change.a}
        only_echoes = change.kind != "negation" and named <= stems_of(texts.question)
        return is_rival and not only_echoes and super().contradicts(texts, change)

    def _ruled(self, texts: TextPair, ruled: Ruling) -> Findings:
        costs = np.zeros(len(texts.a.words)), np.zeros(len(texts.b.words))
        if not ruled.fault:
            return Findings([], "b-follows", costs, risk=0)
        probability = self.probability(ruled.unless, texts) if ruled.unless else RULED_OUT
        lost = TOP_SCORE * (1 - probability)
        costs[1][list(ruled.fault.b)] = lost / len(ruled.fault.b)
        if probability >= LIKELY:
            return Findings([], "b-follows", costs, risk=1 - probability)
        verdict = "contradiction" if ruled.fault.severity == CRITICAL else "neither"
        return Findings(
            [ruled.fault._replace(cost=lost, probability=1 - probability)],
            verdict,
            costs,
            risk=1 - probability,
        )

    def describe(self, texts: TextPair, change: Change) -> str:
        if compared_by_key(texts):
            return describe(texts, change)
        turned = texts.pipeline.with_languages(*texts.pipeline.languages[::-1])
        if ruled := ruling(TextPair(texts.b, texts.a, turned, question=texts.question)):
            return ruled.reason
        a, b = quote(texts.a, change.a), quote(texts.b, change.b)
        if change.kind in ("negation", "roles"):
            return describe(texts, change)
        if change.b:
            return f"B says {b}, not {a}"
        if {stem(texts.a.words[k].lower) for k in change.a} <= stems_of(texts.b.string):
            a = quote(texts.a, tuple(range(len(texts.a.words))))  # B does have that part of it
        return f"B does not give {a} as its answer"


def _naming_the_revision(found: Findings, answers: Answers) -> Findings:
    """A reply that changes its mind for the worse is told by the answer that it changes to."""
    reply, wanted = answers.reply, answers.reference.words
    is_another = reply.revised and wanted.stems.isdisjoint(reply.words.of(reply.revised).stems)
    if not is_another or found.verdict != "neither":
        return found
    cost = sum(change.cost or 0 for change in found.changes)
    change = Change(
        "replacement",
        reply.revised,
        wanted.positions,
        severity=CRITICAL,
        cost=cost,
        probability=found.risk or 0,
    )
    return found._replace(changes=[change], verdict="contradiction")


def _naming_the_rival(found: Findings, answers: Answers, question: str) -> Findings:
    """A wrong reply is told by its answer, if just one name or amount in it can be that."""
    reply, wanted = answers.reply.words, answers.reference.words
    serious = [change for change in found.changes if change.is_serious]
    if len(serious) != 1 or serious[0].a or (found.risk or 0) < CONFIDENT:
        return found
    said = wanted.stems | stems_of(question)
    is_amount = any(word.pos == "NUM" for word in wanted.words)
    rivals = [
        reply.of(word.position for word in words)
        for entity, words in groupby(reply.words, lambda word: word.entity)
        if entity and (entity in _AMOUNTS) == is_amount
    ]
    if len(reply.words) <= _LONGEST_BARE_ANSWER:
        rivals = [reply.of(word.position for word in reply.words if not word.is_punctuation)]
    elif not (is_amount or any(word.pos == "PROPN" for word in wanted.words)):
        return found
    rivals = [own for own in rivals if own.beyond(said)]
    if len(rivals) != 1 or answers.reply.declines or reply.is_negated:
        return found
    named = serious[0]._replace(
        kind="number" if is_amount else "replacement", a=rivals[0].positions
    )
    return found._replace(changes=[named if own.is_serious else own for own in found.changes])
