"""Takes the form out of a block's words: citations, link syntax, tags and their like."""

import re
from collections.abc import Iterator
from itertools import compress

from semsim.core.block import Mark
from semsim.core.parts import Language
from semsim.core.rewriting import Rewritten

_TARGET = r"\(<?(?=[^()\s]*[/#.:])((?:[^()\s<>]|\([^()\s]*\))+)>?(?: \"[^\"]*\")?\)"
_LINK = re.compile(rf"!?\[([^\[\]]*)\]{_TARGET}")
_SOURCE = r"(?:passage|document|doc|source|context|chunk|ref|reference|quelle|fuente|fonte|bron)s?"
_NUMBERS = r"\d{1,3}(?:(?:\s*[-–,&]|,? and)\s*(?:" + _SOURCE + r" ?)?\d{1,3})*"
PLACE_IN_SOURCE = r"(?:, (?:(?:step|page|paragraph|sentence|line|section)s? |pp?\. ?)\d[\d ,–-]*)?"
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
_ASIDE = re.compile(r"\s?\[[a-z]{2,}(?:[ _][a-z]+){0,3}\]")
"""In a transcript, which a known sound gives away, this is a sound too."""
TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[^\W_][\w:.-]*)"
    r"(?P<attributes>(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'|[^\s<>\"']+))*)\s*(?P<empty>/?)>"
)
_BREAKING_TAG = re.compile(r"</?(?:br|hr|p|div|li|t[dhr]|h\d|d[dt])\b", re.IGNORECASE)
_TAKES_A_VALUE = re.compile(
    r"(?:range|interval|list|array|vector|tuple|set|shape|value|ind(?:ex|ice)|point|coordinate|"
    r"return|print|output|input|equal|give|yield|become|between|within|bereich|intervall?[oe]?|"
    r"liste|lista|rango|plage)s?",
    re.IGNORECASE,
)
_ACCELERATOR = re.compile(
    r" ?\([&_~]\w\)|(?<![\w&_~])[&_~](?=[^\W\d_])|(?<=[^\W\d_])[&_~](?=[^\W\d_])"
)
_CODE = re.compile(r"`[^`]+`")
_MOST_WORDS_OF_A_LABEL, _LONGEST_ACRONYM = 12, 3
_FUNCTION_WORD, _COMMON_WORD, _UNKNOWN_WORD = 0.3, 0.75, 0.9
"""Rarities."""


def without_form(text: Rewritten, language: Language) -> tuple[Rewritten, list[Mark]]:
    string, marks = text.string, []
    is_code, kept = [False] * len(string), list(string)
    for match in _CODE.finditer(string):
        is_code[match.start() : match.end()] = [True] * len(match[0])
    for kind, value, spans in _marks(string, language):
        start, end = spans[0][0], spans[-1][1]
        if kept[end - 1] and not is_code[start]:
            for first, last in spans:
                kept[first:last] = [""] * (last - first)
            if kind == "tag" and (_BREAKING_TAG.match(value) or string[start - 1 : start] == ">"):
                kept[start] = " "  # or the words on its two sides would become one
            start += string[start].isspace()
            marks.append(Mark(kind, text.origins[start], text.origins[end - 1] + 1, value))
    if not marks:
        return text, []
    origins = [*compress(text.origins, kept), text.origins[-1]]
    return Rewritten(text.typed, "".join(kept), origins), marks


def _marks(string: str, language: Language) -> Iterator[tuple[str, str, list[tuple[int, int]]]]:
    """Each mark's kind, value and stretches to drop. Of two in one place, the first holds."""
    for match in _CITATION.finditer(string):
        if not match["bare"] or _can_cite(string, match, language):
            yield "citation", match[0].strip(), [match.span()]
    for match in _LINK.finditer(string):
        yield "link", match[2], [(match.start(), match.start(1)), (match.end(1), match.end())]
    noises = list(_NOISE.finditer(string))
    for match in noises and [*noises, *_ASIDE.finditer(string)]:
        yield "noise", match[0].strip(), [match.span()]
    tags = list(TAG.finditer(string))
    closed = {match["name"] for match in tags if match["closes"]}
    for match in tags:  # not the brackets of `List<String>`, or of `<name>` to be filled in
        is_whole = match["attributes"] or match["empty"] or _BREAKING_TAG.match(match[0])
        if is_whole or match["name"] in closed or match[0] == string:
            yield "tag", match[0], [match.span()]
    if len(string.split()) <= _MOST_WORDS_OF_A_LABEL:
        found = list(_ACCELERATOR.finditer(string))
        if len(found) == 1 and _is_an_accelerator(string, found[0], language):
            yield "accelerator", found[0][0].strip(), [found[0].span()]


def _can_cite(string: str, match: re.Match[str], language: Language) -> bool:
    """Not where the brackets are a value or an index: `is [1, 5]`, `= [3]`, `a[0]`."""
    before = re.search(r"\S*$", string[max(match.start() - 40, 0) : match.start()])
    word = before[0] if before else ""
    if not word or word[-1] in ".,;!?\"'”’)%*":
        return bool(word)
    is_index = not match[0][0].isspace() and (len(word) < 4 or "_" in word)
    is_a_value = word.isalpha() and language.rarity(word.lower()) < _FUNCTION_WORD
    is_a_value = (is_a_value and not word.isupper()) or bool(_TAKES_A_VALUE.fullmatch(word))
    has_zero = re.search(r"\b0\b", match[0])
    return word[-1].isalnum() and not (is_index or is_a_value or has_zero)


def _is_an_accelerator(string: str, match: re.Match[str], language: Language) -> bool:
    """Not in `R&D`, `&amp;`, `_stressed_` or `user_id`."""
    before, after = re.split(r"\W", string[: match.start()])[-1], string[match.end() :]
    rest = re.split(r"\W", after)[0]
    if re.match(r"\w+[;=(]", after) or rest.endswith("_"):
        return False
    if len(match[0]) > 1 or not before:
        return True
    if before.istitle() and len(before + rest) > _LONGEST_ACRONYM:
        return rest.islower()
    are_two_words = all(
        len(half) > 1 and language.rarity(half.lower()) < _COMMON_WORD for half in (before, rest)
    )
    is_a_word = language.rarity((before + rest).lower()) < _UNKNOWN_WORD
    return is_a_word and rest.islower() and not are_two_words
