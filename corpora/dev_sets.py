"""The dev data for each model: a part that calibrates it, and a part kept back to measure it."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpora import (
    cache,
    change_sets,
    language_sets,
    miscalculations,
    natural_sets,
    source_sets,
    spliced_summaries,
    written_sets,
)
from corpora.natural_sets import Case, balanced
from corpora.network_outputs import keep_outputs
from semsim.core.text import Text
from semsim.lang import registry
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.languages import in_languages

# The two parts of each set:
CALIBRATION = "calibration"
KEPT_BACK = "kept back"
# The titles of the sets that other modules treat specially:
WRITTEN_REPLIES = "Written replies and summaries"
SPLICED = "Copied and spliced sentences (by rule)"

_KEPT_BACK_IS_ONE_IN = 3
"""The shipped models were calibrated on the rest, so this must stay."""
_LONGEST_PAGE = 600
"""SwissGov's pages of more English tokens than this are left out."""
_DEMETR_LANGUAGES = ("de", "es", "fr", "it")
"""The languages of DEMETR's sources that semsim reads."""
_ACROSS_LANGUAGES = (*natural_sets.DEMETR_ERRORS, "critical_noun_removed", "major_pp_removed")
"""DEMETR's edits that count as errors against the source."""

MULTILINGUAL_SUPPORT = "multilingual-support"
"""The name of the sets for `support` on the multilingual network."""
_MULTILINGUAL_SAMPLE = 180
"""The cases of each set that calibrate a task on the multilingual network, to save time."""
_MULTILINGUAL_SAMPLES = {
    "RAGTruth: answers from passages": 40,
    "RAGTruth: text from JSON": 16,
    "One-line summaries (DeFacto)": 90,
    WRITTEN_REPLIES: 90,
}
"""The same for the sets whose texts are long."""


class Judged(NamedTuple):
    """A case with its language, or with its two languages as in "en,de"."""

    case: Case
    language: str = "en"


def _sample(cases: Iterable[Case], most: int | None = None, language: str = "en") -> list[Judged]:
    """Return at most that many right cases and as many wrong ones, shuffled."""
    return [Judged(case, language) for case in balanced(cases, most)]


def _demetr_sources(kinds: tuple[str, ...], most: int) -> list[Judged]:
    judged = []
    for code in _DEMETR_LANGUAGES:
        cases = natural_sets.demetr("dev", registry.MAIN_LANGUAGES[code].title, kinds)
        judged += _sample(cases, most, f"{code},en")
    return judged


def _stretch(text: Text, positions: Sequence[int]) -> str:
    return text.string[text.words[positions[0]].start : text.words[positions[-1]].end]


def _divergences() -> Iterator[Case]:
    """Yield the passages of SwissGov's English and French pages that clearly agree or differ."""
    model = models.load("multilingual", "en,fr")
    for row in natural_sets.records("swissgov", "dev"):
        if row["language"] != "fr" or len(row["labels_a"]) > _LONGEST_PAGE:
            continue
        (pair,) = model.read([(row["text_a"], row["text_b"])], cache.parse)
        english, french = pair.a.typed, pair.b.typed
        for passage in pair.passages:
            if not (passage.a and passage.b):
                continue
            labels = natural_sets.token_labels(english, passage.a, row["labels_a"])
            labels += natural_sets.token_labels(french, passage.b, row["labels_b"])
            is_right = max(labels) <= natural_sets.HARDLY
            is_wrong = sum(label >= natural_sets.CLEARLY for label in labels) >= 2
            if is_right or is_wrong:
                yield Case([_stretch(english, passage.a)], _stretch(french, passage.b), is_right)


def _reader() -> dict[str, list[Judged]]:
    translations = natural_sets.against_references("dev")
    paws = (Case([a], b, is_same) for a, b, is_same in change_sets.paws("dev"))
    written = [*natural_sets.written("dev"), *written_sets.pairs("dev")]
    return {
        "Translations against a reference (MQM zh-en)": _sample(translations),
        "Authors' edits (arXivEdits, IteraTeR)": _sample(natural_sets.edits("dev")),
        "Errors put into translations (DEMETR)": _sample(natural_sets.demetr("dev"), 500),
        "Swapped words (PAWS)": _sample(paws, 250),
        "Written rewordings and edits": _sample(written, 600),
    }


def _multilingual() -> dict[str, list[Judged]]:
    paws = []
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        cases = (Case([a], b, is_same) for a, b, is_same in language_sets.paws_part("dev", code))
        paws += _sample(cases, 40, code)
    written = [
        Judged(case, f"en,{code}")
        for code in registry.MAIN_LANGUAGES
        for case in written_sets.translations("dev", code)
    ]
    translations = _sample(natural_sets.against_sources("dev"), 400, "en,de")
    pages = _sample(_divergences(), 200, "en,fr")
    return {
        "Translations against their source (MQM en-de)": translations,
        "English and French versions of a page (SwissGov-RSD)": pages,
        "An antonym in a translation (DEMETR)": _demetr_sources(("critical_antonym",), 30),
        "Other errors against the source (DEMETR)": _demetr_sources(_ACROSS_LANGUAGES, 60),
        "Swapped words (PAWS-X)": paws,
        "Written false friends and wrong senses": written,
    }


def _support() -> dict[str, list[Judged]]:
    contradictions = natural_sets.demetr("dev", kinds=natural_sets.DEMETR_ERRORS[:4])
    written = [
        *written_sets.replies("dev"),
        *miscalculations.wrong_sums("dev", miscalculations.slip),
        *miscalculations.wrong_sums("dev", miscalculations.coincidence),
    ]
    return {
        "RAGTruth: answers from passages": _sample(natural_sets.ragtruth("dev", "qa")),
        "RAGTruth: summaries": _sample(natural_sets.ragtruth("dev", "summary")),
        "RAGTruth: text from JSON": _sample(natural_sets.ragtruth("dev", "data2txt")),
        "Small edits of summaries (SummEdits)": _sample(natural_sets.summedits("dev"), 270),
        "One-line summaries (DeFacto)": _sample(natural_sets.defacto("dev"), 120),
        "Claims close to their source (DEMETR)": _sample(contradictions, 150),
        SPLICED: _sample(spliced_summaries.cases("dev")),
        WRITTEN_REPLIES: _sample(written),
    }


def _multilingual_support() -> dict[str, list[Judged]]:
    edits = natural_sets.DEMETR_ERRORS[:4]
    across = []
    for code in ("de", "es"):
        title = registry.MAIN_LANGUAGES[code].title
        across += _sample(natural_sets.demetr("dev", title, edits), 15, f"{code},en")
    contradictions = natural_sets.demetr("dev", kinds=edits)
    return {
        "RAGTruth: answers from passages": _sample(natural_sets.ragtruth("dev", "qa")),
        "RAGTruth: text from JSON": _sample(natural_sets.ragtruth("dev", "data2txt")),
        "One-line summaries (DeFacto)": _sample(natural_sets.defacto("dev"), 120),
        "Claims close to their source (DEMETR)": _sample(contradictions, 150),
        "Claims against a source in another language": across,
        WRITTEN_REPLIES: _sample(written_sets.replies("dev")),
    }


def _answer() -> dict[str, list[Judged]]:
    return {
        "Chat replies to questions (EVOUNA)": _sample(natural_sets.evouna("dev"), 600),
        "Short answers (NQ301)": _sample(source_sets.nq301("dev")),
        "Written answers": _sample(written_sets.answers("dev")),
    }


@functools.cache
def _both_parts(model: str) -> dict[str, list[Judged]]:
    readers = {"multilingual": _multilingual, "support": _support, "answer": _answer}
    readers[MULTILINGUAL_SUPPORT] = _multilingual_support
    return readers.get(model, _reader)()


def of(model: str, part: str) -> dict[str, list[Judged]]:
    """Return that part of each of the model's sets. A source or question is in only one part."""

    def part_of(case: Case) -> str:
        subject = case.question if model == "answer" else case.references[0]
        # A prefix, since the same checksum of the same text has cut some of the dev parts.
        is_kept_back = change_sets.is_in("dev", f"{KEPT_BACK} {subject}", _KEPT_BACK_IS_ONE_IN)
        return KEPT_BACK if is_kept_back else CALIBRATION

    return {
        title: [judged for judged in dev_set if part_of(judged.case) == part]
        for title, dev_set in _both_parts(model).items()
    }


def for_calibration(model: Model) -> dict[str, list[Judged]]:
    """Return the sets that calibrate a model. On the multilingual network, tasks get a sample."""
    if model.name == "multilingual" or not model.pipeline.encoder.is_multilingual:
        return of(model.name, CALIBRATION)
    sets = of(MULTILINGUAL_SUPPORT if model.name == "support" else model.name, CALIBRATION)
    return {
        title: evenly(dev_set, _MULTILINGUAL_SAMPLES.get(title, _MULTILINGUAL_SAMPLE))
        for title, dev_set in sets.items()
    }


def evenly(dev_set: list[Judged], size: int) -> list[Judged]:
    """Return cases from all over a set, since its right ones come before its wrong ones."""
    size = min(size, len(dev_set))
    return [dev_set[step * len(dev_set) // size] for step in range(size)]


def _parse_in_batches(dev_set: list[Judged]) -> None:
    """Fill the cache of parses, which is faster for many texts at once than case by case."""
    for language in dict.fromkeys(judged.language for judged in dev_set):
        cases = [judged.case for judged in dev_set if judged.language == language]
        language_a, language_b = registry.chosen(language)
        cache.parse([reference for case in cases for reference in case.references], language_a)
        cache.parse([case.text for case in cases], language_b)


def read(model: Model, dev_set: list[Judged]) -> Iterator[list[AlignedPair]]:
    """Yield each case as the model reads it: one pair for each of its references."""
    keep_outputs(model)
    _parse_in_batches(dev_set)
    for case, language in dev_set:
        raw = [(reference, case.text) for reference in case.references]
        questions = [case.question] * len(raw)
        yield in_languages(model, registry.chosen(language)).read(raw, cache.parse, questions)


def as_read(pair: AlignedPair) -> AlignedPair:
    """Return the pair in the order in which the network read it."""
    return pair.mirror if pair.is_mirrored else pair


def overlaps(spans: list[list[int]], marked: Sequence[tuple[int, int]]) -> bool:
    """Return whether any of the spans shares a character with a marked one."""
    return any(
        start < marked_end and marked_start < end
        for start, end in spans
        for marked_start, marked_end in marked
    )
