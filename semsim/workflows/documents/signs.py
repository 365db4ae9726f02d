"""Judges the edits that change no letter or figure: signs, brackets, commas and capitals.

The reader hardly sees them, but a few of them turn a clause round.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from semsim.core.structure_words import StructureWords
from semsim.workflows.documents.exact import common_runs, substance
from semsim.workflows.documents.form import MINUS, STOP, tokens

_MEANINGFUL_PUNCTUATION = frozenset("%‰?/[]{}*#@\\_†‡′″")
_RAISED_AFTER_A_UNIT = re.compile(r"(?:[ckm]?m|ft|in|yd|mi)[²³]")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ASIDE = re.compile(r"(\w+) \(([^()]{6,})\)")
_SHORTEST_STEM = 4
"""In letters, so that `into` is no negated `to`."""
_LONGEST_UNIT = 4
"""In letters, as `Mbps` has."""


class Conventions(NamedTuple):
    """What a document's signs and capitals stand for."""

    words: StructureWords
    defined_terms: Collection[str]
    """In lower case."""
    capitalised_words: Collection[str]
    """Those of the old version, outside its headings."""
    is_agreement: bool


class _SignEdit(NamedTuple):
    """Signs that one version has at a place where the other has none, or others."""

    version: Sequence[str]
    place: int

    @property
    def sign(self) -> str:
        return self.version[self.place]

    def neighbour(self, step: int) -> str:
        place = self.place + step
        return self.version[place] if 0 <= place < len(self.version) else ""


def has_the_same_words(old: str, new: str) -> bool:
    """Return whether two texts differ only in their signs and capitals."""
    return _words(tokens(old)) == _words(tokens(new))


def kind_of_change(old: str, new: str, conventions: Conventions) -> str:
    """Return the kind of change of meaning that the signs and capitals make, or else nothing.

    Signs beside edited words are left to the reader, who knows that `5%` is `five per cent`.
    """
    a, b = tokens(old), tokens(new)
    removed: list[_SignEdit] = []
    added: list[_SignEdit] = []
    done_a = done_b = 0
    for start_a, start_b, size in common_runs(_folded(a), _folded(b)):
        if _words(a[done_a:start_a]) == _words(b[done_b:start_b]):
            removed += _signs(a, range(done_a, start_a))
            added += _signs(b, range(done_b, start_b))
        elif _are_opposites(a[done_a:start_a], b[done_b:start_b], conventions.words):
            return "antonym"
        elif kind := _respelt(a[done_a:start_a], b[done_b:start_b]):
            return kind
        for step in range(size):
            if kind := _recased(a, start_a + step, b[start_b + step], conventions):
                return kind
        done_a, done_b = start_a + size, start_b + size

    if any(map(_belongs_to_an_amount, removed + added)) or _is_a_spaced_minus(removed + added):
        return "number"
    if any(_is_meaningful(edit.sign) for edit in removed + added):
        return "replacement"
    if has_the_same_words(old, new) and _regroups(removed, added, conventions):
        return "relation"
    return "relation" if _moves_an_aside(old, new) else ""


def changes_a_term(old: str, new: str, conventions: Conventions) -> bool:
    """Return whether a defined term comes or goes, or in an agreement any name.

    The reader sees one sentence, and cannot know that the document defines its capitals.
    """
    has_the_same_letters = "".join(substance(old)) == "".join(substance(new))
    if conventions.words.capitalises_nouns or has_the_same_letters:
        return False
    for text, other in ((old, new), (new, old)):
        capitalised = " ".join(token for token in tokens(text) if token[0].isupper())
        unshared = set(substance(capitalised)) - set(substance(other))
        for word in unshared:
            if word in conventions.defined_terms or (conventions.is_agreement and len(word) > 1):
                return True
    return False


def _folded(found: Sequence[str]) -> list[str]:
    return [token.casefold() for token in found]


def _is_a_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def _words(found: Sequence[str]) -> list[str]:
    return [token.casefold() for token in found if _is_a_word(token)]


def _signs(version: Sequence[str], places: range) -> Iterator[_SignEdit]:
    return (_SignEdit(version, place) for place in places if not _is_a_word(version[place]))


def _are_opposites(old: Sequence[str], new: Sequence[str], words: StructureWords) -> bool:
    """Return whether one word became its opposite in a way that the reader often overlooks."""
    if not (_words(old) and _words(new)):
        return False
    shorter, longer = sorted(("".join(_words(old)), "".join(_words(new))), key=len)
    prefix = longer.removesuffix(shorter)
    if prefix in words.negating_prefixes.split() and len(shorter) >= _SHORTEST_STEM:
        return True
    kinds = (words.adding_words.split(), words.including_words.split())
    return all(shorter in kind or longer in kind for kind in kinds)


def _moves_an_aside(old: str, new: str) -> bool:
    """Return whether the same words have the same aside in brackets after another one."""
    before, after = ({aside: word for word, aside in _ASIDE.findall(text)} for text in (old, new))
    is_elsewhere = any(after.get(aside, word) != word for aside, word in before.items())
    return is_elsewhere and sorted(substance(old)) == sorted(substance(new))


def _respelt(old: Sequence[str], new: Sequence[str]) -> str:
    """Return the kind of change where the same characters are raised, or an apostrophe moves."""
    before, after = "".join(old), "".join(new)
    if unicodedata.normalize("NFKC", before) == unicodedata.normalize("NFKC", after):
        raised = _RAISED_AFTER_A_UNIT.sub("", f"{before} {after}")
        return "number" if _SUPERSCRIPT.search(raised) else ""
    is_moved = "'" in before and "'" in after and before.replace("'", "") == after.replace("'", "")
    return "number" if is_moved else ""  # the Tenant's, or the Tenants'


def _recased(version: Sequence[str], place: int, other: str, conventions: Conventions) -> str:
    """Return the kind of change where a unit or a defined term has another case."""
    word = version[place]
    if word == other:
        return ""
    previous = version[place - 1] if place else ""
    follows_a_number = previous[-1:].isdigit() or previous == "/"
    if follows_a_number and len(word) <= _LONGEST_UNIT:
        return "number"
    if word.islower() == other.islower() or conventions.words.capitalises_nouns:
        return ""
    # An agreement may define a term in any way, or in another document.
    may_be_a_term = word.istitle() or other in conventions.capitalised_words
    is_defined = word.casefold() in conventions.defined_terms
    return "entity" if is_defined or (conventions.is_agreement and may_be_a_term) else ""


def _belongs_to_an_amount(edit: _SignEdit) -> bool:
    """Return whether a sign is an amount's minus or unit, or brackets an amount as accounts do."""
    before, after = edit.neighbour(-1), edit.neighbour(1)
    if edit.sign == "(":
        enclosed = "".join(edit.version[edit.place + 1 :]).partition(")")[0]
        if _YEAR.fullmatch(enclosed):  # as in a citation
            return False
        return bool(re.fullmatch(r"(?:[A-Z]{3})?\W*\d[\W\d]*(?:[A-Z]{3}|[kmM]|bn)?", enclosed))
    if edit.sign in ("-", ":"):
        return before[-1:].isdigit() and after[:1].isdigit()
    is_beside_a_figure = before[-1:].isdigit() or after[:1].isdigit()
    return edit.sign == MINUS or (is_beside_a_figure and _is_meaningful(edit.sign))


def _is_a_spaced_minus(edits: Sequence[_SignEdit]) -> bool:
    """Return whether a dash before an amount comes or goes, and no colon takes its place."""
    if len(edits) != 1 or edits[0].sign != "-":
        return False
    following = edits[0].neighbour(1)[:1] or " "
    return unicodedata.category(following) in ("Sc", "Nd")


def _is_meaningful(sign: str) -> bool:
    is_a_symbol = unicodedata.category(sign[0]).startswith("S")
    return is_a_symbol or sign[-1] in _MEANINGFUL_PUNCTUATION


def _regroups(
    removed: Sequence[_SignEdit], added: Sequence[_SignEdit], conventions: Conventions
) -> bool:
    """Return whether commas, stops or brackets now hold other words together."""
    if any(_is_in_a_formula(edit) for edit in (*removed, *added) if edit.sign in "()"):
        return True
    gone, come = _breaks(removed), _breaks(added)
    only_gone = [edit for place, edit in gone.items() if place not in come]
    only_come = [edit for place, edit in come.items() if place not in gone]
    if only_gone and only_come:
        return True
    return any(_sets_off_a_qualifier(edit, conventions) for edit in only_gone + only_come)


def _breaks(edits: Sequence[_SignEdit]) -> dict[int, _SignEdit]:
    """Return the signs that part clauses, each by the number of words before it."""
    return {
        len(_words(edit.version[: edit.place])): edit
        for edit in edits
        if edit.sign in (",", "(", ")") or (edit.sign == STOP and not _ends_a_short_form(edit))
        if _words(edit.version[edit.place :])
    }


def _ends_a_short_form(edit: _SignEdit) -> bool:
    """Return whether a full stop is that of `Ltd.` or `U.S.`"""
    word = edit.neighbour(-1)
    return len(word) == 1 or (len(word) <= _LONGEST_UNIT and word.istitle())


def _is_in_a_formula(edit: _SignEdit) -> bool:
    return any(unicodedata.category(token[0]) == "Sm" or token in "*/" for token in edit.version)


def _sets_off_a_qualifier(edit: _SignEdit, conventions: Conventions) -> bool:
    """Return whether a break decides what the words after it apply to.

    It does before a relative clause. In an agreement it may wherever it follows a list.
    """
    following = edit.neighbour(1).casefold()
    if following in conventions.words.relative_words.split():
        return True
    conjunctions = conventions.words.conjunctions.split()
    follows_a_list = any(word in conjunctions for word in _words(edit.version[: edit.place]))
    is_a_qualifier = follows_a_list and following not in conjunctions
    return conventions.is_agreement and edit.sign == "," and is_a_qualifier
