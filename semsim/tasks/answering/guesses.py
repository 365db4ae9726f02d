"""Replies that offer the right answer as one of several guesses."""

import re
from itertools import combinations, pairwise

from semsim.core.text import Word
from semsim.tasks.answering.excerpt import Excerpt, stems_of

_INSIDE_A_NAME = re.compile(r"(?:of|of the|the|[-–'.]|'s|de|da|van|von|)")
_FEWEST_IN_A_BARE_LIST = 3
_LONGEST_GUESS, _REACH_OF_A_NEGATOR = 4, 2


def guesses(reply: Excerpt, reference: Excerpt, question: str) -> list[Excerpt]:
    """The rivals among which the reference stands, itself included. Empty if there are none."""
    asked, cues = stems_of(question), reply.cues
    wanted = reference.stems - asked
    if not wanted or reference.find(rf"\b(?:{cues.alternative})\b"):
        return []
    phrases = _phrases(reply, asked)
    right = [own for own in phrases if own.stems & wanted]
    if len(right) != 1 or len(right[0].stems & wanted) * 2 < len(wanted):
        return []  # a reply that names it again has settled on it
    asks_for_several = re.search(cues.asks_for_several, question, re.IGNORECASE)
    chain = _listed(reply, phrases, right[0]) or _chain(reply, phrases, right[0])
    if asks_for_several or len(chain) < 2 or _has_aliases(chain):
        return []
    return chain if _are_offered_as_rivals(reply, chain, phrases) else []


def is_among_those_asked_for(reply: Excerpt, reference: Excerpt, question: str) -> bool:
    """Whether several things are asked for, and the reply only lists some, with the reference."""
    cues, asked = reply.cues, stems_of(question)
    if not re.search(cues.asks_for_several, question, re.IGNORECASE):
        return False
    if reply.is_negated or reply.find(rf"{cues.guess}|\b(?:{cues.alternative})\b"):
        return False
    phrases = _phrases(reply, asked)
    right = [own for own in phrases if own.stems == reference.stems]
    chain = right and (_listed(reply, phrases, right[0]) or _chain(reply, phrases, right[0]))
    return len(chain) == len(phrases) > 1


def _are_offered_as_rivals(reply: Excerpt, chain: list[Excerpt], phrases: list[Excerpt]) -> bool:
    cues, first, last = reply.cues, chain[0].positions[0], chain[-1].positions[-1]
    touched = (s for s in reply.sentences if s.positions[-1] >= first and s.positions[0] <= last)
    around = reply.of(k for sentence in touched for k in sentence.positions)
    is_denied = around.before(first).after(first - _REACH_OF_A_NEGATOR - 1).is_negated
    if is_denied or around.find(cues.alias):
        return False
    gaps = [_gap(reply, *pair) for pair in pairwise(chain)]
    is_hedged = bool(reply.before(last).find(cues.guess))
    is_long = len(chain) >= _FEWEST_IN_A_BARE_LIST
    if any(gap.find(rf"\b(?:{cues.alternative})\b") for gap in gaps):
        is_all = all(own in chain for own in phrases if own.positions[0] in around.positions)
        may_be_synonyms = not is_long and _sort(chain[0]) == "word"
        return is_hedged or (is_all and not may_be_synonyms)
    if any(gap.find(cues.guess) for gap in gaps):
        return True
    if _is_an_address(chain):
        return False
    if around.after(first).find(rf"(?<!\w)(?:{cues.addition})(?!\w)"):
        return is_hedged and is_long
    if is_hedged:
        return is_long or _is_a_list(reply, chain)
    return is_long and len(chain) == len(phrases)


def _phrases(reply: Excerpt, asked: set[str]) -> list[Excerpt]:
    """The runs of words that say more than the question and the hedges do."""
    hedges = {k for own in reply.find(reply.cues.guess) for k in own.positions}
    openings = {block.words.start for block in reply.text.blocks}
    runs: list[list[int]] = []
    for word in reply.beyond(asked):
        if word.position in hedges:
            continue
        gap = reply.text.words[runs[-1][-1] + 1 : word.position] if runs else ()
        is_joined = runs and word.position not in openings and _joins(gap, reply, runs[-1][-1])
        if is_joined:
            runs[-1] += range(runs[-1][-1] + 1, word.position + 1)
        else:
            runs.append([word.position])
    return [reply.of(run) for run in runs]


def _joins(gap: tuple[Word, ...], reply: Excerpt, last: int) -> bool:
    between = " ".join(word.lower for word in gap)
    is_a_stop = between == "." and len(reply.text.words[last].form) > 1
    return bool(_INSIDE_A_NAME.fullmatch(between)) and not is_a_stop


def _chain(reply: Excerpt, phrases: list[Excerpt], right: Excerpt) -> list[Excerpt]:
    """The phrases of one sort that are coordinated with the right one."""
    chains = [[phrases[0]]]
    for before, phrase in pairwise(phrases):
        if _sort(before) == _sort(phrase) != "" and _coordinates(_gap(reply, before, phrase)):
            chains[-1].append(phrase)
        else:
            chains.append([phrase])
    return next(chain for chain in chains if right in chain)


def _coordinates(gap: Excerpt) -> bool:
    if gap.is_negated or gap.find(r"[()]"):
        return False
    cues = gap.cues
    is_bare = re.fullmatch(rf"[,;/?]?\s*(?:{cues.addition})?\s*(?:the|an?)?", gap.string.lower())
    return bool(is_bare or gap.find(rf"\b(?:{cues.alternative})\b|{cues.guess}"))


def _listed(reply: Excerpt, phrases: list[Excerpt], right: Excerpt) -> list[Excerpt]:
    """What each item of a list opens with, if the right answer is among that."""
    items = [block.words for block in reply.text.blocks if block.marker and block.depth == 1]
    heads = (next((own for own in phrases if own.positions[0] in item), None) for item in items)
    alike = [own for own in heads if own and _sort(own) == _sort(right) != ""]
    return alike if right in alike and len(alike) == len(items) else []


def _is_a_list(reply: Excerpt, chain: list[Excerpt]) -> bool:
    return sum(any(own.positions[0] in b.words for own in chain) for b in reply.text.blocks) > 1


def _gap(reply: Excerpt, before: Excerpt, after: Excerpt) -> Excerpt:
    return reply.after(before.positions[-1]).before(after.positions[0])


def _sort(phrase: Excerpt) -> str:
    """Empty for what is too long, or too much of a clause, to be a guess."""
    words = phrase.content
    if len(words) > _LONGEST_GUESS or (len(words) > 1 and any(w.pos == "VERB" for w in words)):
        return ""
    if any(word.pos == "NUM" or word.form[0].isdigit() for word in words):
        return "number"
    is_common = all(word.pos != "PROPN" and word.position in _openings(phrase) for word in words)
    return "name" if words[-1].form[0].isupper() and not is_common else "word"


def _openings(phrase: Excerpt) -> set[int]:
    """Where a capital says nothing: first in a text whose other words are small."""
    is_small = all(word.form.islower() for word in phrase.text.tokens[1:])
    return {0} if is_small else set()


def _has_aliases(chain: list[Excerpt]) -> bool:
    """Whether two are one thing: a name and its short form, or an amount in two units."""
    language = chain[0].language
    if _sort(chain[0]) == "number":
        amounts = [language.quantities(own.part)[:1] for own in chain]
        units = {own[0].unit for own in amounts if own and own[0].unit}
        return len(units) > 1 or any(
            a and b and a[0].equals(b[0]) for a, b in combinations(amounts, 2)
        )
    return len(chain) == 2 and (
        language.dictionary.same_name(chain[0].content, chain[1].content)
        or any(a.stems <= b.stems for a, b in (chain, chain[::-1]))
    )


def _is_an_address(chain: list[Excerpt]) -> bool:
    """It ends in a place of a larger kind than it opens with, as “Austin, Texas, USA” does."""
    kinds = [chain[0].language.dictionary.kinds_of_place(own.string) for own in chain]
    known = [own for own in kinds if own]
    is_of_one_kind = len(known) > 1 and set.intersection(*known) and (kinds[0] or len(known) > 2)
    return bool(known) and not is_of_one_kind
