"""How far does the source, A, back each sentence of B?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.core.difference import CRITICAL, LIKELY, TOP_SCORE, Change, Claim, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder
from semsim.core.text import Text
from semsim.networks.cross_encoder import predict
from semsim.networks.reader_input import SUPPORT
from semsim.pipeline.alignment.overlap import overlap, terms
from semsim.pipeline.alignment.sources import indexed, with_evidence
from semsim.pipeline.differences.quantities import (
    has_an_unexplained_number,
    invents_a_time,
    misquotes_a_cell,
)
from semsim.pipeline.differences.wording import describe, quote
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.pipeline.tasks.claims import RULED_OUT, Check, ClaimTask, conclude, is_a_copy, proven
from semsim.pipeline.tasks.replies import (
    CLAIM,
    DECLINE,
    FRAMING,
    SILENCE,
    ReplyPart,
    declines,
    reply_parts,
)
from semsim.pipeline.tasks.statements import is_declarative, new_words, says_yes_or_no
from semsim.pipeline.tasks.support.arithmetic.workings import parsed_question, with_workings
from semsim.pipeline.tasks.support.citations import Citation, citations, cited_words
from semsim.pipeline.tasks.support.rivals import are_rivals
from semsim.pipeline.tasks.support.silence import is_refutable, where_told

_MISCITED = 0.3
"""Two readings of one claim may fall either side of even odds, so a citation gets some leeway."""
_NO_STATEMENT = "B has no statement that the source backs"


@dataclass(frozen=True)
class Support(ClaimTask):
    name, source, joins_references, reads_question = "support-1", "a", True, True
    hint, unseen_kinds = SUPPORT, ("omission", "specificity", "repetition", "untranslated")
    verdicts = {  # noqa: RUF012
        "b-follows": "The source backs B",
        "contradiction": "The source contradicts B",
        "neither": "The source does not back all of B",
    }

    def pair_up(self, texts: ParsedPair) -> list[Passage]:
        """Return a passage for each sentence of B, with its evidence if it is read."""
        parts = reply_parts(texts.b, texts.pipeline)
        read = [part for part in parts if part.is_read]
        claims = [_claim(texts, part) for part in read]
        found = with_workings(texts, with_evidence(texts, claims, self.evidence_limits))
        passages = [
            passage._replace(role=part.role) for passage, part in zip(found, read, strict=True)
        ]
        passages += [Passage([], part.sentence.words, 0) for part in parts if not part.is_read]
        return sorted(passages, key=lambda passage: passage.b[0])

    def features(self, claim: ParsedPair, texts: ParsedPair) -> list[float]:
        """Each further claim is one more chance of a false alarm, and fields are the hardest."""
        is_whole = len(claim.a.words) == len(texts.a.words)
        return [
            *super().features(claim, texts),
            math.log(len(sentences(texts.b))),
            _has_fields(texts),
            is_whole,
            predict(claim).b.changed.max() if is_whole else _doubt_of_new_words(claim, texts),
            math.log(len(claim.b.words)),
            bool(texts.question),
            bool(claim.workings),
            has_an_unexplained_number(claim, texts),
            claim.role == FRAMING,
            claim.role in (SILENCE, DECLINE),
        ]

    def probability(self, claim: ParsedPair, texts: ParsedPair) -> float:
        """In prose, a new time may follow from a duration. In data it does not."""
        fitted = super().probability(claim, texts)
        is_invented = _has_fields(texts) and invents_a_time(claim, texts)
        return min(fitted, RULED_OUT) if is_invented or misquotes_a_cell(claim, texts) else fitted

    def contradicts(self, linked: LinkedPassage, change: Change) -> bool:
        """“The source says X, not Y” asserts more than “does not back Y”, and needs more."""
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
        unjudged = iter(linked)
        checks: list[Check] = []
        claims = []
        for part in parts:
            if part.is_read:
                of_sentence = self._check_sentence(texts, part, next(unjudged), finder)
                checks += of_sentence
                claims.append(_record(part, of_sentence))
            else:
                claims.append(Claim(part.sentence.words, TOP_SCORE, [], is_checked=False))
        if is_a_copy(texts):
            checks = [proven(list(range(len(texts.b.words))), [])]
        found = conclude(texts, checks, _NO_STATEMENT, declines(parts))
        unread = [k for part in parts if not part.is_read for k in part.sentence.words]
        if found.is_void:
            claims = [claim._replace(score=0.0) for claim in claims]
        return found._replace(claims=claims, framing=((), unread))

    def _check_sentence(
        self, texts: ParsedPair, part: ReplyPart, linked: LinkedPassage, finder: Finder
    ) -> list[Check]:
        check = self.check(texts, linked, finder)
        if is_a_copy(texts):
            return [proven(check.words, check.evidence)]
        checks = [self._check_silence(texts, part)] if is_refutable(texts, part) else []
        if declines(reply_parts(texts.b, texts.pipeline)) and part.role != FRAMING:
            return checks  # to decline is no false claim, and it is no pass either
        check = check._replace(is_a_statement=_draws_on_the_source(texts, part, linked, check))
        if part.role == CLAIM:
            check = self._check_citations(texts, part, check)
        return [*checks, check]

    def _check_silence(self, texts: ParsedPair, part: ReplyPart) -> Check:
        told, telling = where_told(texts, part, cited_words(texts, part))
        blame = np.full(len(part.unsaid), 1 / len(part.unsaid))
        if told < LIKELY:
            return Check(part.unsaid, 1 - told, [], blame, [])
        # A source may itself say that something is not known.
        repeats = self.probability(texts.excerpt(Passage(telling, part.sentence.words, 0)), texts)
        denial = Change(
            "replacement",
            tuple(telling),
            tuple(part.unsaid),
            probability=min(told, 1 - repeats),
            severity=CRITICAL,
        )
        changes = [denial] if repeats < LIKELY else []
        return Check(part.unsaid, max(1 - told, repeats), changes, blame, [telling])

    def _check_citations(self, texts: ParsedPair, part: ReplyPart, check: Check) -> Check:
        """A claim that the source does not back has failed already, whatever it cites."""
        if check.probability < LIKELY:
            return check
        weighed = [
            (self._cited_probability(texts, part, own), own) for own in citations(texts, part)
        ]
        wrong = [(probability, own) for probability, own in weighed if probability < _MISCITED]
        if not wrong:
            return check
        changes = [
            Change("citation", (), tuple(own.words), probability=1 - backed)
            for backed, own in wrong
        ]
        blame = np.isin(check.words, [k for change in changes for k in change.b])
        probability = min(probability for probability, _ in wrong)
        return check._replace(probability=probability, changes=changes, blame=blame / blame.sum())

    def _cited_probability(self, texts: ParsedPair, part: ReplyPart, citation: Citation) -> float:
        """That the cited passages back the words."""
        if citation.missing:
            return 0.0
        claim = _claim(texts, part)
        before = [k for k in claim.words if k < citation.words[0]]
        clause = claim._replace(words=citation.words, context=[*claim.context, *before])

        def backed(within: list[int] | None) -> float:
            (passage,) = with_evidence(texts, [clause], self.evidence_limits, within)
            (passage,) = with_workings(texts, [passage])
            return self.probability(texts.excerpt(passage), texts)

        probability = backed(citation.cited)
        is_a_fragment = probability < LIKELY and clause.words != claim.words
        return 1.0 if is_a_fragment and backed(None) < LIKELY else probability

    def describe(self, texts: ParsedPair, change: Change) -> str:
        a, b = quote(texts.a, change.a), quote(texts.b, change.b)
        if change.kind == "verbatim":
            return f"The source does not have “{change.quoted[1]}”"
        parts = reply_parts(texts.b, texts.pipeline)
        part = next(own for own in parts if change.b[0] in own.sentence.words)
        if change.b[0] in part.unsaid:
            topic = quote(texts.b, _bare_topic(texts.b, change.b))
            return f"B says that the source is silent on {topic}, but it says {a}"
        if change.kind == "citation":
            citation = next(own for own in citations(texts, part) if change.b[0] in own.words)
            if citation.missing:
                return f"The source has no passage {citation.missing[0]}, which is cited for {b}"
            if len(citation.labels) == 1:
                return f"The cited passage {citation.labels[0]} does not back {b}"
            return f"The cited passages {' and '.join(citation.labels)} do not back {b}"
        if change.kind in ("negation", "roles"):
            return describe(texts, change)
        if change.a:
            return f"The source says {a}, not {b}"
        return f"The source {'does' if change.is_serious else 'may'} not back {b}"


def _asks_with_a_number(texts: ParsedPair) -> bool:
    return any(not own.is_loose for own in texts.language.quantities(parsed_question(texts)))


def _draws_on_the_source(
    texts: ParsedPair, part: ReplyPart, linked: LinkedPassage, check: Check
) -> bool:
    """Return whether the sentence states something of which the source speaks."""
    parts = reply_parts(texts.b, texts.pipeline)
    if texts.question and says_yes_or_no(texts.b, parts, texts.language):
        return True
    if not is_declarative(texts.b, part, texts.question, texts.language):
        return False
    if any(change.severity == CRITICAL for change in check.changes):
        return True  # what the source denies fails anyway, and with a more telling reason
    content = {word.position for word in linked.texts.b.words if texts.language.is_content(word)}
    if part.role == CLAIM:
        words = linked.texts.b.words
        grounded = [words[link.b] for link in linked.alignment.links if link.b in content]
        has_a_verb = any(word.pos in ("VERB", "AUX") for word in words)
        offers_a_choice = any(word.pos == "CCONJ" for word in parsed_question(texts).words)
        if not (has_a_verb or offers_a_choice):  # a title only names what was asked about
            grounded = new_words(grounded, texts.question)
        return bool(grounded or linked.passage.workings)
    # "404 Not Found" looks like an error, but is an answer where the source has these very words.
    is_a_title = part.sentence.block.kind == "heading" or linked.texts.b.string.endswith(":")
    return len(content) > 1 and min(overlap(linked.texts)) == 1 and not is_a_title


def _record(part: ReplyPart, checks: list[Check]) -> Claim:
    """Return what is told of one sentence."""
    score = TOP_SCORE * min((check.probability for check in checks), default=1)
    evidence = sorted({tuple(words) for check in checks for words in check.evidence})
    workings = [working for check in checks for working in check.workings]
    return Claim(part.sentence.words, score, list(map(list, evidence)), bool(checks), workings)


def _bare_topic(text: Text, positions: tuple[int, ...]) -> tuple[int, ...]:
    """Without a preposition before it or a stop after it."""
    words = (text.words[k] for k in positions)
    telling = (word.position for word in words if word.pos != "ADP" and word.form not in ".,;:")
    return tuple(telling) or positions


def _has_fields(texts: ParsedPair) -> bool:
    return any(block.kind == "field" for block in texts.a.blocks)


def _doubt_of_new_words(claim: ParsedPair, texts: ParsedPair) -> float:
    """Of those that the whole source lacks. A doubted word that it has may only be out of sight."""
    held = indexed(texts.a, texts.pipeline).holders.keys()
    doubts = enumerate(predict(claim).b.changed.tolist())
    return max((own for k, own in doubts if not terms(claim.b, [k])[0] <= held), default=0.0)


def _claim(texts: ParsedPair, part: ReplyPart) -> Sentence:
    """Return the sentence as it is read. Its pronoun never points into a reasoning trace."""
    if texts.b.trace.isdisjoint(part.sentence.antecedent):
        return part.sentence
    return part.sentence._replace(antecedent=[])
