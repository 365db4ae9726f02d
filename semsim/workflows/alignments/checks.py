"""Checks that a file's links fit the sentences, and says what is wrong if they do not.

A file that counts from the wrong number or has its sides swapped still gives plausible scores, so
these two are looked for even where every link lies inside its sentence.
"""

from typing import NamedTuple

import numpy as np

from semsim.errors import InputError
from semsim.workflows.alignments.corpus import SIDES, Corpus
from semsim.workflows.alignments.links import Links, keys_of
from semsim.workflows.tables.table import counted

# These limits are chosen, not fitted.
_CONVINCING_SENTENCES = 5
"""So many sentences with links, and none to a first word or none to a last, are no accident."""
_SUSPICIOUS_SENTENCES = 2
"""From so many, the same evidence gives a warning."""
_STRAY_SHARE = 0.1
"""A cause explains the sentences that do not fit if it leaves at most this share of them."""
_GAIN_OF_A_SWAP = 2
"""A system's sides seem swapped if swapping them makes so many times more of its links right."""
_FEWEST_GAINED_LINKS = 10
"""The swap must also make so many more links right."""


class WrittenLinks(NamedTuple):
    """Links with their positions as a file has them. Each array has an element for each link."""

    name: str
    sentence: np.ndarray
    a: np.ndarray
    b: np.ndarray
    is_sure: np.ndarray
    line: np.ndarray
    first_position: int | None = None
    """What the positions count from, if the file's format settles that."""

    def swapped(self) -> "WrittenLinks":
        return self._replace(a=self.b, b=self.a)

    def sentences_with(self, is_counted: np.ndarray) -> int:
        """Return the number of sentence pairs that have a link at which the mask is true."""
        return int(np.count_nonzero(np.bincount(self.sentence[is_counted])))

    @property
    def linked_sentences(self) -> int:
        return int(np.count_nonzero(np.bincount(self.sentence)))

    @property
    def has_zero(self) -> np.ndarray:
        return (self.a == 0) | (self.b == 0)

    @property
    def has_two_zeros(self) -> np.ndarray:
        return (self.a == 0) & (self.b == 0)

    def reach(self, corpus: Corpus) -> np.ndarray:
        """Return, for each link, the most by which a position exceeds its sentence's length.

        The last word has -1 if the links count from 0, and 0 if they count from 1.
        """
        return (np.array([self.a, self.b]) - corpus.lengths[:, self.sentence]).max(axis=0)

    def misfits(self, corpus: Corpus, first_position: int) -> int:
        """Return the number of sentence pairs that have a link outside them."""
        return self.sentences_with(self.reach(corpus) >= first_position)

    def found_in(self, gold: Links, first_position: int) -> int:
        """Return how many of the links the gold has."""
        keys = keys_of(self.sentence, self.a - first_position, self.b - first_position)
        return int(gold.has(keys).sum())


class _Remedies(NamedTuple):
    """What the user can do about each mistake in a file."""

    counts_from_one: str
    counts_from_zero: str
    is_swapped: str


_FOR_GOLD = _Remedies(
    counts_from_one="Say so with `one_based=True`.",
    counts_from_zero="Leave out `one_based=True`.",
    is_swapped="Exchange texts A and B, or write each link with A's word first.",
)
_FOR_A_SYSTEM = _Remedies(
    counts_from_one="Give it with `one_based_systems=` in place of `systems=`, or take 1 from "
    "every position.",
    counts_from_zero="Give it with `systems=` in place of `one_based_systems=`.",
    is_swapped="Write each link with A's word first, or run that aligner in the other direction.",
)


class Checked(NamedTuple):
    """Links that fit their sentences, counted from 0."""

    links: Links
    doubts: list[str]
    """Signs that the file is misread, where it has too few sentences to be sure."""


def checked_gold(written: WrittenLinks, corpus: Corpus, one_based: bool | None = None) -> Checked:
    """Return people's links. `one_based=False` vouches that they count from 0."""
    first_position = written.first_position or int(bool(one_based))
    doubts = _check_positions(written, corpus, first_position, _FOR_GOLD)
    links = _from_zero(written, corpus, first_position)
    if not len(links):
        raise InputError(f"{written.name} has no links. Give the file with people's links.")
    if first_position == 0 and one_based is None and not written.has_zero.any():
        override = "If it does count from 0, say so with `one_based=False`."
        message = f"{_never_first(written)} {_FOR_GOLD.counts_from_one} {override}"
        doubts += _objection(message, written)
    return Checked(links, doubts)


def checked_system(
    written: WrittenLinks, corpus: Corpus, gold: Links, one_based: bool = False
) -> Checked:
    """Return a system's links. The gold helps to tell whether they are misread."""
    first_position = written.first_position or int(one_based)
    doubts = _check_positions(written, corpus, first_position, _FOR_A_SYSTEM)
    right = written.found_in(gold, first_position)
    if first_position == 0 and not written.has_zero.any() and written.found_in(gold, 1) > right:
        doubts += _objection(f"{_never_first(written)} {_FOR_A_SYSTEM.counts_from_one}", written)

    right_if_swapped = written.swapped().found_in(gold, first_position)
    if right_if_swapped >= max(_GAIN_OF_A_SWAP * right, right + _FEWEST_GAINED_LINKS):
        line = written.line[np.argmax(written.a != written.b)]
        raise InputError(
            f"The sides of {written.name} seem to be swapped, from line {line:,} on: the gold has "
            f"{right:,} of its links, and {right_if_swapped:,} if each is turned round. "
            f"{_FOR_A_SYSTEM.is_swapped}"
        )
    return Checked(_from_zero(written, corpus, first_position), doubts)


def _from_zero(written: WrittenLinks, corpus: Corpus, first_position: int) -> Links:
    """Return the links counted from 0. Where they count from 1, a 0 means NULL, and no link."""
    a, b = written.a - first_position, written.b - first_position
    rows = np.column_stack([written.sentence, a, b, written.is_sure])
    return Links.from_rows(len(corpus), rows[(a >= 0) & (b >= 0)])


def _objection(message: str, written: WrittenLinks) -> list[str]:
    """Raise the message if the file is long enough to prove it, or else return it as a doubt."""
    if written.linked_sentences >= _CONVINCING_SENTENCES:
        raise InputError(message)
    return [message] if written.linked_sentences >= _SUSPICIOUS_SENTENCES else []


def _never_first(written: WrittenLinks) -> str:
    return (
        f"{written.name} seems to count from 1: from line {written.line[0]:,} on, "
        f"{counted(written.linked_sentences, 'pair')} have links, and none has the position 0."
    )


def _check_positions(
    written: WrittenLinks, corpus: Corpus, first_position: int, remedies: _Remedies
) -> list[str]:
    """Raise an error if the positions do not fit the sentences, and return any doubts."""
    reach = written.reach(corpus)
    if (reach >= first_position).any():
        link = int(np.argmax(reach >= first_position))
        cause = _cause(written, corpus, first_position, remedies)
        raise InputError(f"{_outside(written, corpus, link, first_position)} {cause}")
    if first_position == 0 or written.first_position or not written.has_zero.any():
        return []

    reaching_the_end = written.sentences_with(reach == 0)
    # A link from NULL to NULL says nothing, so no file that counts from 1 has many.
    has_first_words = written.sentences_with(written.has_two_zeros) > reaching_the_end
    if reaching_the_end and not has_first_words:
        return []
    link = int(np.argmax(written.has_two_zeros if has_first_words else written.has_zero))
    message = (
        f"{written.name} seems to count from 0: line {written.line[link]:,} has the link "
        f"{written.a[link]}-{written.b[link]}, and counted from 1, the links would leave out the "
        f"sentences' last words. {remedies.counts_from_zero}"
    )
    if has_first_words:
        raise InputError(message)
    return _objection(message, written)


def _outside(written: WrittenLinks, corpus: Corpus, link: int, first_position: int) -> str:
    """Return the sentence that says where a link lies outside its texts."""
    a, b, sentence = written.a[link], written.b[link], written.sentence[link]
    side = 0 if a - first_position >= corpus.lengths[0, sentence] else 1
    length = int(corpus.lengths[side, sentence])
    extent = "is empty"
    if length:
        last = length - 1 + first_position
        extent = f"has {counted(length, 'word')}, at the positions {first_position} to {last}"
    return (
        f"Line {written.line[link]:,} of {written.name} has the link {a}-{b}, "
        f"but text {SIDES[side]} of pair {sentence + 1:,} {extent}."
    )


def _cause(written: WrittenLinks, corpus: Corpus, first_position: int, remedies: _Remedies) -> str:
    """Return the likeliest reason why links lie outside their sentences, with its remedy."""
    misfits = written.misfits(corpus, first_position)
    tolerated = _STRAY_SHARE * misfits
    swapped = written.swapped()
    if first_position == 0 and _fits_from_one(written, corpus, tolerated):
        return f"The file seems to count from 1. {remedies.counts_from_one}"
    if swapped.misfits(corpus, first_position) <= tolerated:
        return f"Its sides seem to be swapped, as the links fit that way. {remedies.is_swapped}"
    if first_position == 0 and _fits_from_one(swapped, corpus, tolerated):
        return (
            f"The file seems to count from 1. {remedies.counts_from_one} "
            f"Its sides seem to be swapped too. {remedies.is_swapped}"
        )
    if misfits == 1:
        return "Correct the link, or give the text with the words that the links count."
    return (
        f"In all, {misfits:,} pairs have such links. Give the texts in the order of the links, and "
        "cut into the words that the links count, with spaces between them."
    )


def _fits_from_one(written: WrittenLinks, corpus: Corpus, tolerated: float) -> bool:
    """Return whether the links fit if they count from 1, and their zeros could all be NULL."""
    if written.misfits(corpus, 1) > tolerated or written.has_two_zeros.any():
        return False
    if not written.has_zero.any():
        return True
    reaching_the_end = written.sentences_with(written.reach(corpus) == 0)
    return reaching_the_end > written.linked_sentences / 2
