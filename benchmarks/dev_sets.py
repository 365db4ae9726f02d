"""The samples of dev parts on which each model's verdicts are calibrated and measured."""

from collections.abc import Iterator, Sequence
from functools import cache as once
from typing import NamedTuple

from benchmarks import (
    cache,
    change_sets,
    language_sets,
    natural_sets,
    source_sets,
    spliced_summaries,
)
from benchmarks.natural_sets import Case, balanced
from semsim import models
from semsim.core.pair import Pair
from semsim.lang import registry
from semsim.models import Model
from semsim.models.languages import in_languages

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


def _reader() -> dict[str, list[Judged]]:
    paws = (Case([a], b, is_same) for a, b, is_same in change_sets.paws("dev"))
    return {
        "Translations against a reference (MQM zh-en)": _in(
            "en", balanced(natural_sets.against_references("dev"), 400)
        ),
        "Authors' edits (arXivEdits, IteraTeR)": _in("en", list(natural_sets.edits("dev"))),
        "Errors put into translations (DEMETR)": _in(
            "en", balanced(natural_sets.demetr("dev"), 400)
        ),
        "Swapped words (PAWS)": _in("en", balanced(paws, 200)),
        "Own rewordings and edits": _in("en", balanced(natural_sets.written("dev"), 250)),
    }


def _multilingual() -> dict[str, list[Judged]]:
    paws = [
        judged
        for code in language_sets.codes_in("paws", "dev-*.tsv")
        for judged in _in(
            code,
            balanced(
                (Case([a], b, same) for a, b, same in language_sets.paws_part("dev", code)), 25
            ),
        )
    ]
    return {
        "Translations against their source (MQM en-de)": _in(
            "en,de", balanced(natural_sets.against_sources("dev"), 200)
        ),
        "English and French versions of a page (SwissGov-RSD)": _in(
            "en,fr", balanced(_divergences(), 100)
        ),
        "An antonym in a translation (DEMETR)": list(_demetr_sources(("critical_antonym",), 30)),
        "Other errors against the source (DEMETR)": list(_demetr_sources(_ACROSS_LANGUAGES, 40)),
        "Swapped words (PAWS-X)": paws,
    }


def _support() -> dict[str, list[Judged]]:
    titles = {"qa": "answers from passages", "summary": "summaries", "data2txt": "text from JSON"}
    one_way = (case for case in natural_sets.demetr("dev", kinds=natural_sets.DEMETR_ERRORS[:4]))
    return {
        **{
            f"RAGTruth: {title}": _in("en", balanced(natural_sets.ragtruth("dev", task), 75))
            for task, title in titles.items()
        },
        "Small edits of summaries (SummEdits)": _in(
            "en", balanced(natural_sets.summedits("dev"), 120)
        ),
        "One-line summaries (DeFacto)": _in("en", balanced(natural_sets.defacto("dev"), 70)),
        "Claims close to their source (DEMETR)": _in("en", balanced(one_way, 120)),
        SPLICED: _in("en", list(spliced_summaries.cases("dev"))),
    }


def _answer() -> dict[str, list[Judged]]:
    nq301 = [Case(r.references, r.answer, r.accepted, r.question) for r in source_sets.nq301("dev")]
    return {
        "Chat replies to questions (EVOUNA)": _in("en", balanced(natural_sets.evouna("dev"), 300)),
        "Short answers (NQ301)": _in("en", nq301),
    }


@once
def of(model: str) -> dict[str, list[Judged]]:
    sets = {"multilingual": _multilingual, "support": _support, "answer": _answer}
    return sets.get(model, _reader)()


def read(model: Model, listed: list[Judged]) -> Iterator[list[Pair]]:
    """For each case, a pair for each of its references."""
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
