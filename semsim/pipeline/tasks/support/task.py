"""How far does the source, A, back each sentence of B?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.core.difference import CONFIDENT, LIKELY, TOP_SCORE, Change, Claim, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder
from semsim.networks.cross_encoder import has_a_cascade, is_settled, predict
from semsim.networks.reader_input import SUPPORT
from semsim.pipeline.alignment.overlap import overlap, terms
from semsim.pipeline.alignment.sources import NARROW, EvidenceLimits, indexed, with_evidence
from semsim.pipeline.differences.quantities import (
    has_an_unexplained_number,
    invents_a_time,
    misquotes_a_cell,
    restates_a_limit,
)
from semsim.pipeline.differences.wording import describe, quote
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.pipeline.tasks.claims import RULED_OUT, ClaimTask
from semsim.pipeline.tasks.replies import (
    CLAIM,
    DECLINE,
    FRAMING,
    SILENCE,
    ReplyPart,
    declines,
    reply_parts,
)
from semsim.pipeline.tasks.support.arithmetic.workings import parsed_question, with_workings
from semsim.pipeline.tasks.support.citations import Citation, citations
from semsim.pipeline.tasks.support.grounding import draws_on_the_source
from semsim.pipeline.tasks.support.rivals import are_rivals
from semsim.pipeline.tasks.verdict import Check, conclude, is_a_copy, proven

_MISCITED = 0.3
"""Two readings of one claim may fall either side of even odds, so a citation gets some leeway."""
_NO_STATEMENT = "B has no statement that the source backs"


@dataclass(frozen=True)
class Support(ClaimTask):
    """Each sentence of the reply is read with the sentences of the source that bear on it."""

    name = "support-1"
    source = "a"
    joins_references = True
    reads_question = True
    hint = SUPPORT
    unseen_kinds = ("omission", "specificity", "repetition", "untranslated")
    verdicts = {  # noqa: RUF012
        "b-follows": "The source backs B",
        "contradiction": "The source contradicts B",
        "neither": "The source does not back all of B",
    }

    def pair_up(self, texts: ParsedPair) -> list[Passage]:
        """Return a passage for each sentence of B, with its evidence if it is read."""
        parts = reply_parts(texts.b, texts.pipeline)
        read = [part for part in parts if part.is_read]
        passages = _passages(texts, read, self.evidence_limits)
        if has_a_cascade(texts):
            # A claim keeps its narrow evidence if that is enough for the small network.
            passages = [
                narrow if self._is_clearly_backed(texts, narrow) else wide._replace(is_doubted=True)
                for narrow, wide in zip(_passages(texts, read, NARROW), passages, strict=True)
            ]
        passages += [Passage([], part.sentence.words, 0) for part in parts if not part.is_read]
        return sorted(passages, key=lambda passage: passage.b[0])

    def _is_clearly_backed(self, texts: ParsedPair, passage: Passage) -> bool:
        """Return whether the small network is sure, and no rule or other feature casts doubt."""
        if not passage.a:
            return False
        claim = texts.excerpt(passage)
        share_of_stems, _ = overlap(claim)
        # Here it can be sure and wrong: it takes "at least 8" for "not … more than 8".
        if share_of_stems == 0 or restates_a_limit(claim):
            return False
        return is_settled(claim) and self.probability(claim, texts) >= CONFIDENT

    def features(self, claim: ParsedPair, texts: ParsedPair) -> list[float]:
        """Return the features of the risk.

        Each further sentence is one more chance of a false alarm, and JSON fields are the hardest.
        """
        is_whole = len(claim.a.words) == len(texts.a.words)
        if is_whole or not self.counts_shared_words:
            doubt = predict(claim).b.changed.max()
        else:
            doubt = _doubt_of_new_words(claim, texts)
        return [
            *super().features(claim, texts),
            math.log(len(sentences(texts.b))),
            _has_fields(texts),
            is_whole,
            doubt,
            math.log(len(claim.b.words)),
            bool(texts.question),
            bool(claim.workings),
            has_an_unexplained_number(claim, texts),
            claim.role == FRAMING,
            claim.role in (SILENCE, DECLINE),
        ]

    def probability(self, claim: ParsedPair, texts: ParsedPair) -> float:
        """Return the fitted probability, unless the claim misquotes a field or a cell."""
        fitted = super().probability(claim, texts)
        # In prose, a new time may follow from a duration. In data it does not.
        is_invented = _has_fields(texts) and invents_a_time(claim, texts)
        return min(fitted, RULED_OUT) if is_invented or misquotes_a_cell(claim, texts) else fitted

    def contradicts(self, linked: LinkedPassage, change: Change) -> bool:
        """Return whether “The source says X, not Y” is true, which is more than “not backed”."""
        if linked.passage.role != CLAIM or not super().contradicts(linked, change):
            return False
        if change.kind in ("negation", "roles"):
            return change.kind == "negation" or change.probability >= LIKELY
        if change.kind == "number":
            # A price for one does not deny a total for six, even a wrong one.
            return are_rivals(linked, change) and not _asks_with_a_number(linked.texts)
        return change.probability >= LIKELY and are_rivals(linked, change)

    def judge(
        self,
        texts: ParsedPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        parts = reply_parts(texts.b, texts.pipeline)
        is_a_refusal = declines(parts)
        unjudged = iter(linked)
        checks, claims = [], []
        for part in parts:
            check = (
                self._check_sentence(texts, part, next(unjudged), finder) if part.is_read else None
            )
            if is_a_refusal and part.role == DECLINE:
                check = None  # to decline is no false claim, and it is no pass either
            if check:
                checks.append(check)
            claims.append(_record(part, check))
        if is_a_copy(texts):
            checks = [proven(list(range(len(texts.b.words))))]
        findings = conclude(texts, checks, _NO_STATEMENT, is_a_refusal)
        if findings.is_void:
            claims = [claim._replace(score=0.0) for claim in claims]
        unread = [word for part in parts if not part.is_read for word in part.sentence.words]
        return findings._replace(claims=claims, framing=((), unread))

    def _check_sentence(
        self, texts: ParsedPair, part: ReplyPart, linked: LinkedPassage, finder: Finder
    ) -> Check:
        check = self.check(texts, linked, finder)
        if is_a_copy(texts):
            return proven(check.words)._replace(evidence=check.evidence)
        check = check._replace(is_a_statement=draws_on_the_source(texts, part, linked, check))
        return self._check_citations(texts, part, check) if part.role == CLAIM else check

    def _check_citations(self, texts: ParsedPair, part: ReplyPart, check: Check) -> Check:
        """Return the check, failed if a cited passage does not back its words."""
        if check.probability < LIKELY:  # it has failed already, whatever it cites
            return check
        changes = []
        for citation in citations(texts, part.sentence.words):
            probability = self._cited_probability(texts, part, citation)
            if probability < _MISCITED:
                changes.append(_wrong_citation(texts, citation, 1 - probability))
        if not changes:
            return check
        at_fault = np.isin(check.words, [word for change in changes for word in change.b])
        return check._replace(
            probability=1 - max(change.probability for change in changes),
            changes=changes,
            blame=at_fault / at_fault.sum(),
        )

    def _cited_probability(self, texts: ParsedPair, part: ReplyPart, citation: Citation) -> float:
        """Return the probability that the cited passages back the words."""
        if citation.missing:
            return 0.0
        claim = _claim(texts, part)
        before = [position for position in claim.words if position < citation.words[0]]
        clause = claim._replace(words=citation.words, context=[*claim.context, *before])

        def backed(within: list[int] | None) -> float:
            (passage,) = with_evidence(texts, [clause], self.evidence_limits, within)
            (passage,) = with_workings(texts, [passage])
            return self.probability(texts.excerpt(passage), texts)

        probability = backed(citation.cited)
        if probability < LIKELY and clause.words != claim.words and backed(None) < LIKELY:
            return 1.0  # the clause is a fragment that no passage could back by itself
        return probability

    def describe(self, texts: ParsedPair, change: Change) -> str:
        if change.kind == "verbatim":
            return f"The source does not have “{change.quoted[1]}”"
        if change.kind in ("negation", "roles"):
            return describe(texts, change)
        claimed = quote(texts.b, change.b)
        if change.a:
            return f"The source says {quote(texts.a, change.a)}, not {claimed}"
        return f"The source {'does' if change.is_serious else 'may'} not back {claimed}"


def _passages(texts: ParsedPair, parts: list[ReplyPart], limits: EvidenceLimits) -> list[Passage]:
    """Return a passage for each of these sentences, with its evidence and its workings."""
    claims = [_claim(texts, part) for part in parts]
    with_sums = with_workings(texts, with_evidence(texts, claims, limits))
    return [
        passage._replace(role=part.role, is_doubted=_needs_more_thought(passage, part))
        for passage, part in zip(with_sums, parts, strict=True)
    ]


def _needs_more_thought(passage: Passage, part: ReplyPart) -> bool:
    """Return whether the claim is of a kind that the small network passes too readily.

    It trusts any working that gives the number, and any remark that the source is silent.
    """
    return bool(passage.workings) or part.role in (SILENCE, DECLINE)


def _wrong_citation(texts: ParsedPair, citation: Citation, probability: float) -> Change:
    words = tuple(citation.words)
    claimed = quote(texts.b, words)
    if citation.missing:
        reason = f"The source has no passage {citation.missing[0]}, which is cited for {claimed}"
    elif len(citation.labels) == 1:
        reason = f"The cited passage {citation.labels[0]} does not back {claimed}"
    else:
        reason = f"The cited passages {' and '.join(citation.labels)} do not back {claimed}"
    return Change("citation", (), words, probability=probability, reason=reason)


def _asks_with_a_number(texts: ParsedPair) -> bool:
    quantities = texts.language_of_b.quantities(parsed_question(texts))
    return any(not quantity.is_loose for quantity in quantities)


def _record(part: ReplyPart, check: Check | None) -> Claim:
    """Return what is told of one sentence."""
    if check is None:
        return Claim(part.sentence.words, TOP_SCORE, [], is_checked=False)
    score = TOP_SCORE * check.probability
    return Claim(part.sentence.words, score, check.evidence, workings=check.workings)


def _has_fields(texts: ParsedPair) -> bool:
    return any(block.kind == "field" for block in texts.a.blocks)


def _doubt_of_new_words(claim: ParsedPair, texts: ParsedPair) -> float:
    """Return the network's greatest doubt about a word that the whole source lacks.

    A doubted word that the source has may only be outside the evidence.
    """
    in_source = indexed(texts.a, texts.pipeline).holders.keys()
    greatest = 0.0
    for position, doubt in enumerate(predict(claim).b.changed.tolist()):
        stems, _ = terms(claim.b, [position])
        if not stems <= in_source:
            greatest = max(greatest, doubt)
    return greatest


def _claim(texts: ParsedPair, part: ReplyPart) -> Sentence:
    """Return the sentence as it is read. Its pronoun never points into a reasoning trace."""
    if texts.b.trace.isdisjoint(part.sentence.antecedent):
        return part.sentence
    return part.sentence._replace(antecedent=[])
