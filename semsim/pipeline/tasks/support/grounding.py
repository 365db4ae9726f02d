"""Tells whether a sentence of a reply states something that its source speaks of."""

from semsim.core.difference import CRITICAL
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.pipeline.alignment.overlap import overlap
from semsim.pipeline.differences.quantities import limits_the_same_number
from semsim.pipeline.tasks.replies import CLAIM, FRAMING, ReplyPart, reply_parts
from semsim.pipeline.tasks.statements import is_declarative, new_words, says_yes_or_no
from semsim.pipeline.tasks.support.arithmetic.workings import parsed_question
from semsim.pipeline.tasks.verdict import Check


def draws_on_the_source(
    texts: ParsedPair, part: ReplyPart, linked: LinkedPassage, check: Check
) -> bool:
    """Return whether the sentence can be the statement that a pass needs."""
    parts = reply_parts(texts.b, texts.pipeline)
    if texts.question and says_yes_or_no(texts.b, parts, texts.language_of_b):
        return True
    if not is_declarative(texts.b, part, texts.question, texts.language_of_b):
        return False
    if any(change.severity == CRITICAL for change in check.changes):
        return True  # what the source denies fails anyway, and with a more telling reason
    if part.role == CLAIM:
        return _has_a_linked_word(texts, linked) or bool(linked.passage.computed)
    if part.sentence.block.kind == "heading" or linked.texts.b.string.endswith(":"):
        return False
    # A rule such as "The load must be 90 kg or less" looks like a program's error message. A number
    # without a limit would not do, since real error messages have those.
    is_a_rule = part.role == FRAMING and limits_the_same_number(linked.texts)
    return is_a_rule or _quotes_the_source(linked)


def _has_a_linked_word(texts: ParsedPair, linked: LinkedPassage) -> bool:
    """Return whether a content word is linked. In a title, the question's words do not count."""
    words = linked.texts.b.words
    linked_words = [words[link.b] for link in linked.alignment.links]
    content = [word for word in linked_words if texts.language_of_b.is_content(word)]
    has_a_verb = any(word.pos in ("VERB", "AUX") for word in words)
    offers_a_choice = any(word.pos == "CCONJ" for word in parsed_question(texts).words)
    if has_a_verb or offers_a_choice:
        return bool(content)
    return bool(new_words(content, texts.question))


def _quotes_the_source(linked: LinkedPassage) -> bool:
    """Return whether the source has these very words, as a manual has "404 Not Found"."""
    sentence = linked.texts.b
    content_words = sum(map(linked.texts.language_of_b.is_content, sentence.words))
    return content_words > 1 and min(overlap(linked.texts)) == 1
