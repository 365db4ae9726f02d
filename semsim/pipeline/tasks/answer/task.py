"""Does the reply, B, end up giving the answer A?"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from semsim.core.difference import CONFIDENT, CRITICAL, LIKELY, Change, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage
from semsim.core.pipeline import Finder
from semsim.core.text import Text, Word
from semsim.networks.reader_input import ANSWER
from semsim.pipeline.alignment.sources import with_evidence
from semsim.pipeline.differences.json_values import compared_by_key
from semsim.pipeline.differences.quantities import has_an_unexplained_number
from semsim.pipeline.differences.unrelated import are_unrelated
from semsim.pipeline.differences.wording import describe, quote
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.tasks.answer.exact import Ruling, ruling
from semsim.pipeline.tasks.answer.final_answer import final_answer, own_turn
from semsim.pipeline.tasks.answer.results import lone_number
from semsim.pipeline.tasks.answer.tool_calls import judged_by_key
from semsim.pipeline.tasks.claims import RULED_OUT, Check, ClaimTask, conclude, is_a_copy, proven
from semsim.pipeline.tasks.replies import CLAIM, declines, reply_parts
from semsim.pipeline.tasks.statements import echoes, is_declarative, new_words
from semsim.runtime.caching import remembered

_LONGEST_REFERENCE = 45
"""Up to so many words, the reference is read as one claim."""
_LONGEST_BARE_ANSWER = 5
_AMOUNTS = {"DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY", "MONEY", "PERCENT"}
_NAMING = {"NOUN", "PROPN", "NUM"}
_MARKUP = re.compile(r"<[^<>]*>|\{\{")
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
        wanted = _wanted(texts)
        claims = [sentence for sentence in sentences(texts.b) if sentence.words[-1] >= wanted[0]]
        if len(wanted) <= _LONGEST_REFERENCE:
            claims = [claims[0]._replace(words=wanted)]
        return with_evidence(texts, claims, self.evidence_limits, _said(texts))

    def features(self, claim: ParsedPair, texts: ParsedPair) -> list[float]:
        """The network hardly tells 7,000 from 70000, so a missing number counts by itself."""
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
        is_a_refusal = _declines(texts, texts.a)
        if is_a_copy(texts) or (is_a_refusal and _declines(texts, texts.b)):
            checks = [proven(_wanted(texts), [])]
        else:
            checks = self._checks(texts, linked, finder)
        found = conclude(texts, checks, _NO_ANSWER)
        if found.passed:
            is_a_refusal = is_a_refusal and _declines(texts, texts.b)
        elif is_a_refusal:
            found = _as_a_refusal(texts, found)
        else:
            found = _naming_the_rival(texts, found)
        unread = sorted(set(range(len(texts.a.words))).difference(_said(texts)))
        return found._replace(framing=(unread, sorted(texts.b.trace)), declines=is_a_refusal)

    def _checks(
        self, texts: ParsedPair, linked: Sequence[LinkedPassage], finder: Finder
    ) -> list[Check]:
        if _is_no_reply(texts):
            return []
        if ruled := _guess(texts) or ruling(texts, _said(texts), _without_traces(texts.b)):
            checks = [self._check_ruling(texts, ruled)]
        else:
            checks = [self.check(texts, passage, finder) for passage in linked]
        is_exact = ruled is not None and ruled.unless is None
        is_an_answer = is_exact or _is_an_answer(texts, min(check.probability for check in checks))
        return [check._replace(is_a_statement=is_an_answer) for check in checks]

    def _check_ruling(self, texts: ParsedPair, ruled: Ruling) -> Check:
        if not ruled.fault:
            return proven(_wanted(texts), [])
        probability = self.probability(ruled.unless, texts) if ruled.unless else RULED_OUT
        words = list(ruled.fault.b)
        faults = []
        if probability < LIKELY:
            faults.append(ruled.fault._replace(probability=1 - probability))
        return Check(words, probability, faults, np.full(len(words), 1 / len(words)), [])

    def contradicts(self, linked: LinkedPassage, change: Change) -> bool:
        """Another answer is a word of the reference's sort, not the “written” that stands near."""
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


@remembered
def _said(texts: ParsedPair) -> list[int]:
    """Return the words of the reply that are read."""
    return own_turn(texts.a, texts.question, texts.language)


@remembered
def _wanted(texts: ParsedPair) -> list[int]:
    """Return the words of the reference that count. Of a worked solution, that is its result."""
    words = _without_traces(texts.b)
    final = final_answer(texts.b, words, texts.language)
    is_a_result = final and final.is_marked and lone_number(final.string, texts.language)
    return final.words if final and is_a_result else words


def _without_traces(text: Text) -> list[int]:
    return [position for position in range(len(text.words)) if position not in text.trace]


def _is_no_reply(texts: ParsedPair) -> bool:
    """Return whether it is only a reasoning trace or the question, or stops within the answer."""
    is_a_trace = all(block.kind == "trace" for block in texts.a.blocks)
    return is_a_trace or echoes(texts.a.string, texts.question) or _stops_in_mid_word(texts)


def _stops_in_mid_word(texts: ParsedPair) -> bool:
    """The network completes "The capital is Canb" to the reference."""
    last = texts.a.words[-1]
    if len(texts.a.words) < _LONGEST_BARE_ANSWER or not last.form.isalpha():
        return False  # a bare "Sept" or "Chris" is a short form
    lacking = new_words(list(texts.b.words), texts.a.string)
    return any(word.form.startswith(last.form) for word in lacking)


def _is_an_answer(texts: ParsedPair, probability: float) -> bool:
    """Return whether the reply states anything, given the probability that it is right.

    "Afraid not" looks like framing, and "Help!" may be a title. Such a reply counts only if it is
    short or has only the reference's words, and the network is sure of it.
    """
    if probability < LIKELY and _is_beside_the_point(texts):
        return False
    parts = reply_parts(texts.a, texts.pipeline)
    if any(
        part.role == CLAIM and is_declarative(texts.a, part, texts.question, texts.language)
        for part in parts
    ):
        return True
    if _has_the_reference(texts):  # "HTTP 429 Too Many Requests" does not answer "400 + 29?"
        is_plain = not new_words(list(texts.a.words), f"{texts.b.string} {texts.question}")
    else:
        is_plain = len(texts.a.tokens) <= _LONGEST_BARE_ANSWER
    return is_plain and probability >= CONFIDENT


def _is_beside_the_point(texts: ParsedPair) -> bool:
    """Return whether the reply has nothing to do with the reference or the question.

    Without a question, or in a few words, it may well be another answer.
    """
    if _MARKUP.search(texts.a.typed.string) and not _MARKUP.search(texts.b.typed.string):
        return not texts.a.trace  # an error page, or a template's placeholder
    content = list(texts.a.content)
    if not texts.question or len(texts.a.tokens) <= _LONGEST_BARE_ANSWER:
        return False
    has_a_candidate = _has_a_name_or_number(texts.a) and _has_a_name_or_number(texts.b)
    is_all_new = new_words(content, texts.question) == new_words(content, "")
    return is_all_new and not has_a_candidate and are_unrelated(texts)


def _has_a_name_or_number(text: Text) -> bool:
    return any(word.entity or any(map(str.isdigit, word.form)) for word in text.words)


def _has_the_reference(texts: ParsedPair) -> bool:
    wanted = [texts.b.words[position] for position in _wanted(texts)]
    return bool(new_words(wanted, "")) and not new_words(wanted, texts.a.string)


def _guess(texts: ParsedPair) -> Ruling | None:
    """Where there is no answer, a reply may go on to say what is known, but not to guess."""
    cue = re.compile(texts.language.cues.answers.guess, re.IGNORECASE)
    for part in reply_parts(texts.a, texts.pipeline):
        words = part.sentence.words
        is_a_guess = part.role == CLAIM and cue.search(texts.a.quote(words[0], words[-1]))
        if is_a_guess and _declines(texts, texts.b):
            reason = "B guesses, where A says that there is no answer"
            return Ruling(Change("replacement", tuple(words), tuple(_wanted(texts)), reason=reason))
    return None


def _declines(texts: ParsedPair, text: Text) -> bool:
    """Return whether the text says that there is no answer, or that it has none."""
    no_answer = texts.language.cues.answers.no_answer
    if re.fullmatch(no_answer, text.string.strip(" .!<>[]"), re.IGNORECASE):
        return True
    has_a_verb = any(word.pos in ("VERB", "AUX") for word in text.words)
    is_a_title = text.string.istitle() and len(text.tokens) > 1  # such as "Don't Know Why"
    return has_a_verb and not is_a_title and declines(reply_parts(text, texts.pipeline))


def _as_a_refusal(texts: ParsedPair, found: Findings) -> Findings:
    wanted = tuple(_wanted(texts))
    lack = Change(
        "addition",
        (),
        wanted,
        probability=found.risk or 0,
        cost=sum(change.cost or 0 for change in found.changes),
        reason=f"B declines to answer, where A gives {quote(texts.b, wanted)}",
    )
    return found._replace(changes=[lack], verdict="neither", is_void=False)


def _naming_the_rival(texts: ParsedPair, found: Findings) -> Findings:
    """Tell a wrong reply by its answer, if just one name or amount in it can be that."""
    serious = [change for change in found.changes if change.is_serious]
    if len(serious) != 1 or serious[0].a or serious[0].reason or (found.risk or 0) < CONFIDENT:
        return found
    if _has_the_reference(texts):  # then the reply's other names need not be its answer
        return found
    reply = [texts.a.words[position] for position in _said(texts)]
    wanted = [texts.b.words[position] for position in _wanted(texts)]
    is_an_amount = any(word.pos == "NUM" for word in wanted)
    rivals: list[list[Word]] = []
    if len(reply) <= _LONGEST_BARE_ANSWER:
        rivals = [[word for word in reply if not word.is_punctuation]]
    elif is_an_amount or any(word.pos == "PROPN" for word in wanted):
        entities = groupby(reply, lambda word: word.entity)
        rivals = [
            list(words) for kind, words in entities if kind and (kind in _AMOUNTS) == is_an_amount
        ]
    rivals = [words for words in rivals if new_words(words, f"{texts.b.string} {texts.question}")]
    if len(rivals) != 1 or any(map(texts.language.is_negator, reply)):
        return found
    named = serious[0]._replace(
        kind="number" if is_an_amount else "replacement",
        a=tuple(word.position for word in rivals[0]),
        severity=CRITICAL,
    )
    changes = [named if change.is_serious else change for change in found.changes]
    return found._replace(changes=changes, verdict="contradiction")
