"""Takes the form out of a block's words: citations, link syntax, tags and their like."""

import re
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from semsim.core.block import Mark
from semsim.core.parts import Language
from semsim.core.rewriting import Rewritten
from semsim.core.scripts import word_count
from semsim.pipeline.parsing import vocabulary
from semsim.pipeline.parsing.segment import Offsets

_TARGET = r"\(<?(?=[^()\s]*[/#.:])((?:[^()\s<>]|\([^()\s]*\))+)>?(?: \"[^\"]*\")?\)"
"""The address of a Markdown link, in its round brackets."""
_LINK = re.compile(rf"!?\[([^\[\]]*)\]{_TARGET}")
_SOURCE = r"(?:passage|document|doc|source|context|chunk|ref|reference|quelle|fuente|fonte|bron)s?"
_NUMBERS = r"\d{1,3}(?:(?:\s*[-–,&]|,? and)\s*(?:" + _SOURCE + r" ?)?\d{1,3})*"
PLACE_IN_SOURCE = r"(?:, (?:(?:step|page|paragraph|sentence|line|section)s? |pp?\. ?)\d[\d ,–-]*)?"
"""What may follow a cited source, as in `(Passage 2, page 3)`."""
_CITATION = re.compile(
    rf"\s?(?:\(\[[^\[\]]*\]{_TARGET}\)|\[\[?{_NUMBERS}\]?\]\([^()\s]+\)|【[^【】]{{1,60}}】"
    r"|\[\^\w{1,20}\]"
    rf"|\[(?:{_SOURCE}|cite):?[ _#]?{_NUMBERS}{PLACE_IN_SOURCE}\]"
    rf"|\((?:see |from |in )?{_SOURCE}:?[ _#]?\[?{_NUMBERS}\]?{PLACE_IN_SOURCE}\)"
    rf"|\({_SOURCE}: [^()]{{1,120}}\)|\[{_SOURCE}: [^\[\]]{{1,120}}\]|\[citation needed\]"
    rf"|\[[\w./-]+\.(?:pdf|md|txt|html?|docx?)[^\[\]]{{0,20}}\]|(?<=[a-z][.,;])[¹²³⁴-⁹][⁰¹²³⁴-⁹]?"
    rf"|(?P<bare>\[{_NUMBERS}\](?:,? ?\[{_NUMBERS}\])*))",
    re.IGNORECASE,
)
"""A citation mark. A `bare` one, such as `[1, 5]`, may also be a value or an index."""
_SOUND = (
    r"noise|music|musi[kq]\w*|música|laugh\w*|chuckl\w*|applau\w*|aplausos|cough\w*|sigh\w*|"
    r"inaudible|unintelligible|indistinct|crosstalk|silence|sil|sp[n]?|unk|pause|breath\w*|"
    r"throat|sniff\w*|static|beep\w*|ring(?:s|ing)|cheer\w*|clap\w*|blank_audio|no_?speech|"
    r"hesitation|chatter|overlap\w*|smack\w*|sneez\w*|vocali[sz]ed.noise|background|"
    r"gasp\w*|groan\w*|grunt\w*|yawn\w*|sob(?:s|bing)|giggl\w*|mumbl\w*|murmur\w*|whisper\w*|"
    r"[ie][nx]hal\w*|rustl\w*|bark(?:s|ing)|slam\w*|knock\w*|footsteps|typing|sounds?|nsn|"
    r"filler|u[hm]|lach\w*|gelächter|husten|geräusch\w*|unverständlich|risas?|ruido|rires?|bruit"
)
_NOISE = re.compile(
    rf"\s?(?:[\[<](?:[a-z]+[ _]){{0,2}}(?:{_SOUND})(?:[ _][a-z]+){{0,2}} ?/?[\]>]"
    rf"|\((?:[a-z]+ )?(?:laugh\w*|applause|music|cough\w*|sigh\w*|inaudible|crosstalk|"
    r"chuckl\w*|unintelligible|silence|pause|clears throat|background noise)(?: playing)?\)"
    r"|\[\d\d:\d\d:\d\d(?:[.,]\d+)?\]|[♪♫]+)",
    re.IGNORECASE,
)
"""A transcript's tag for a sound or a time."""
_ASIDE = re.compile(r"\s?\[[a-z]{2,}(?:[ _][a-z]+){0,3}\]")
"""In a transcript, which a known sound gives away, this is a sound too."""
TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[^\W_][\w:.-]*)"
    r"(?P<attributes>(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'|[^\s<>\"']+))*)\s*(?P<empty>/?)>"
)
_BREAKING_TAG = re.compile(r"</?(?:br|hr|p|div|li|t[dhr]|h\d|d[dt])\b", re.IGNORECASE)
"""A tag that parts the words on its two sides."""
_TAKES_A_VALUE = re.compile(vocabulary.TAKES_A_VALUE)
_ACCELERATOR = re.compile(
    r" ?\([&_~]\w\)|(?<![\w&_~])[&_~](?=[^\W\d_])|(?<=[^\W\d_])[&_~](?=[^\W\d_])"
)
"""The mark of a menu's shortcut key, as in `&Save`, `_Open` and `(&O)`."""
_CODE = re.compile(r"`[^`]+`")

# These limits are chosen, not fitted. A rarity runs from 0, for the commonest word, to 1.
_MOST_WORDS_OF_A_LABEL = 12
"""A longer text is no menu entry, and so has no accelerator."""
_LONGEST_ACRONYM = 3
"""In letters, as in `Q&As`."""
_LONGEST_VARIABLE = 3
"""In letters. Brackets that touch so short a word are an index."""
_LONGEST_WORD = 40
"""How many characters before a citation mark are searched for the word before it."""
_RARITY_OF_FUNCTION_WORDS = 0.3
_RARITY_OF_COMMON_WORDS = 0.75
_RARITY_OF_KNOWN_WORDS = 0.9


class _FormCandidate(NamedTuple):
    """A mark that is dropped unless it is in code, or in a mark that was found before it."""

    kind: str
    value: str
    dropped: list[Offsets]
    """One stretch, or for a link the two around its text."""


def without_form(text: Rewritten, language: Language) -> tuple[Rewritten, list[Mark]]:
    """Return a block's text without its marks of form, and those marks."""
    string = text.string
    in_code = {offset for code in _CODE.finditer(string) for offset in range(*code.span())}
    kept = list(string)  # a dropped character becomes an empty string
    marks = []
    for kind, value, dropped in _candidates(string, language):
        start = dropped[0][0]
        end = dropped[-1][1]
        if start in in_code or not kept[end - 1]:
            continue
        for first, last in dropped:
            kept[first:last] = [""] * (last - first)
        if kind == "tag" and (_BREAKING_TAG.match(value) or string[start - 1 : start] == ">"):
            kept[start] = " "  # or the words on its two sides would become one
        if string[start].isspace():
            start += 1
        marks.append(Mark(kind, text.origins[start], text.origins[end - 1] + 1, value))
    if not marks:
        return text, []
    origins = [*compress(text.origins, kept), text.origins[-1]]
    return Rewritten(text.typed, "".join(kept), origins), marks


def _candidates(string: str, language: Language) -> Iterator[_FormCandidate]:
    """Yield the marks of each kind, in their order of precedence."""
    for citation in _CITATION.finditer(string):
        if not citation["bare"] or _can_cite(string, citation, language):
            yield _FormCandidate("citation", citation[0].strip(), [citation.span()])
    for link in _LINK.finditer(string):
        around_its_text = [(link.start(), link.start(1)), (link.end(1), link.end())]
        yield _FormCandidate("link", link[2], around_its_text)
    for noise in _noises(string):
        yield _FormCandidate("noise", noise[0].strip(), [noise.span()])
    for tag in _tags(string):
        yield _FormCandidate("tag", tag[0], [tag.span()])
    if word_count(string) <= _MOST_WORDS_OF_A_LABEL:
        signs = list(_ACCELERATOR.finditer(string))
        if len(signs) == 1 and _is_an_accelerator(string, signs[0], language):
            yield _FormCandidate("accelerator", signs[0][0].strip(), [signs[0].span()])


def _noises(string: str) -> list[re.Match[str]]:
    known_sounds = list(_NOISE.finditer(string))
    if not known_sounds:
        return []
    return [*known_sounds, *_ASIDE.finditer(string)]


def _tags(string: str) -> Iterator[re.Match[str]]:
    """Yield the tags of markup, but not the brackets of `List<String>` or a blank like `<name>`."""
    tags = list(TAG.finditer(string))
    closed_names = {tag["name"] for tag in tags if tag["closes"]}
    for tag in tags:
        needs_no_closing = tag["attributes"] or tag["empty"] or _BREAKING_TAG.match(tag[0])
        if needs_no_closing or tag["name"] in closed_names or tag[0] == string:
            yield tag


def _can_cite(string: str, brackets: re.Match[str], language: Language) -> bool:
    """Return whether numbers in brackets can be a citation, unlike `is [1, 5]`, `= [3]`, `a[0]`."""
    before = string[max(brackets.start() - _LONGEST_WORD, 0) : brackets.start()]
    last_word = re.search(r"\S*$", before)
    word = last_word[0] if last_word else ""
    if not word:
        return False
    if word[-1] in ".,;!?\"'”’)%*":
        return True
    touches_the_word = not brackets[0][0].isspace()
    is_an_index = touches_the_word and (len(word) <= _LONGEST_VARIABLE or "_" in word)
    is_a_function_word = (
        word.isalpha()
        and not word.isupper()
        and language.rarity(word.lower()) < _RARITY_OF_FUNCTION_WORDS
    )
    is_a_value = is_a_function_word or _TAKES_A_VALUE.fullmatch(word)
    has_zero = re.search(r"\b0\b", brackets[0])
    return word[-1].isalnum() and not (is_an_index or is_a_value or has_zero)


def _is_an_accelerator(string: str, sign: re.Match[str], language: Language) -> bool:
    """Return whether a sign marks a shortcut key, unlike in `R&D`, `&amp;`, `_so_`, `user_id`."""
    after = string[sign.end() :]
    left = re.split(r"\W", string[: sign.start()])[-1]
    right = re.split(r"\W", after)[0]
    if re.match(r"\w+[;=(]", after) or right.endswith("_"):
        return False
    is_in_brackets = len(sign[0]) > 1
    if is_in_brackets or not left:
        return True
    if left.istitle() and len(left + right) > _LONGEST_ACRONYM:
        return right.islower()
    are_two_words = all(
        len(half) > 1 and language.rarity(half.lower()) < _RARITY_OF_COMMON_WORDS
        for half in (left, right)
    )
    is_one_word = language.rarity((left + right).lower()) < _RARITY_OF_KNOWN_WORDS
    return is_one_word and right.islower() and not are_two_words
