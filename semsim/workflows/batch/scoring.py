"""Does the work on one chunk. A pair that cannot be scored keeps its place, with the reason."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace

import cachetools
import numpy as np

from semsim.core.annotation import AnnotatedWords
from semsim.core.checks import RawText
from semsim.core.difference import KINDS
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.pipeline import parsing
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.intake import fault_in
from semsim.pipeline.measures import feature_matrix
from semsim.pipeline.measures.statistics import prepare
from semsim.pipeline.scoring.comparison import Comparison, languages
from semsim.pipeline.scoring.models import routing
from semsim.workflows.batch.downloads import Downloads
from semsim.workflows.batch.output import feature_names
from semsim.workflows.batch.profile import profile
from semsim.workflows.batch.references import best, candidates
from semsim.workflows.batch.work import CLAIMS_NOTHING, DECLINES, VOID, BatchItem, Scored, Work

_REMEMBERED_WORDS = 30_000  # bounds the memory that parsed texts and their encodings take


_Parses = cachetools.LRUCache[tuple[RawText, Language], Text]


class Scorer:
    """Scores chunks, each item with the model for its languages.

    It remembers the latest parsed texts, for the chunks that repeat them. A network is loaded only
    once an item needs it.
    """

    def __init__(self, work: Work) -> None:
        self._work = work
        self._downloads = Downloads(work.model)
        self._recent = _Parses(
            _REMEMBERED_WORDS, lambda text: min(len(text.words), _REMEMBERED_WORDS)
        )
        self._lock = threading.Lock()  # a Dask worker may have several threads

    def __call__(self, items: Sequence[BatchItem]) -> list[Scored]:
        results: dict[str, Iterator[Scored]] = {}
        for language in dict.fromkeys(item.language for item in items):
            group = [item for item in items if item.language == language]
            results[language] = iter(self._in_language(language, group))
        return [next(results[item.language]) for item in items]

    def _in_language(self, language: str, items: Sequence[BatchItem]) -> list[Scored]:
        work = replace(self._work, model=routing.for_languages(self._work.model, language))
        if not all(item.fault for item in items):
            with self._lock:
                fault = self._downloads.fault(language)
            items = [item._replace(fault=item.fault or fault) for item in items]
        return _ModelScorer(work, language, self._recent, self._lock)(items)


class _ModelScorer:
    """Scores items that one model reads."""

    def __init__(self, work: Work, language: str, recent: _Parses, lock: threading.Lock) -> None:
        self._work = work
        self._pipeline = work.model.pipeline
        self._language = language
        self._recent = recent
        self._lock = lock

    def __call__(self, items: Sequence[BatchItem]) -> list[Scored]:
        model = self._work.model
        faults = []
        texts: list[tuple[RawText, RawText]] = []
        questions = []
        tried = []  # for each item without a fault, the places of its references
        for item in items:
            references = candidates(item, model)
            fault = self._fault(item, references)
            faults.append(fault)
            if fault:
                continue
            tried.append(list(references))
            for reference in references.values():
                texts.append((reference, item.b))
                questions.append(item.question)
        pairs = model.read(texts, self._parse, questions) if texts else []
        results = self._links(pairs) if self._work.goal == "align" else self._scores(pairs, tried)
        return [Scored(note=fault) if fault else next(results) for fault in faults]

    def _fault(self, item: BatchItem, references: Mapping[int | None, RawText]) -> str:
        """Return why the item cannot be scored, or an empty string."""
        if item.fault:
            return item.fault
        if self._work.goal == "align" and len(item.references) > 1:
            return "Text A is a list of texts. Links need one text."
        faults = (fault_in((a, item.b), self._pipeline, item.question) for a in references.values())
        return next(filter(None, faults), "")

    def _parse(self, texts: Sequence[RawText], language: Language) -> list[Text]:
        keys = [(text, language) for text in texts]
        with self._lock:
            known = {key: self._recent[key] for key in keys if key in self._recent}
            new = [key for key in keys if key not in known]
            with self._pipeline.loading_networks() if self._work.differences else nullcontext():
                parsed = parsing.parse([text for text, _ in new], language)
            known.update(zip(new, parsed, strict=True))
            language.release_memory()
            self._recent.update(known)
        return [known[key] for key in keys]

    def _links(self, pairs: Sequence[AlignedPair]) -> Iterator[Scored]:
        for pair, links in zip(pairs, self._work.model.align(pairs), strict=True):
            result = Scored(links=[[link.a, link.b] for link in links], language=self._language)
            result.looks_like = languages.suggestion(pair)
            if self._work.details:
                texts = (pair.a.typed, pair.b.typed)
                result.parses = [AnnotatedWords.of(text).to_dict() for text in texts]
            yield result

    def _scores(
        self, pairs: Sequence[AlignedPair], references: Sequence[Sequence[int | None]]
    ) -> Iterator[Scored]:
        """Yield a result for each list of references, whose pairs follow each other."""
        work = self._work
        model = work.model
        if work.differences or work.details:
            prepare({"encoder"}, pairs)
        features = model.features(pairs)
        scores = model.predict(pairs, features).tolist()
        classes = model.classify(features)
        labels = [None if classes is None else str(classes[n]) for n in range(len(pairs))]
        is_out_of_range = model.is_out_of_range(features).tolist()
        shown = features if work.measures == model.measures else self._asked_features(pairs)
        first = 0
        for places in references:
            rivals = slice(first, first + len(places))
            winner = best(pairs[rivals], scores[rivals], labels[rivals])
            chosen = first + winner
            first = rivals.stop
            pair = pairs[chosen]
            yield Scored(
                score=scores[chosen],
                note=_note(pair) if work.differences or model.task.source else "",
                label=labels[chosen],
                kinds=_kinds(pair) if work.differences else [],
                is_foreign=languages.is_foreign(pair),
                looks_like=languages.suggestion(pair),
                is_out_of_range=is_out_of_range[chosen],
                features=shown[chosen].tolist(),
                profile=profile(pair) if work.goal == "profile" else None,
                reference=places[winner],
                details=[*map(asdict, Comparison(model, pair).differences)] if work.details else [],
                confidence=pair.findings.confidence if work.details else None,
                language=self._language,
            )

    def _asked_features(self, pairs: Sequence[AlignedPair]) -> np.ndarray:
        """Return the features that were asked for, with NaN for those that these languages lack."""
        asked = self._work.measures
        if not (self._language and asked):
            return feature_matrix(asked, pairs)
        usable = set(feature_names(self._work.model, "all"))
        places = [place for place, name in enumerate(asked) if name in usable]
        values = np.full((len(pairs), len(asked)), np.nan)
        values[:, places] = feature_matrix([asked[place] for place in places], pairs)
        return values


def _note(pair: AlignedPair) -> str:
    """Return the note on an output that states nothing or declines, or else an empty string.

    To decline is right or wrong against a reference, but a source can hardly back it.
    """
    if pair.findings.is_void:
        return VOID
    if not pair.findings.declines:
        return ""
    is_moot = pair.pipeline.task.source == "a" and not pair.serious_changes
    return CLAIMS_NOTHING if is_moot else DECLINES


def _kinds(pair: AlignedPair) -> list[str]:
    return sorted({change.kind for change in pair.serious_changes}, key=KINDS.index)
