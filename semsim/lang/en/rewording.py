"""Drops or replaces one word of a text, and mends the spelling and punctuation around it."""

import re
from dataclasses import dataclass

from semsim.core.text import Text, Word
from semsim.lang.en.contractions import contraction, in_full

_CLOSER_OF = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'", "«": "»"}
_JOINERS = ("-", "/", "–")
_PAUSES = (",", ";", ":", "—", "–", "--", "-")
_STOPS = (".", "!", "?", "...", "…")
_CURRENCIES = ("$", "£", "€", "¥", "#")
_EMPHASIS = "*_`"
_VOWEL_SOUND = re.compile(
    r"(?i:hour|honest|hono|heir|8|1[18](?:,\d{3})*(?!\d|,\d)|x-"
    r"|(?!eu|ewe|onc?e\b|uni(?![mnd])|unanim|ukr|u[bcfklrstv][aeiou]|u[-.])[aeiouéèà])"
    r"|[FHLMNRSX](?:[A-Z]{1,2}|[^\WAEIOUa-z]*)\b"
)
_SPELT_U = re.compile(r"U[A-Z]{0,3}\b")


@dataclass
class _Piece:
    word: Word
    space: str
    """What stands before it."""
    form: str


def replace_word(text: Text, word: Word, new: str) -> str:
    """The text with another word in that place, or without the word if `new` is empty.

    It is empty if no word would be left.
    """
    pieces, place = _pieces(text), word.position
    end = text.typed.string[text.typed.words[-1].end :]
    parts = contraction(text, place)
    for position in parts:
        pieces[position].form = in_full(text, text.words[position])
        if position != parts[0]:
            pieces[position].space = " "
    if new:
        _replace(pieces, place, new)
    else:
        place, end = _drop(text, pieces, place, end)
    if all(piece.word.is_punctuation for piece in pieces):
        return ""
    _fit_article(pieces, place)
    return ("".join(piece.space + piece.form for piece in pieces) + end).strip()


def _pieces(text: Text) -> list[_Piece]:
    pieces, cursor = [], 0
    for word, typed in zip(text.words, text.typed.words, strict=True):
        pieces.append(_Piece(word, text.typed.string[cursor : typed.start], typed.form))
        cursor = typed.end
    return pieces


def _replace(pieces: list[_Piece], place: int, new: str) -> None:
    old = pieces[place].form.strip(_EMPHASIS) or pieces[place].form
    if old.isupper() and len(old) > 1:
        new = new.upper()
    elif old[0].isupper():
        new = new[0].upper() + new[1:]
    pieces[place].form = pieces[place].form.replace(old, new)
    for after in pieces[place + 1 : place + 2]:
        if after.word.tag == "POS":  # dogs' but men's
            is_bare = pieces[place].word.tag in ("NNS", "NNPS") and new[-1] in "sS"
            after.form = after.form.rstrip("sS") or "'"
            after.form += "" if is_bare else "S" if new.isupper() else "s"


def _drop(text: Text, pieces: list[_Piece], place: int, end: str) -> tuple[int, str]:
    """Remove a word and what hangs on it. Return the next piece's place, and what ends the text."""
    first, last = _with_attachments(text, place)
    block = next(block for block in text.blocks if place in block.words)
    if block.kind != "field":  # whose punctuation is syntax
        first, last = _with_punctuation(text, first, last)
    first, last = max(first, block.words[0]), min(last, block.words[-1])
    dropped, gone, kept = pieces[place], pieces[first], pieces[last + 1 :]
    before = pieces[first - 1] if first else None
    form = "".join(piece.space for piece in pieces[first : last + 1] if piece.space.strip())
    del pieces[first : last + 1]
    if not kept:
        end = form + end
    elif form or kept[0].space.strip():  # a bullet, a link or a citation stays
        kept[0].space = form + kept[0].space.lstrip(" ") if form else kept[0].space
    else:
        kept[0].space = _space_between(before, gone.space, kept[0])
    if _opens_sentence(text, place) and dropped.form.lstrip(_EMPHASIS)[:1].isupper():
        opener = next((piece for piece in kept if not piece.word.is_punctuation), None)
        if opener and opener.form.islower():  # but iPhone stays
            opener.form = re.sub(r"^\W*\w", lambda start: start[0].upper(), opener.form)
    core = dropped.form.strip(_EMPHASIS)
    opening, _, closing = dropped.form.partition(core) if core else ("", "", "")
    if opening and not closing and kept:
        kept[0].form = opening + kept[0].form
    elif closing and not opening and before:
        before.form += closing
    return first, end


def _form(text: Text, position: int) -> str:
    return text.words[position].form if 0 <= position < len(text.words) else ""


def _touches_next(text: Text, position: int) -> bool:
    words = text.words
    return 0 <= position < len(words) - 1 and words[position].end == words[position + 1].start


def _with_attachments(text: Text, place: int) -> tuple[int, int]:
    """The first and last position of a word with its possessive, its signs and one hyphen."""
    first = last = place
    if _form(text, place - 1) in _CURRENCIES:
        first -= 1
    if _touches_next(text, place) and (
        text.words[place + 1].tag == "POS" or _form(text, place + 1) == "%"
    ):
        last += 1
    if _form(text, last + 1) in _JOINERS and _touches_next(text, last):
        last += 1
    elif _form(text, first - 1) in _JOINERS and _touches_next(text, first - 2):
        first -= 1
    return first, last


def _with_punctuation(text: Text, first: int, last: int) -> tuple[int, int]:
    """Widened by the marks that would be left with nothing to enclose, set off or end."""
    word = text.words[first]
    while _CLOSER_OF.get(_form(text, first - 1)) == _form(text, last + 1):
        if not _touches_next(text, first - 1):  # it closes an earlier quotation
            break
        first, last = first - 1, last + 1
    before, after = _form(text, first - 1), _form(text, last + 1)
    is_first = before in ("", *_STOPS) or (before in _CLOSER_OF and _touches_next(text, first - 1))
    is_last = after in ("", *_STOPS) or (after in _CLOSER_OF.values() and _touches_next(text, last))
    if before in ("", *_STOPS) and after in _STOPS:
        return first, last + 1
    if before == after and before in _PAUSES:
        is_listed = any(w.relation == "conj" for w in (word, *text.children[word.position]))
        return (first, last + 1) if is_listed else (first - 1, last + 1)
    if after in _PAUSES and (is_first or before in _PAUSES):
        return (first - 1, last) if before == "," else (first, last + 1)
    if before in _PAUSES and is_last:
        return first - 1, last
    if after == "," and word.relation == "amod":  # a big, red ball
        return first, last + 1
    if before == "," and word.relation == text.words[first - 2].relation == "amod":
        return first - 1, last
    return first, last


def _space_between(before: _Piece | None, dropped_space: str, after: _Piece) -> str:
    if not dropped_space and (before is None or before.word.is_punctuation):
        return after.space if before and before.form[-1] in ",;:.!?)" else ""
    if not after.space and (after.word.is_punctuation or after.word.tag == "POS"):
        return dropped_space if after.word.tag in ("``", "-LRB-") else ""
    return after.space if "\n" in after.space else dropped_space or after.space or " "


def _opens_sentence(text: Text, place: int) -> bool:
    if _form(text, place - 1) in ("", '"', *_STOPS):
        return True
    sentence = text.words[place].sentence
    return all(w.is_punctuation for w in text.words[:place] if w.sentence == sentence)


def _fit_article(pieces: list[_Piece], place: int) -> None:
    """Choose between a and an, by the sound of the word that now stands at `place`."""
    earlier = [piece for piece in pieces[:place] if piece.word.form not in _CLOSER_OF]
    later = [piece for piece in pieces[place:] if piece.word.form not in _CLOSER_OF]
    if not (earlier and later) or later[0].word.is_punctuation:
        return
    article = earlier[-1]
    if article.form.lower() not in ("a", "an") or article.word.pos != "DET":
        return
    following = "".join(piece.space + piece.form for piece in later[:2]).lstrip(" \n" + _EMPHASIS)
    is_shouted = all(piece.form == piece.form.upper() for piece in pieces)
    if is_shouted:
        following = following.lower()
    needs_n = _VOWEL_SOUND.match(following) and not _SPELT_U.match(following)
    article.form = article.form[0] + (("N" if is_shouted else "n") if needs_n else "")
