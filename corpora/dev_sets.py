"""The dev data for each model: a part that calibrates it, and a part kept back to measure it."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache as once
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
from semsim.lang import registry
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.languages import in_languages

CALIBRATION = "calibration"
KEPT_BACK = "kept back"
_KEPT_BACK_IS_ONE_IN = 3
WRITTEN_REPLIES = "Written replies and summaries"
SPLICED = "Copied and spliced sentences (by rule)"
_LONGEST_PAGE = 600
_DEMETR_LANGUAGES = ("de", "es", "fr", "it")
_ACROSS_LANGUAGES = (*natural_sets.DEMETR_ERRORS, "critical_noun_removed", "major_pp_removed")


class Judged(NamedTuple):
    case: Case
    language: str = "en"


def _in(language: str, cases: list[Case]) -> list[Judged]:
    return [Judged(case, language) for case in cases]


def _demetr_sources(kinds: tuple[str, ...], most: int) -> Iterator[Judged]:
    for code in _DEMETR_LANGUAGES:
        cases = natural_sets.demetr("dev", registry.LANGUAGES[code].title, kinds)
        yield from _in(f"{code},en", balanced(cases, most))


def _divergences() -> Iterator[Case]:
    """SwissGov's English and French pages, passage by passage. Unclear passages are left out."""
    model = models.load("multilingual", "en,fr")
    for row in (own for own in natural_sets.records("swissgov", "dev") if own["language"] == "fr"):
        if len(row["labels_a"]) > _LONGEST_PAGE:
            continue
        (pair,) = model.read([(row["text_a"], row["text_b"])], cache.parse)
        for passage in (own for own in pair.passages if own.a and own.b):
            texts, labels = [], []
            for side, text, own in (("a", pair.a.typed, passage.a), ("b", pair.b.typed, passage.b)):
                texts.append(text.string[text.words[own[0]].start : text.words[own[-1]].end])
                labels += natural_sets.token_labels(text, own, row[f"labels_{side}"])
            is_right = max(labels) <= natural_sets.HARDLY
            if is_right or sum(label >= natural_sets.CLEARLY for label in labels) >= 2:
                yield Case(texts[:1], texts[1], is_right)


def _english(cases: Iterable[Case], most: int = sys.maxsize) -> list[Judged]:
    return _in("en", balanced(cases, most))


def _reader() -> dict[str, list[Judged]]:
    paws = (Case([a], b, is_same) for a, b, is_same in change_sets.paws("dev"))
    written = [*natural_sets.written("dev"), *written_sets.pairs("dev")]
    return {
        "Translations against a reference (MQM zh-en)": _english(
            natural_sets.against_references("dev")
        ),
        "Authors' edits (arXivEdits, IteraTeR)": _english(natural_sets.edits("dev")),
        "Errors put into translations (DEMETR)": _english(natural_sets.demetr("dev"), 500),
        "Swapped words (PAWS)": _english(paws, 250),
        "Written rewordings and edits": _english(written, 600),
    }


def _multilingual() -> dict[str, list[Judged]]:
    paws, written = [], []
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        cases = (Case([a], b, is_same) for a, b, is_same in language_sets.paws_part("dev", code))
        paws += _in(code, balanced(cases, 40))
    for code in registry.LANGUAGES:
        written += _in(f"en,{code}", list(written_sets.translations("dev", code)))
    return {
        "Translations against their source (MQM en-de)": _in(
            "en,de", balanced(natural_sets.against_sources("dev"), 400)
        ),
        "English and French versions of a page (SwissGov-RSD)": _in(
            "en,fr", balanced(_divergences(), 200)
        ),
        "An antonym in a translation (DEMETR)": list(_demetr_sources(("critical_antonym",), 30)),
        "Other errors against the source (DEMETR)": list(_demetr_sources(_ACROSS_LANGUAGES, 60)),
        "Swapped words (PAWS-X)": paws,
        "Written false friends and wrong senses": written,
    }


def _support() -> dict[str, list[Judged]]:
    titles = {"qa": "answers from passages", "summary": "summaries", "data2txt": "text from JSON"}
    one_way = natural_sets.demetr("dev", kinds=natural_sets.DEMETR_ERRORS[:4])
    written = list(written_sets.replies("dev"))
    for miscalculation in (miscalculations.slip, miscalculations.coincidence):
        written += miscalculations.wrong_sums("dev", miscalculation)
    return {
        **{
            f"RAGTruth: {title}": _english(natural_sets.ragtruth("dev", task))
            for task, title in titles.items()
        },
        "Small edits of summaries (SummEdits)": _english(natural_sets.summedits("dev"), 270),
        "One-line summaries (DeFacto)": _english(natural_sets.defacto("dev"), 120),
        "Claims close to their source (DEMETR)": _english(one_way, 150),
        SPLICED: _english(spliced_summaries.cases("dev")),
        WRITTEN_REPLIES: _english(written),
    }


def _answer() -> dict[str, list[Judged]]:
    nq301 = [Case(r.references, r.answer, r.accepted, r.question) for r in source_sets.nq301("dev")]
    return {
        "Chat replies to questions (EVOUNA)": _english(natural_sets.evouna("dev"), 600),
        "Short answers (NQ301)": _english(nq301),
        "Written answers": _english(written_sets.answers("dev")),
    }


@once
def _whole(model: str) -> dict[str, list[Judged]]:
    sets = {"multilingual": _multilingual, "support": _support, "answer": _answer}
    return sets.get(model, _reader)()


def of(model: str, part: str) -> dict[str, list[Judged]]:
    """Return that part of each of the model's sets. A source or question is in only one part."""

    def part_of(case: Case) -> str:
        subject = case.question if model == "answer" else case.references[0]
        # A prefix, since the same checksum of the same text has cut some of the dev parts.
        is_kept_back = change_sets.is_in("dev", f"{KEPT_BACK} {subject}", _KEPT_BACK_IS_ONE_IN)
        return KEPT_BACK if is_kept_back else CALIBRATION

    return {
        title: [judged for judged in listed if part_of(judged.case) == part]
        for title, listed in _whole(model).items()
    }


def read(model: Model, listed: list[Judged]) -> Iterator[list[AlignedPair]]:
    """For each case, a pair for each of its references."""
    keep_outputs(model)
    for language in dict.fromkeys(own.language for own in listed):  # parsed in one batch
        cases, (of_a, of_b) = [c for c, own in listed if own == language], registry.chosen(language)
        cache.parse([reference for case in cases for reference in case.references], of_a)
        cache.parse([case.text for case in cases], of_b)
    for case, language in listed:
        raw = [(reference, case.text) for reference in case.references]
        yield in_languages(model, registry.chosen(language)).read(
            raw, cache.parse, [case.question] * len(raw)
        )


def overlaps(spans: list[list[int]], marked: Sequence[tuple[int, int]]) -> bool:
    return any(start < last and first < end for start, end in spans for first, last in marked)
