"""Examples in and across the other languages."""

import random
from collections.abc import Iterator
from itertools import permutations, starmap
from pathlib import Path

import semsim
from corpora import cache, language_sets, more_sets, natural_sets
from corpora.language_sets import ORIGINAL
from semsim.core.text import Text
from semsim.lang.registry import LANGUAGES
from training.reader import natural, sources
from training.reader.edits import edits_of, without_a_phrase
from training.reader.example import UNKNOWN, Example, Side
from training.reader.paraphrase import Paraphrase

_OTHERS = [code for code in LANGUAGES if code != ORIGINAL]
_RIGHT_PER_WRONG = 2  # most translations are right, and would drown the wrong ones


def mqm_sources(rng: random.Random) -> Iterator[Example]:
    """Wrong translations are rare, so each is read twice."""
    cases = list(natural_sets.against_sources("train"))
    wrong, right = ([case for case in cases if case.is_right == side] for side in (False, True))
    return natural.rated(2 * wrong + rng.sample(right, 2 * len(wrong)), (ORIGINAL, "de"))


def mqm_sources_disputed(rng: random.Random) -> Iterator[Example]:
    return natural.disputed(natural_sets.rows_with_sources("train"), (ORIGINAL, "de"))


def _against_sources(
    rows: list[natural.RatedRow], languages: tuple[str, str], rng: random.Random
) -> Iterator[Example]:
    """Return the wrong and the disputed translations, and a sample of the right ones."""
    distinct = {(row["source"], row["text"]): row for row in rows}
    paired = [(row, row["source"]) for row in distinct.values()]
    cases = list(filter(None, starmap(natural_sets.rated, paired)))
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
    versions = {code: language_sets.stsb("train", code) for code in LANGUAGES}
    for row, gold in enumerate(versions[ORIGINAL].gold.tolist()):
        code = rng.choice(_OTHERS)
        languages = code, rng.choice([code, ORIGINAL, ORIGINAL, rng.choice(_OTHERS)])
        a, b = (versions[name].pairs[row][side] for side, name in enumerate(languages))
        yield sources.scored(a, b, gold, languages)


def paws_translated(rng: random.Random) -> Iterator[Example]:
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        for a, b, is_same in language_sets.paws_part("train", code):
            yield sources.reordered(a, b, is_same, (code, code))


def demetr_sources(rng: random.Random) -> Iterator[Example]:
    for code in _OTHERS:
        for source, translation, edits in language_sets.demetr("train", LANGUAGES[code].title):
            yield from sources.demetr_edits(Paraphrase(source, translation, 1, code), edits, rng, 4)


def _parallel(rng: random.Random) -> Iterator[Paraphrase]:
    """A translation, and its English original."""
    english = language_sets.stsb("train", ORIGINAL).pairs
    for code in _OTHERS:
        translated = language_sets.stsb("train", code).pairs
        rows = [k for k, (text, _) in enumerate(english) if 7 < len(text.split()) < 28]
        for row in rng.sample(rows, 190):
            yield Paraphrase(translated[row][0], english[row][0], 0.9, code)
    right = {c.references[0]: c.text for c in natural_sets.against_sources("train") if c.is_right}
    for source in rng.sample([text for text in right if len(text.split()) < 28], 200):
        yield Paraphrase(right[source], source, 0.9, "de")


def edited_translations(rng: random.Random) -> Iterator[Example]:
    """Edits of the English side, and phrases taken out of either side."""
    for forwards in _parallel(rng):
        yield forwards.unedited()
        english, backwards = forwards.pair.b, forwards.turned()
        for edit in edits_of(english, rng, 1):
            yield forwards.edited(edit.applied_to(english), edit.kind, edit.logic)
        chosen = rng.choice([forwards, backwards])
        if shorter := without_a_phrase(chosen.pair.b, rng):
            yield chosen.edited(shorter, "unshared", "follows")
        if rng.random() < 0.3:
            yield forwards.unedited()


def swissgov(rng: random.Random) -> Iterator[Example]:
    """The passages of two versions of a page, as the product pairs them."""
    rows = natural_sets.records("swissgov", "train")
    short = [row for row in rows if len(row["labels_a"]) < 450]
    for row in (page for page in short if page["language"] == "fr" or rng.random() < 0.4):
        model = semsim.load_model("multilingual", language=f"{ORIGINAL},{row['language']}")
        (pair,) = model.read([(row["text_a"], row["text_b"])], cache.parse)
        for passage in (both for both in pair.passages if both.a and both.b):
            a, b = (
                _labelled(
                    Side.of_words(text, positions), text.typed, positions, row[f"labels_{name}"]
                )
                for text, positions, name in ((pair.a, passage.a, "a"), (pair.b, passage.b, "b"))
            )
            labels = a.changed + b.changed
            if labels.count(1) >= 2:
                yield Example(a, b, True, (1.5, 4.1), trust=0.6)
            elif 1 not in labels and labels.count(UNKNOWN) <= 2:
                yield Example(a, b, False, (4.3, 5.0), trust=0.7)


def _labelled(side: Side, typed: Text, positions: list[int], labels: list[float]) -> Side:
    for place, label in enumerate(natural_sets.token_labels(typed, positions, labels)):
        is_clear = label >= natural_sets.CLEARLY and side.is_content[place]
        side.changed[place] = 1 if is_clear else UNKNOWN if label > natural_sets.HARDLY else 0
    return side


def interface_strings(rng: random.Random) -> Iterator[Example]:
    """Each two rows of the table are easily confused."""
    header, *lines = (Path(__file__).parent / "interface.tsv").read_text("utf-8").splitlines()
    rows = [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]
    for number, row in enumerate(rows):
        choices = [two for two in permutations(row, 2) if ORIGINAL in two or rng.random() < 0.1]
        for count, (first, second) in enumerate(rng.sample(choices, 7)):
            if count < 4:
                yield Example.same(row[first], row[second], 1, (first, second))
                continue
            other = rows[number ^ 1] if count < 6 else rng.choice(rows[:number] or rows[1:])
            a, b = Side.of(row[first], UNKNOWN, first), Side.of(other[second], UNKNOWN, second)
            for side, string, rival in (
                (a, row[first], other[first]),
                (b, other[second], row[second]),
            ):
                kept = set(rival.lower().split()) & set(string.lower().split())
                side.changed = [int(form not in kept) for form in side.forms]
            yield Example(a, b, True, (0.0, 3.0))
