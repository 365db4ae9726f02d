"""Drops or replaces one word of a text, and mends the spelling and punctuation around it."""

import re
from dataclasses import dataclass

from semsim.core.text import Text, Word
from semsim.lang.en.contractions import contraction, in_full
from semsim.lang.en.punctuation import CLOSER_OF, opens_sentence, words_to_drop

_EMPHASIS = "*_`"
"""Markdown's marks, which are typed as a part of the word that they touch."""

_VOWEL_SOUND = re.compile(
    r"(?i:hour|honest|hono|heir|8|1[18](?:,\d{3})*(?!\d|,\d)|x-"
    r"|(?!eu|ewe|onc?e\b|uni(?![mnd])|unanim|ukr|u[bcfklrstv][aeiou]|u[-.])[aeiouéèà])"
    r"|[FHLMNRSX](?:[A-Z]{1,2}|[^\WAEIOUa-z]*)\b"  # an acronym that is spelt out, as FBI is
)
_SPELT_U = re.compile(r"U[A-Z]{0,3}\b")
"""An acronym such as UN, which begins with a consonant's sound."""


@dataclass
class _Piece:
    """A word as it is to be written."""

    word: Word
    space: str
    """What stands before it: white space, but also a bullet, a link or a citation."""
    form: str


def replace_word(text: Text, word: Word, new: str) -> str:
    """Return the text with another word in that place, or without the word if `new` is empty.

    The result is empty if no word would be left.
    """
    pieces = _pieces(text)
    place = word.position
    ending = text.typed.string[text.typed.words[-1].end :]
    _expand_contraction(text, pieces, place)
    if new:
        _replace(pieces, place, new)
    else:
        first, last = words_to_drop(text, place)
        leftover = _drop(text, pieces, place, first, last)
        ending = leftover + ending
        place = first
    if all(piece.word.is_punctuation for piece in pieces):
        return ""
    _fit_article(pieces, place)
    return (_joined(pieces) + ending).strip()


def _pieces(text: Text) -> list[_Piece]:
    pieces = []
    cursor = 0
    for word, typed in zip(text.words, text.typed.words, strict=True):
        pieces.append(_Piece(word, text.typed.string[cursor : typed.start], typed.form))
        cursor = typed.end
    return pieces


def _joined(pieces: list[_Piece]) -> str:
    return "".join(piece.space + piece.form for piece in pieces)


def _expand_contraction(text: Text, pieces: list[_Piece], place: int) -> None:
    """Write out the contraction that the word is part of, if there is one."""
    parts = contraction(text, place)
    for position in parts:
        pieces[position].form = in_full(text, text.words[position])
    for position in parts[1:]:
        pieces[position].space = " "


def _replace(pieces: list[_Piece], place: int, new: str) -> None:
    """Put a new word in the place, with the old one's capitals and emphasis."""
    piece = pieces[place]
    old = piece.form.strip(_EMPHASIS) or piece.form
    if old.isupper() and len(old) > 1:
        new = new.upper()
    elif old[0].isupper():
        new = new[0].upper() + new[1:]
    piece.form = piece.form.replace(old, new)

    if place + 1 < len(pieces) and pieces[place + 1].word.tag == "POS":
        possessive = pieces[place + 1]
        possessive.form = possessive.form.rstrip("sS") or "'"
        is_plural_in_s = piece.word.tag in ("NNS", "NNPS") and new[-1] in "sS"
        if not is_plural_in_s:  # dogs' but men's
            possessive.form += "S" if new.isupper() else "s"


def _drop(text: Text, pieces: list[_Piece], place: int, first: int, last: int) -> str:
    """Remove the word at `place`, with the pieces from `first` to `last` around it.

    Return the markup among them that no later piece is left to carry.
    """
    dropped = pieces[place]
    before = pieces[first - 1] if first else None
    removed = pieces[first : last + 1]
    following = pieces[last + 1 :]
    del pieces[first : last + 1]

    # A bullet, a link or a citation stays.
    markup = "".join(piece.space for piece in removed if piece.space.strip())
    after = following[0] if following else None
    if after and markup:
        after.space = markup + after.space.lstrip(" ")
    elif after and not after.space.strip():
        after.space = _space_between(before, removed[0].space, after)

    if opens_sentence(text, place) and dropped.form.lstrip(_EMPHASIS)[:1].isupper():
        _capitalize_first_word(following)
    _hand_on_emphasis(dropped, before, after)
    return "" if after else markup


def _space_between(before: _Piece | None, dropped_space: str, after: _Piece) -> str:
    """Return the space between two pieces that have become neighbours."""
    if not dropped_space and (before is None or before.word.is_punctuation):
        return after.space if before and before.form[-1] in ",;:.!?)" else ""
    if not after.space and (after.word.is_punctuation or after.word.tag == "POS"):
        is_opening_mark = after.word.tag in ("``", "-LRB-")
        return dropped_space if is_opening_mark else ""
    if "\n" in after.space:
        return after.space
    return dropped_space or after.space or " "


def _capitalize_first_word(pieces: list[_Piece]) -> None:
    opener = next((piece for piece in pieces if not piece.word.is_punctuation), None)
    if opener and opener.form.islower():  # but iPhone stays
        opener.form = re.sub(r"^\W*\w", lambda start: start[0].upper(), opener.form)


def _hand_on_emphasis(dropped: _Piece, before: _Piece | None, after: _Piece | None) -> None:
    """Move a mark that opens or closes a longer emphasis to the neighbour inside it."""
    bare_form = dropped.form.strip(_EMPHASIS)
    if not bare_form:
        return
    opening, _, closing = dropped.form.partition(bare_form)
    if opening and not closing and after:
        after.form = opening + after.form
    elif closing and not opening and before:
        before.form += closing


def _fit_article(pieces: list[_Piece], place: int) -> None:
    """Choose between a and an, by the sound of the word that now stands at `place`."""
    earlier = [piece for piece in pieces[:place] if piece.word.form not in CLOSER_OF]
    later = [piece for piece in pieces[place:] if piece.word.form not in CLOSER_OF]
    if not (earlier and later) or later[0].word.is_punctuation:
        return
    article = earlier[-1]
    if article.form.lower() not in ("a", "an") or article.word.pos != "DET":
        return
    following = _joined(later[:2]).lstrip(" \n" + _EMPHASIS)
    is_shouted = all(piece.form == piece.form.upper() for piece in pieces)
    if is_shouted:
        following = following.lower()
    article.form = article.form[0]
    if _VOWEL_SOUND.match(following) and not _SPELT_U.match(following):
        article.form += "N" if is_shouted else "n"
