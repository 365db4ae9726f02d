"""Does the work on one chunk. A pair that cannot be scored keeps its place, with the reason."""

import threading
from collections.abc import Sequence

import cachetools

from semsim.batch.profile import profile
from semsim.batch.work import Scored, Task, Work
from semsim.core.checks import RawText
from semsim.core.difference import KINDS
from semsim.core.intake import fault_in
from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.measures import feature_matrix
from semsim.measures.statistics import prepare

_REMEMBERED_WORDS = 30_000


class Scorer:
    """Remembers the latest texts, with their encodings, for the chunks that repeat them."""

    def __init__(self, work: Work) -> None:
        self._work, self._language = work, work.model.pipeline.language
        self._recent = cachetools.LRUCache[RawText, Text](
            _REMEMBERED_WORDS, lambda text: len(text.words)
        )
        self._lock = threading.Lock()  # a Dask worker may have several threads

    def __call__(self, tasks: Sequence[Task]) -> list[Scored]:
        faults = [fault or fault_in((a, b), self._language) for a, b, fault in tasks]
        usable = [task[:2] for task, fault in zip(tasks, faults, strict=True) if not fault]
        results = iter(self._results(self._work.model.read(usable, self._parse)) if usable else ())
        return [Scored(note=fault) if fault else next(results) for fault in faults]

    def _parse(self, texts: Sequence[RawText]) -> list[Text]:
        with self._lock:
            found = {text: self._recent[text] for text in texts if text in self._recent}
            new = [text for text in texts if text not in found]
            found.update(zip(new, self._language.parse(new), strict=True))
            self._language.release_memory()
            self._recent.update(found)
        return [found[text] for text in texts]

    def _results(self, pairs: Sequence[Pair]) -> list[Scored]:
        model, measures = self._work.model, self._work.measures
        if self._work.goal == "align":
            return [Scored(links=[[k.a, k.b] for k in links]) for links in model.align(pairs)]
        if self._work.differences:
            prepare({"encoder"}, pairs)
        features = model.features(pairs)
        scores, labels = model.predict(pairs, features), model.classify(features)
        is_far = model.is_out_of_range(features).tolist()
        shown = features if measures == model.measures else feature_matrix(measures, pairs)
        return [
            Scored(
                score=float(scores[n]),
                label=None if labels is None else str(labels[n]),
                kinds=_kinds(pair) if self._work.differences else [],
                is_foreign=any(map(self._language.looks_foreign, (pair.a, pair.b))),
                is_out_of_range=is_far[n],
                features=shown[n].tolist(),
                profile=profile(pair) if self._work.goal == "profile" else None,
            )
            for n, pair in enumerate(pairs)
        ]


def _kinds(pair: Pair) -> list[str]:
    return sorted({change.kind for change in pair.serious_changes}, key=KINDS.index)
