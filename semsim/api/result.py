"""The result of one comparison, as data, as text and as a picture."""

from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from semsim.core.annotation import AnnotatedWords
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render.html import macros
from semsim.render.picture import fitted, whole_picture
from semsim.render.prose import reading_view
from semsim.render.scene import Scene
from semsim.render.shapes import paint
from semsim.render.tikz import tikz

_CONTRIBUTION_KEYS = ("name", "family", "value", "contribution", "title")
_NOTEBOOK_WIDTH = 1200
"""The pixels that the picture may take in a notebook."""


class Result:
    """The score of a pair and its explanation, as returned by `semsim.compare`.

    Its attributes are the keys of `to_dict()`, which docs/reference.md describes.

    >>> import semsim
    >>> [d.kind for d in semsim.compare("It runs.", "It does not run.").differences]
    ['negation']
    """

    def __init__(self, comparison: Comparison, word_measure: str | None = None) -> None:
        self._comparison = comparison
        self._scene = Scene.of(comparison, word_measure)
        self.links = comparison.alignment(word_measure).links
        self.score = comparison.explanation.score
        self.scale = comparison.model.scale
        self.interval = comparison.explanation.interval
        self.label = comparison.explanation.label
        self.baseline = comparison.explanation.baseline
        self.contributions = list(comparison.explanation.contributions)
        sides = dict(zip("ab", comparison.texts, strict=True))
        self.words = {side: [word.form for word in text.words] for side, text in sides.items()}
        self.lemmas = {side: [word.lemma for word in text.words] for side, text in sides.items()}
        self.pos = {side: [word.pos for word in text.words] for side, text in sides.items()}
        self.dependencies = {side: list(text.dependencies) for side, text in sides.items()}
        self.differences = list(comparison.differences)
        self.other_cost = comparison.other_cost
        self.verdict = comparison.verdict
        self.passed = comparison.pair.findings.passed
        self.confidence = comparison.pair.findings.confidence
        self.claims = comparison.claims
        self.phrases = list(comparison.pair.phrases)
        self.word_contributions = comparison.word_effects
        languages = zip("ab", comparison.pair.pipeline.languages, strict=True)
        self.languages = {side: language.code for side, language in languages}
        self.warnings = list(comparison.warnings)
        self.signature = comparison.model.signature

    def to_dict(self) -> dict[str, Any]:
        """Return every attribute, as values that `json.dumps` accepts."""
        return {
            "score": self.score,
            "scale": None if self.scale is None else list(self.scale),
            "interval": None if self.interval is None else list(self.interval),
            "label": self.label,
            "baseline": self.baseline,
            "contributions": [
                {key: getattr(part, key) for key in _CONTRIBUTION_KEYS}
                for part in self.contributions
            ],
            "words": {side: list(words) for side, words in self.words.items()},
            "lemmas": {side: list(lemmas) for side, lemmas in self.lemmas.items()},
            "pos": {side: list(tags) for side, tags in self.pos.items()},
            "links": [link._asdict() for link in self.links],
            "dependencies": {
                side: [dependency._asdict() for dependency in dependencies]
                for side, dependencies in self.dependencies.items()
            },
            "differences": [asdict(difference) for difference in self.differences],
            "other_cost": self.other_cost,
            "verdict": self.verdict,
            "passed": self.passed,
            "confidence": self.confidence,
            "claims": self.claims,
            "phrases": [phrase._asdict() for phrase in self.phrases],
            "word_contributions": self.word_contributions,
            "languages": dict(self.languages),
            "warnings": list(self.warnings),
            "signature": self.signature,
        }

    def to_svg(self) -> str:
        """Draw the words, their dependency arcs and their links as a standalone SVG document."""
        return paint(whole_picture(self._scene), self._scene.description)

    def to_tikz(self) -> str:
        """Draw the same picture as a LaTeX document."""
        return tikz(whole_picture(self._scene))

    def to_conllu(self) -> str:
        """Write A and B as two sentences of CoNLL-U, with each word's links in its MISC column."""
        from semsim.workflows.alignments import conllu_files

        a, b = (
            conllu_files.Entry.of(AnnotatedWords.of(text), text.string, f"1-{side}")
            for side, text in zip("ab", self._comparison.texts, strict=True)
        )
        return conllu_files.written(a, b, [(link.a, link.b) for link in self.links])

    def __repr__(self) -> str:
        return f"<semsim result: {self._comparison.headline}>"

    def _repr_html_(self) -> str:
        reading = macros("reading")
        picture = Markup(fitted(self._scene, _NOTEBOOK_WIDTH))
        answer = reading.answer(self._comparison.headline, reading_view(self._scene), picture)
        return str(reading.assets() + answer)

    def _repr_svg_(self) -> str:
        return self.to_svg()
