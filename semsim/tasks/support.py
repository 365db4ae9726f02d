"""How far does the source, A, back each sentence of B?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.core.difference import CRITICAL, LIKELY, TOP_SCORE, Change, Claim, Findings
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder
from semsim.core.text import Text
from semsim.core.text_pair import LinkedPassage, TextPair
from semsim.differences.quantities import (
    has_an_unexplained_number,
    invents_a_time,
    misquotes_a_cell,
)
from semsim.differences.wording import describe, quote
from semsim.linking.overlap import terms
from semsim.linking.sources import indexed, with_evidence
from semsim.networks.cross_encoder import predict
from semsim.networks.reader_input import SUPPORT
from semsim.structure.sentences import Sentence, sentences
from semsim.tasks.arithmetic.workings import parsed_question, with_workings
from semsim.tasks.citations import Citation, citations, cited_words
from semsim.tasks.claims import RULED_OUT, Check, ClaimTask, summed
from semsim.tasks.replies import CLAIM, ReplyPart, declines, reply_parts
from semsim.tasks.silence import is_refutable, where_told

_MISCITED, _MOST_EXTRA_WORDS = 0.3, 2


@dataclass(frozen=True)
class Support(ClaimTask):
    name, source, joins_references, reads_question = "support-1", "a", True, True
    hint, unseen_kinds = SUPPORT, ("omission", "specificity", "repetition", "untranslated")
    verdicts = {  # noqa: RUF012
        "b-follows": "The source backs B",
        "contradiction": "The source contradicts B",
        "neither": "The source does not back all of B",
    }

    def pair_up(self, texts: TextPair) -> list[Passage]:
        """Only claims are given evidence. The rest of B stands alone."""
        parts = reply_parts(texts.b, texts.pipeline)
        claims = [_claim(texts, part) for part in parts if part.role == CLAIM]
        passages = with_workings(texts, with_evidence(texts, claims, self.evidence_limits))
        claimed = {position for passage in passages for position in passage.b}
        rest = ([k for k in part.sentence.words if k not in claimed] for part in parts)
        passages += [Passage([], words, 0) for words in rest if words]
        return sorted(passages, key=lambda passage: passage.b[0])

    def features(self, claim: TextPair, texts: TextPair) -> list[float]:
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
        ]

    def probability(self, claim: TextPair, texts: TextPair) -> float:
        """In prose, a new time may follow from a duration. In data it does not."""
        fitted = super().probability(claim, texts)
        is_invented = _has_fields(texts) and invents_a_time(claim, texts)
        return min(fitted, RULED_OUT) if is_invented or misquotes_a_cell(claim, texts) else fitted

    def contradicts(self, texts: TextPair, change: Change) -> bool:
        """“The source says X, not Y” asserts more than “does not back Y”, and needs more."""
        is_sure = change.kind in ("negation", "number") or change.probability >= LIKELY
        is_loose = change.kind in ("replacement", "antonym") and not _are_alternatives(
            texts, change
        )
        # A price for one does not deny a total for six, even a wrong one.
        may_be_a_result = change.kind == "number" and _asks_with_a_number(texts)
        return is_sure and not (is_loose or may_be_a_result) and super().contradicts(texts, change)

    def judge(
        self,
        texts: TextPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        parts, of_claims = reply_parts(texts.b, texts.pipeline), iter(linked)
        checks, claims = [], []
        for part in parts:
            own = [self._check_silence(texts, part)] if is_refutable(texts, part) else []
            if part.role == CLAIM:
                check = self.check(texts, next(of_claims), finder)
                own.append(self._check_citations(texts, part, check))
            score = TOP_SCORE * min((check.probability for check in own), default=1)
            evidence = sorted({tuple(words) for check in own for words in check.evidence})
            workings = [working for check in own for working in check.workings]
            claims.append(
                Claim(part.sentence.words, score, list(map(list, evidence)), bool(own), workings)
            )
            checks += own
        found = summed(texts, checks)
        is_empty = found.verdict == "b-follows" and all(part.role != CLAIM for part in parts)
        return found._replace(
            verdict="neither" if is_empty else found.verdict,
            claims=claims,
            framing=((), [position for part in parts for position in part.framing]),
            declines=is_empty and declines(parts),
        )

    def _check_silence(self, texts: TextPair, part: ReplyPart) -> Check:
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

    def _check_citations(self, texts: TextPair, part: ReplyPart, check: Check) -> Check:
        """A claim that the source does not back has failed already, whatever it cites.

        Two readings of one claim may fall either side of even odds, so doubt is not enough.
        """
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

    def _cited_probability(self, texts: TextPair, part: ReplyPart, citation: Citation) -> float:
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

    def describe(self, texts: TextPair, change: Change) -> str:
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
            return f"The source backs {b}, but not in passage {' or '.join(citation.labels)}"
        if change.kind in ("negation", "roles"):
            return describe(texts, change)
        if change.a:
            return f"The source says {a}, not {b}"
        return f"The source {'does' if change.is_serious else 'may'} not back {b}"


def _asks_with_a_number(texts: TextPair) -> bool:
    return any(not own.is_loose for own in texts.language.quantities(parsed_question(texts)))


def _are_alternatives(texts: TextPair, change: Change) -> bool:
    """A word is not denied by a synonym, a clause or a field's name, nor a name by a noun."""
    a, b = (
        [text.words[k] for k in own if language.is_content(text.words[k])]
        for (text, language), own in zip(texts.sides, (change.a, change.b), strict=True)
    )
    last = texts.a.words[change.a[-1]]
    names_a_field = texts.a.string.startswith(":", last.end)
    is_name = [all(word.pos == "PROPN" for word in words) for words in (a, b)]
    has_a_name = [any(word.pos == "PROPN" for word in words) for words in (a, b)]
    if names_a_field or (any(is_name) and not all(has_a_name)):
        return False
    dictionary = texts.language.dictionary
    if len(a) == len(b) == 1 and a[0].lemma != b[0].lemma:
        return dictionary.are_opposites(a[0], b[0]) or not dictionary.are_synonyms(a[0], b[0])
    return abs(len(a) - len(b)) <= _MOST_EXTRA_WORDS


def _bare_topic(text: Text, positions: tuple[int, ...]) -> tuple[int, ...]:
    """Without a preposition before it or a stop after it."""
    words = (text.words[k] for k in positions)
    telling = (word.position for word in words if word.pos != "ADP" and word.form not in ".,;:")
    return tuple(telling) or positions


def _has_fields(texts: TextPair) -> bool:
    return any(block.kind == "field" for block in texts.a.blocks)


def _doubt_of_new_words(claim: TextPair, texts: TextPair) -> float:
    """Of those that the whole source lacks. A doubted word that it has may only be out of sight."""
    held = indexed(texts.a, texts.pipeline).holders.keys()
    doubts = enumerate(predict(claim).b.changed.tolist())
    return max((own for k, own in doubts if not terms(claim.b, [k])[0] <= held), default=0.0)


def _claim(texts: TextPair, part: ReplyPart) -> Sentence:
    """A pronoun points to an earlier claim, and never to a greeting or a reasoning trace."""
    parts, antecedent = reply_parts(texts.b, texts.pipeline), part.sentence.antecedent
    earlier = next((own.words for own in parts if own.sentence.words == antecedent), [])
    return part.sentence._replace(words=part.words, antecedent=earlier)
