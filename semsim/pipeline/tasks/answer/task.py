"""Does the reply, B, end up giving the answer A?"""

from collections.abc import Sequence
from dataclasses import dataclass

from semsim.core.difference import LIKELY, Change, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder
from semsim.networks.reader_input import ANSWER
from semsim.pipeline.alignment.sources import with_evidence
from semsim.pipeline.differences.json_values import compared_by_key
from semsim.pipeline.differences.quantities import has_an_unexplained_number
from semsim.pipeline.differences.wording import describe, quote
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.tasks.answer.exact import Ruling, ruling
from semsim.pipeline.tasks.answer.refusals import as_a_refusal, guess, refuses
from semsim.pipeline.tasks.answer.rival import naming_the_rival
from semsim.pipeline.tasks.answer.sides import said, wanted
from semsim.pipeline.tasks.answer.substance import is_an_answer, is_no_reply
from semsim.pipeline.tasks.answer.tool_calls import judged_by_key
from semsim.pipeline.tasks.claims import RULED_OUT, ClaimTask
from semsim.pipeline.tasks.statements import new_words
from semsim.pipeline.tasks.verdict import (
    Check,
    conclude,
    evenly_blamed,
    is_a_copy,
    proven,
)

_LONGEST_REFERENCE = 45
"""Up to so many words, the reference is read as one claim."""
_NAMING = {"NOUN", "PROPN", "NUM"}
_NO_ANSWER = "B gives no answer"


@dataclass(frozen=True)
class Answer(ClaimTask):
    """The reply is the source, and the reference is the claim that it must back."""

    name = "answer-1"
    source = "b"
    reads_question = True
    hint = ANSWER
    unseen_kinds = ("addition", "specificity", "repetition", "untranslated", "citation")
    verdicts = {  # noqa: RUF012
        "a-follows": "B gives the answer",
        "contradiction": "B gives another answer",
        "neither": "B does not give the answer",
    }

    def pair_up(self, texts: ParsedPair) -> list[Passage]:
        """Return the reference, or each sentence of a long one, with the reply as its evidence."""
        words = wanted(texts)
        claims = [sentence for sentence in sentences(texts.b) if sentence.words[-1] >= words[0]]
        if len(words) <= _LONGEST_REFERENCE:
            claims = [claims[0]._replace(words=words)]
        return with_evidence(texts, claims, self.evidence_limits, said(texts))

    def features(self, claim: ParsedPair, texts: ParsedPair) -> list[float]:
        """Return the features. The network hardly tells 7,000 from 70000, so numbers have one."""
        return [*super().features(claim, texts), has_an_unexplained_number(claim, texts)]

    def judge(
        self,
        texts: ParsedPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        if by_key := judged_by_key(texts, self.probability):
            return by_key
        is_a_refusal = refuses(texts, texts.a)
        if is_a_copy(texts) or (is_a_refusal and refuses(texts, texts.b)):
            checks = [proven(wanted(texts))]
        else:
            checks = self._checks(texts, linked, finder)
        findings = conclude(texts, checks, _NO_ANSWER)
        if findings.passed:
            is_a_refusal = is_a_refusal and refuses(texts, texts.b)
        elif is_a_refusal:
            findings = as_a_refusal(texts, findings)
        else:
            findings = naming_the_rival(texts, findings)
        unread = sorted(set(range(len(texts.a.words))).difference(said(texts)))
        return findings._replace(framing=(unread, sorted(texts.b.trace)), declines=is_a_refusal)

    def _checks(
        self, texts: ParsedPair, linked: Sequence[LinkedPassage], finder: Finder
    ) -> list[Check]:
        if is_no_reply(texts):
            return []
        if ruled := guess(texts) or ruling(texts, said(texts), texts.b.without_traces()):
            checks = [self._check_ruling(texts, ruled)]
        else:
            checks = [_with_one_omission(self.check(texts, passage, finder)) for passage in linked]
        is_exact = ruled is not None and ruled.unless is None
        answers = is_exact or is_an_answer(texts, min(check.probability for check in checks))
        return [check._replace(is_a_statement=answers) for check in checks]

    def _check_ruling(self, texts: ParsedPair, ruled: Ruling) -> Check:
        if not ruled.fault:
            return proven(wanted(texts))
        probability = self.probability(ruled.unless, texts) if ruled.unless else RULED_OUT
        faults = []
        if probability < LIKELY:
            faults.append(ruled.fault._replace(probability=1 - probability))
        return evenly_blamed(list(ruled.fault.b), probability, faults)

    def contradicts(self, linked: LinkedPassage, change: Change) -> bool:
        """Return whether the reply has a word of the reference's sort in the reference's place."""
        texts = linked.texts
        if change.kind == "negation":
            return super().contradicts(linked, change)
        given = new_words([texts.a.words[position] for position in change.a], texts.question)
        sorts = {word.pos for word in texts.b.content}
        if sorts & _NAMING:
            sorts = _NAMING
        is_rival = any(change.kind == "roles" or word.pos in sorts for word in given)
        is_absent = new_words([texts.b.words[position] for position in change.b], texts.a.string)
        return (
            is_rival
            and (change.kind == "roles" or bool(is_absent) or not texts.b.content)
            and super().contradicts(linked, change)
        )

    def describe(self, texts: ParsedPair, change: Change) -> str:
        a, b = quote(texts.a, change.a), quote(texts.b, change.b)
        if change.kind in ("negation", "roles") or compared_by_key(texts):
            return describe(texts, change)
        if change.b:
            return f"B says {b}, not {a}"
        if not new_words([texts.a.words[position] for position in change.a], texts.b.string):
            a = quote(texts.a, tuple(range(len(texts.a.words))))  # B does have that part of it
        return f"B does not give {a} as its answer"


def _with_one_omission(check: Check) -> Check:
    """Return the check with all that the reply lacks as one change, which is told only once."""
    lacking = [change for change in check.changes if change.is_serious and not change.a]
    if len(lacking) < 2:
        return check
    words = tuple(sorted(position for change in lacking for position in change.b))
    likeliest = max(lacking, key=lambda change: change.probability)
    others = [change for change in check.changes if change not in lacking]
    return check._replace(changes=[*others, likeliest._replace(b=words)])
