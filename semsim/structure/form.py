"""Takes the form out of a block's words: citations, link syntax, tags and their like."""

import re
from collections.abc import Iterator

from semsim.core.block import Mark
from semsim.core.parts import Language
from semsim.core.rewriting import Rewritten

_TARGET = r"\(<?(?=[^()\s]*[/#.:])((?:[^()\s<>]|\([^()\s]*\))+)>?(?: \"[^\"]*\")?\)"
_LINK = re.compile(rf"!?\[([^\[\]]*)\]{_TARGET}")
_SOURCE = r"(?:passage|document|doc|source|context|chunk|ref|reference|quelle|fuente|fonte|bron)s?"
_NUMBERS = r"\d{1,3}(?:(?:\s*[-–,&]|,? and)\s*(?:" + _SOURCE + r" ?)?\d{1,3})*"
_CITATION = re.compile(
    rf"\s?(?:\(\[[^\[\]]*\]{_TARGET}\)|\[\[?{_NUMBERS}\]?\]\([^()\s]+\)|【[^【】]{{1,60}}】"
    r"|\[\^\w{1,20}\]"
    rf"|\[(?:{_SOURCE}|cite):?[ _#]?{_NUMBERS}\]"
    rf"|\((?:see |from |in )?{_SOURCE}:?[ _#]?\[?{_NUMBERS}\]?\)"
    rf"|\({_SOURCE}: [^()]{{1,120}}\)|\[{_SOURCE}: [^\[\]]{{1,120}}\]|\[citation needed\]"
    rf"|\[[\w./-]+\.(?:pdf|md|txt|html?|docx?)[^\[\]]{{0,20}}\]|(?<=[a-z][.,;])[¹²³⁴-⁹][⁰¹²³⁴-⁹]?"
    rf"|(?P<bare>\[{_NUMBERS}\](?:,? ?\[{_NUMBERS}\])*))",
    re.IGNORECASE,
)
_SOUND = (
    r"noise|music|musi[kq]\w*|música|laugh\w*|chuckl\w*|applau\w*|aplausos|cough\w*|sigh\w*|"
    r"inaudible|unintelligible|indistinct|crosstalk|silence|sil|sp[n]?|unk|pause|breath\w*|"
    r"throat|sniff\w*|static|beep\w*|ring(?:s|ing)|cheer\w*|clap\w*|blank_audio|no_?speech|"
    r"hesitation|chatter|overlap\w*|smack\w*|sneez\w*|vocalized-noise|background"
)
_NOISE = re.compile(
    rf"\s?(?:[\[<](?:[a-z]+[ _]){{0,2}}(?:{_SOUND})(?:[ _][a-z]+){{0,2}} ?/?[\]>]"
    rf"|\((?:[a-z]+ )?(?:laugh\w*|applause|music|cough\w*|sighs|inaudible|crosstalk)(?: playing)?\)"
    r"|\[\d\d:\d\d:\d\d(?:[.,]\d+)?\]|[♪♫]+)",
    re.IGNORECASE,
)
_TAG = re.compile(r"</?[^\W\d_][\w:.-]*(?:\s+[\w:-]+=(?:\"[^\"]*\"|'[^']*'|[^\s<>]+))*\s*/?>")
_ACCELERATOR = re.compile(
    r" ?\([&_~]\w\)|(?<![\w&_~])[&_~](?=[^\W\d_])|(?<=[^\W\d_])[&_~](?=[^\W\d_])"
)
_CODE = re.compile(r"`[^`]+`")
_MOST_WORDS_OF_A_LABEL = 8
_FUNCTION_WORD, _UNKNOWN_WORD = 0.3, 0.9
"""Rarities."""


def without_form(text: Rewritten, language: Language) -> tuple[Rewritten, list[Mark]]:
    code = [match.span() for match in _CODE.finditer(text.string)]
    is_dropped, marks = [False] * len(text.string), []
    for kind, value, spans in _marks(text.string, language):
        start, end = spans[0][0], spans[-1][1]
        if not (is_dropped[end - 1] or any(first <= start < last for first, last in code)):
            for first, last in spans:
                is_dropped[first:last] = [True] * (last - first)
            start += text.string[start].isspace()
            marks.append(Mark(kind, text.origins[start], text.origins[end - 1] + 1, value))
    kept = [place for place, dropped in enumerate(is_dropped) if not dropped]
    string = "".join(text.string[place] for place in kept)
    if not marks or not any(map(str.isalnum, string)):  # form alone is all that the text says
        return text, []
    return Rewritten(
        text.typed, string, [*(text.origins[k] for k in kept), text.origins[-1]]
    ), marks


def _marks(string: str, language: Language) -> Iterator[tuple[str, str, list[tuple[int, int]]]]:
    """Each mark's kind, value and stretches to drop. Of two in one place, the first holds."""
    for match in _CITATION.finditer(string):
        if not match["bare"] or _can_cite(string, match, language):
            yield "citation", match[0].strip(), [match.span()]
    for match in _LINK.finditer(string):
        yield "link", match[2], [(match.start(), match.start(1)), (match.end(1), match.end())]
    for match in _NOISE.finditer(string):
        yield "noise", match[0].strip(), [match.span()]
    for match in _TAG.finditer(string):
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
    is_index = not match[0][0].isspace() and (len(word) < 4 or "_" in word or "[0]" in match[0])
    is_a_value = word.isalpha() and language.rarity(word.lower()) < _FUNCTION_WORD
    return word[-1].isalnum() and not (is_index or (is_a_value and not word.isupper()))


def _is_an_accelerator(string: str, match: re.Match[str], language: Language) -> bool:
    """Not in `R&D`, `&amp;`, `_stressed_` or `user_id`."""
    before, after = re.split(r"\W", string[: match.start()])[-1], string[match.end() :]
    rest = re.split(r"\W", after)[0]
    if len(match[0]) > 1 or not before:
        return not re.match(r"\w+;", after) and not rest.endswith("_")
    is_a_word = language.rarity((before + rest).lower()) < _UNKNOWN_WORD
    return is_a_word and rest.islower() and not after.startswith(f"{rest};")
