"""Chooses the languages of two raw texts, from those texts alone.

A text is English unless there is good evidence that it is not. That is a script other than Latin,
or else words that English lacks together with a clear lead in the language identifier. Then the
likeliest language of the script is taken. Where none stands out, the text is read without a
parser, so that no download hangs on a guess.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from babel.core import get_global, parse_locale

from semsim.core.checks import RawText
from semsim.core.parts import Language
from semsim.lang import registry
from semsim.lang.common import prose
from semsim.lang.common.identification import MARGIN, likelihoods_of_forms
from semsim.lang.en import identification as english
from semsim.lang.others.language import TabledLanguage
from semsim.runtime.caching import cached_property

_ENGLISH = "en"
ANY_LANGUAGE = "xx"

_OF_SCIENTIFIC_NAMES = "la"
"""Latin is never detected. It is nearly always a species, a motto or a placeholder in English."""

_FEWEST_WORDS = 3
"""A text of fewer words in Latin script shows no language by itself."""

_WORDS_READ = 200
"""So many words are read, from all over a text."""

_ENOUGH_ORDINARY_WORDS = 5
"""With so many words in lower case, the capitalised ones are left out, as they may be names."""

_LONGEST_NAME_IN_HAN = 12
"""So many Han characters with no kana may well be Japanese, if the other text is."""


@dataclass(frozen=True)
class Thresholds:
    """Leads in log-likelihood. `python -m training.detection` fits the defaults."""

    over_english: float = 9
    """By this a language in Latin script must beat English."""
    over_rivals: float = 3
    """By this it must beat every other language, or the text is read without a parser."""
    over_usual: float = 3
    """By this a language in another script must beat the most used one of that script."""


FITTED = Thresholds()


class Evidence:
    """What one text shows of its language. The identifier is asked only if need be."""

    def __init__(self, string: str) -> None:
        text = prose.without_glosses(prose.prose_of(string))
        latin = prose.latin_words(text)
        others = prose.other_words(text)
        sizes = prose.words_by_script(others)
        self.is_a_sentence = text.rstrip().endswith(("。", "？", "！"))
        self.script = prose.LATIN
        self.words = latin
        if sizes and sum(sizes.values()) > english.weight_of(text):
            self.script = max(sizes, key=lambda script: sizes[script])
            self.words = others
        self.may_be_foreign = self.script != prose.LATIN or english.has_foreign_words(latin)
        if self.may_be_foreign and _is_english_around_quotations(text):
            self.script = prose.LATIN
            self.words = prose.latin_words(prose.without_quotations(text))
            self.may_be_foreign = False
        self.words = self.words[:: len(self.words) // _WORDS_READ + 1]

    @cached_property
    def scores(self) -> dict[str, float]:
        return _scores(self.words, self.script)


def _is_english_around_quotations(text: str) -> bool:
    frame = prose.without_quotations(text)
    if frame == text or prose.other_words(frame):
        return False
    return english.is_plainly_english(prose.latin_words(frame))


def _scores(words: Sequence[str], script: str) -> dict[str, float]:
    """Return the words' log-likelihood in each language that the script may stand for.

    Each word counts once, or a laugh, or a text beside its copy, would seem very telling. The main
    languages get a start, since Portuguese, for one, is easily taken for Galician.
    """
    ordinary = [word for word in words if word.islower()]
    if script == prose.LATIN and len(ordinary) >= _ENOUGH_ORDINARY_WORDS:
        words = ordinary
    scores: dict[str, float] = {}
    for label, likelihood in likelihoods_of_forms(dict.fromkeys(map(str.lower, words))).items():
        code = _code_of(label)
        if script == prose.LATIN or code in _codes_in(script):
            favour = MARGIN if code in registry.MAIN_LANGUAGES else 0
            scores.setdefault(code, likelihood + favour)  # the likeliest label comes first
    return scores


@cache
def _code_of(label: str) -> str:
    """Return semsim's code for one of the identifier's languages."""
    language = registry.find(label)
    return language.code if language else ANY_LANGUAGE


@cache
def _codes_in(script: str) -> list[str]:
    """Return the codes of the languages in a script other than Latin, the most used one first."""
    likely = get_global("likely_subtags")
    usual = parse_locale(likely.get(f"und_{script}", "und"))[0]
    others = [code for code in registry.LANGUAGES if f"_{script}_" in likely.get(code, "")]
    codes = [code for code in dict.fromkeys([usual, *others]) if code in registry.LANGUAGES]
    return codes if script != prose.UNKNOWN_SCRIPT and codes else [ANY_LANGUAGE]


def lead_over_english(scores: Mapping[str, float]) -> float:
    return max(scores.values()) - scores[_ENGLISH]


def _in_latin_script(scores: Mapping[str, float], thresholds: Thresholds) -> str:
    """Return the code of the language that these scores show."""
    if lead_over_english(scores) <= thresholds.over_english:
        return _ENGLISH
    if scores[_OF_SCIENTIFIC_NAMES] + MARGIN >= max(scores.values()):
        return _ENGLISH
    best, second, *_ = sorted(scores, key=lambda code: -scores[code])
    is_clear = scores[best] - scores[second] >= thresholds.over_rivals
    # The identifier cannot tell close kin apart, and either reads the text as well as the other.
    is_harmless = not registry.LANGUAGES[best].downloads and second in _kin_of(best)
    return best if is_clear or is_harmless else ANY_LANGUAGE


def _kin_of(code: str) -> Sequence[str]:
    language = registry.LANGUAGES[code]
    return language.kin if isinstance(language, TabledLanguage) else ()


def _in_another_script(scores: Mapping[str, float], script: str, thresholds: Thresholds) -> str:
    """Return the script's most used language, unless the scores clearly show another."""
    usual = _codes_in(script)[0]
    best = max(scores, key=lambda code: scores[code])
    rivals = [score for code, score in scores.items() if code != best]
    if registry.LANGUAGES[best].downloads and scores[best] - max(rivals) < MARGIN:
        return usual
    return best if scores[best] - scores[usual] > thresholds.over_usual else usual


def _together(texts: Sequence[Evidence], thresholds: Thresholds) -> str:
    """Return the code of the language that some texts in one script show as a whole."""
    script = texts[0].script
    if script != prose.LATIN and len(_codes_in(script)) == 1:
        return _codes_in(script)[0]
    if script == prose.LATIN and not any(map(_says_enough, texts)):
        return _ENGLISH
    if len(texts) == 1:
        scores = texts[0].scores
    else:
        scores = _scores([word for text in texts for word in text.words], script)
    if script == prose.LATIN:
        return _in_latin_script(scores, thresholds)
    if len(scores) < 2:  # the identifier knows only one of the script's languages
        return _codes_in(script)[0]
    return _in_another_script(scores, script, thresholds)


def _says_enough(text: Evidence) -> bool:
    return len(text.words) >= _FEWEST_WORDS and english.has_telling_words(text.words)


def _alone(text: Evidence, thresholds: Thresholds) -> str:
    """Return the code of the text's language, going by nothing else."""
    return _together([text], thresholds) if text.may_be_foreign else _ENGLISH


def _fits(text: Evidence, code: str) -> bool:
    """Return whether the text may well be in that language, which is not English."""
    if not text.words:
        return True
    if text.script == prose.HAN and code in _codes_in(prose.KANA):
        return not text.is_a_sentence and _may_be_japanese("".join(text.words))
    if text.script != prose.LATIN and len(_codes_in(text.script)) == 1:
        return code in _codes_in(text.script)
    if text.script == prose.LATIN and not english.has_a_rare_word(text.words):
        return False
    scores = text.scores
    if code not in scores or scores[code] <= scores.get(_ENGLISH, -math.inf):
        return False
    return max(scores.values()) - scores[code] < MARGIN


def _may_be_japanese(han: str) -> bool:
    """Return whether Han characters without kana are a name, in no simplified Chinese form."""
    is_in_the_japanese_set = han.encode("cp932", "ignore").decode("cp932") == han
    return len(han) <= _LONGEST_NAME_IN_HAN and is_in_the_japanese_set


def _shared(texts: Sequence[Evidence], codes: Sequence[str], thresholds: Thresholds) -> list[str]:
    """Return the languages, other than English, that all the texts might be in, the best first."""
    foreign = [text for text in texts if text.may_be_foreign]
    candidates = list(codes)
    if len(foreign) > 1 and len({text.script for text in foreign}) == 1:
        candidates.insert(0, _together(foreign, thresholds))
    candidates = [code for code in dict.fromkeys(candidates) if code != _ENGLISH]
    return sorted(candidates, key=lambda code: code == ANY_LANGUAGE)


def codes_of(texts: Sequence[Evidence], thresholds: Thresholds = FITTED) -> list[str]:
    """Return the code of each text's language. Two texts share one if it fits them both.

    A third text, such as a question, only helps to tell the language of the first two.
    """
    codes = [_alone(text, thresholds) for text in texts]
    if len(set(codes)) == 1 and codes[0] not in (_ENGLISH, ANY_LANGUAGE):
        return codes
    for shared in _shared(texts, codes, thresholds):
        pair = zip(texts[:2], codes, strict=False)
        if all(code == shared or _fits(text, shared) for text, code in pair):
            return [shared] * len(texts)
    return codes


@lru_cache(maxsize=64)  # many pairs may share a source
def _evidence_of(string: str) -> Evidence:
    return Evidence(string)


def languages_of(a: RawText, b: RawText, question: str = "") -> tuple[Language, Language]:
    """Return the languages of A and of B. A question that both answer can help to tell them.

    >>> [language.code for language in languages_of("Собака спит.", "The dog is asleep.")]
    ['ru', 'en']
    """
    strings = [_as_string(a), _as_string(b)]
    if question:
        strings.append(_as_string(question))
    code_a, code_b, *_ = codes_of([_evidence_of(string) for string in strings])
    return registry.LANGUAGES[code_a], registry.LANGUAGES[code_b]


def language_of(string: str) -> Language:
    """Return the language of one text, such as a document."""
    return registry.LANGUAGES[_alone(Evidence(string), FITTED)]


def _as_string(text: object) -> str:
    """Return a text or its tokens as one string. What is no text is left for `check` to refuse."""
    if isinstance(text, str):
        return text
    if isinstance(text, list | tuple):
        return " ".join(map(str, text))
    return ""
