"""Replies that decline to answer, and references that say that there is no answer."""

import re

from semsim.core.difference import Change, Findings
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.differences.wording import quote
from semsim.pipeline.tasks.answer.exact import Ruling
from semsim.pipeline.tasks.answer.sides import wanted
from semsim.pipeline.tasks.replies import CLAIM, declines, reply_parts


def guess(texts: ParsedPair) -> Ruling | None:
    """Return the fault of a reply that guesses, where the reference says that no one can know."""
    cue = re.compile(texts.language.cues.answers.guess, re.IGNORECASE)
    for part in reply_parts(texts.a, texts.pipeline):
        words = part.sentence.words
        is_a_guess = part.role == CLAIM and cue.search(texts.a.quote(words[0], words[-1]))
        if is_a_guess and refuses(texts, texts.b):
            reason = "B guesses, where A says that there is no answer"
            return Ruling(Change("replacement", tuple(words), tuple(wanted(texts)), reason=reason))
    return None


def refuses(texts: ParsedPair, text: Text) -> bool:
    """Return whether the text says that there is no answer, or that it has none."""
    language = texts.language if text is texts.a else texts.language_of_b
    no_answer = language.cues.answers.no_answer
    if re.fullmatch(no_answer, text.string.strip(" .!<>[]"), re.IGNORECASE):
        return True
    if text.has_parse:
        has_a_verb = any(word.pos in ("VERB", "AUX") for word in text.words)
    else:
        has_a_verb = len(text.tokens) > 1
    is_a_title = text.string.istitle() and len(text.tokens) > 1  # such as "Don't Know Why"
    return has_a_verb and not is_a_title and declines(reply_parts(text, texts.pipeline))


def as_a_refusal(texts: ParsedPair, findings: Findings) -> Findings:
    """Return the findings on a failed reply, with its refusal as their one difference."""
    reference = tuple(wanted(texts))
    lack = Change(
        "addition",
        (),
        reference,
        probability=findings.risk or 0,
        cost=sum(change.cost or 0 for change in findings.changes),
        reason=f"B declines to answer, where A gives {quote(texts.b, reference)}",
    )
    return findings._replace(changes=[lack], verdict="neither", is_void=False)
