"""Examples in and across the other languages."""

import random
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import semsim
from corpora import cache, language_sets, more_sets, natural_sets
from corpora.language_sets import ORIGINAL
from semsim.core.text import Text
from semsim.lang.registry import MAIN_LANGUAGES
from training.reader import natural, sources
from training.reader.edits import edits_of
from training.reader.example import PROBABLY_SAME, UNKNOWN, Example, LabelledSide, Languages
from training.reader.paraphrase import Paraphrase
from training.reader.rewrites import without_a_phrase

_OTHERS = [code for code in MAIN_LANGUAGES if code != ORIGINAL]
_RIGHT_PER_WRONG = 2  # most translations are right, and would drown the wrong ones
_TRUST_IN_TRANSLATIONS = 0.9  # a machine translated STS-B, and raters overlook some errors
_LONGEST_PAGE = 450
"""SwissGov's pages with this many English tokens or more are left out."""
_PAGES_NOT_IN_FRENCH = 0.4
"""The share of SwissGov's German and Italian pages that is read."""

# The ranges of scores for passages of a page that differ, and for two different interface strings:
_DIVERGENT = (1.5, 4.1)
_CONFUSED = (0.0, 3.0)


def mqm_sources(rng: random.Random) -> Iterator[Example]:
    """Return German translations against their sources. The rare wrong ones come twice."""
    cases = list(natural_sets.against_sources("train"))
    wrong = [case for case in cases if not case.is_right]
    right = [case for case in cases if case.is_right]
    right = rng.sample(right, _RIGHT_PER_WRONG * len(wrong))
    return natural.rated(wrong + wrong + right, (ORIGINAL, "de"))


def mqm_sources_disputed(rng: random.Random) -> Iterator[Example]:
    return natural.disputed(natural_sets.rows_with_sources("train"), (ORIGINAL, "de"))


def _against_sources(
    rows: list[natural_sets.RatedRow], languages: Languages, rng: random.Random
) -> Iterator[Example]:
    """Yield the wrong and the disputed translations, and a sample of the right ones."""
    paired = natural_sets.with_sources(rows)
    cases = list(natural_sets.rated_cases(paired))
    wrong = [case for case in cases if not case.is_right]
    right = [case for case in cases if case.is_right]
    right = rng.sample(right, min(len(right), _RIGHT_PER_WRONG * len(wrong)))
    yield from natural.rated(wrong + right, languages)
    yield from natural.disputed(paired, languages)


def mqm_2023_sources(rng: random.Random) -> Iterator[Example]:
    return _against_sources(more_sets.records("mqm23-en-de"), (ORIGINAL, "de"), rng)


def mqm_chinese_sources(rng: random.Random) -> Iterator[Example]:
    rows = more_sets.records("mqm23-zh-en") + natural_sets.records("mqm-zh-en", "train")
    return _against_sources(rows, ("zh", ORIGINAL), rng)


def stsb_translated(rng: random.Random) -> Iterator[Example]:
    """Yield each pair of STS-B once, in languages that are drawn at random."""
    versions = {code: language_sets.stsb("train", code) for code in MAIN_LANGUAGES}
    for row, gold in enumerate(versions[ORIGINAL].gold.tolist()):
        language_a = rng.choice(_OTHERS)
        language_b = rng.choice([language_a, ORIGINAL, ORIGINAL, rng.choice(_OTHERS)])
        a, _ = versions[language_a].pairs[row]
        _, b = versions[language_b].pairs[row]
        yield sources.scored(a, b, gold, (language_a, language_b))


def paws_translated(rng: random.Random) -> Iterator[Example]:
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        for a, b, is_same in language_sets.paws_part("train", code):
            yield sources.reordered(a, b, is_same, (code, code))


def demetr_sources(rng: random.Random) -> Iterator[Example]:
    for code in _OTHERS:
        for source, translation, edits in language_sets.demetr("train", MAIN_LANGUAGES[code].title):
            paraphrase = Paraphrase(source, translation, language=code)
            yield from sources.demetr_edits(paraphrase, edits, rng, sampled=4)


def _parallel(rng: random.Random) -> Iterator[Paraphrase]:
    """Yield translations of a moderate length, each with its English original as B."""
    english = [a for a, _ in language_sets.stsb("train", ORIGINAL).pairs]
    rows = [row for row, text in enumerate(english) if 7 < len(text.split()) < 28]
    for code in _OTHERS:
        translated = [a for a, _ in language_sets.stsb("train", code).pairs]
        for row in rng.sample(rows, 190):
            yield Paraphrase(translated[row], english[row], _TRUST_IN_TRANSLATIONS, code)
    cases = natural_sets.against_sources("train")
    german = {case.references[0]: case.text for case in cases if case.is_right}
    for source in rng.sample([text for text in german if len(text.split()) < 28], 200):
        yield Paraphrase(german[source], source, _TRUST_IN_TRANSLATIONS, "de")


def edited_translations(rng: random.Random) -> Iterator[Example]:
    """Yield translations as they are, with the English edited, and with a phrase taken out."""
    for paraphrase in _parallel(rng):
        yield paraphrase.unedited()
        english = paraphrase.pair.b
        for edit in edits_of(english, rng, 1):
            yield paraphrase.edited(edit.applied_to(english), edit.kind, edit.logic)
        either_way = rng.choice([paraphrase, paraphrase.mirrored()])
        if shorter := without_a_phrase(either_way.pair.b, rng):
            yield either_way.edited(shorter, "unshared", "follows")
        if rng.random() < 0.3:
            yield paraphrase.unedited()


def swissgov(rng: random.Random) -> Iterator[Example]:
    """Yield the passages of two versions of a page, as the product pairs them."""
    for row in natural_sets.records("swissgov", "train"):
        if len(row["labels_a"]) >= _LONGEST_PAGE:
            continue
        if row["language"] != "fr" and rng.random() >= _PAGES_NOT_IN_FRENCH:
            continue
        model = semsim.load_model("multilingual", language=f"{ORIGINAL},{row['language']}")
        (pair,) = model.read([(row["text_a"], row["text_b"])], cache.parse)
        for passage in pair.passages:
            if not (passage.a and passage.b):
                continue
            a = _labelled(pair.a, passage.a, row["labels_a"])
            b = _labelled(pair.b, passage.b, row["labels_b"])
            labels = a.changed + b.changed
            if labels.count(1) >= 2:
                yield Example(a, b, True, _DIVERGENT, trust=0.6)
            elif 1 not in labels and labels.count(UNKNOWN) <= 2:
                yield Example(a, b, False, PROBABLY_SAME, trust=0.7)


def _labelled(text: Text, positions: list[int], labels: list[float]) -> LabelledSide:
    """Return those words of a page, labelled by how much people found each to differ."""
    side = LabelledSide.of_words(text, positions)
    for place, label in enumerate(natural_sets.token_labels(text.typed, positions, labels)):
        if label >= natural_sets.CLEARLY and side.is_content[place]:
            side.changed[place] = 1
        elif label > natural_sets.HARDLY:
            side.changed[place] = UNKNOWN
    return side


def _against_its_rival(string: str, rival: str, language: str) -> LabelledSide:
    """Return the string with the words marked that its rival, in the same language, lacks."""
    side = LabelledSide.of(string, 0, language)
    shared = set(string.lower().split()) & set(rival.lower().split())
    side.mark(position for position, form in enumerate(side.forms) if form not in shared)
    return side


def _confused(row: dict[str, str], other: dict[str, str], languages: Languages) -> Example:
    """Return one row's string in the first language against another row's in the second."""
    first, second = languages
    a = _against_its_rival(row[first], other[first], first)
    b = _against_its_rival(other[second], row[second], second)
    return Example(a, b, True, _CONFUSED)


def interface_strings(rng: random.Random) -> Iterator[Example]:
    """Yield seven pairs for each row of interface.tsv, whose rows come in easily confused twos.

    Four pairs are translations, two take the row's twin, and one takes any other row.
    """
    header, *lines = (Path(__file__).parent / "interface.tsv").read_text("utf-8").splitlines()
    codes = header.split("\t")
    rows = [dict(zip(codes, line.split("\t"), strict=True)) for line in lines]
    for number, row in enumerate(rows):
        candidates = [
            (first, second)
            for first, second in permutations(codes, 2)
            if ORIGINAL in (first, second) or rng.random() < 0.1
        ]
        drawn = rng.sample(candidates, 7)
        for first, second in drawn[:4]:
            yield Example.same(row[first], row[second], languages=(first, second))
        twin = rows[number + 1] if number % 2 == 0 else rows[number - 1]
        for languages in drawn[4:6]:
            yield _confused(row, twin, languages)
        yield _confused(row, rng.choice(rows[:number] or rows[1:]), drawn[6])
