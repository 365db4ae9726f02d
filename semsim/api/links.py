"""The public function that scores word links, and the type that it returns."""

import os
import warnings
from collections import Counter
from collections.abc import Callable
from typing import Any

from semsim.api.pairs import load_model
from semsim.errors import InputError, SemsimWarning
from semsim.pipeline.scoring.models import Model, ModelChoice, routing
from semsim.render.link_report import link_report
from semsim.runtime.version import __version__
from semsim.workflows import batch, tables
from semsim.workflows.alignments import summary
from semsim.workflows.alignments.aligning import link_corpus
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.link_files import LinkSource
from semsim.workflows.alignments.scoreboard import Scoreboard, SystemSources
from semsim.workflows.alignments.texts import read_texts


class LinkEvaluation:
    """The scores of word links against people's, as returned by `semsim.evaluate_links`.

    Its attributes are the keys of `to_dict()`, which docs/reference.md describes.

    >>> import semsim
    >>> pairs = [("red cars", "rote Autos")]
    >>> scores = semsim.evaluate_links(pairs, ["0-0 1-1"], {"mine": ["0-0"]}, semsim=False)
    >>> scores.systems["mine"]["recall"]
    0.5
    """

    def __init__(
        self, board: Scoreboard, model: Model | None = None, languages: Counter[str] | None = None
    ) -> None:
        if not board.links:
            raise InputError("There is nothing to score. Add `systems=`, or drop `semsim=False`")
        self._board = board
        self.systems = {name: system.to_dict() for name, system in board.systems.items()}
        self.comparisons = [comparison.to_dict() for comparison in board.comparisons]
        self.pairs = len(board.corpus)
        self.warnings = board.warnings
        languages = languages or Counter()
        self._on_languages = routing.summary_of(languages, "pair")
        self.languages = routing.by_language(model, languages) if model else {}
        self.signature = (
            routing.signature_of(model, languages) if model else f"semsim:{__version__}"
        )

    def to_dict(self) -> dict[str, Any]:
        """Return every attribute, as values that `json.dumps` accepts."""
        return {
            "systems": self.systems,
            "comparisons": self.comparisons,
            "pairs": self.pairs,
            "languages": self.languages,
            "warnings": self.warnings,
            "signature": self.signature,
        }

    def to_html(self) -> str:
        """Return a self-contained report of the scores, and of where each system goes wrong."""
        return link_report(self._board, self.warnings, self.signature)

    def __str__(self) -> str:
        blocks = [
            summary.extent(self._board),
            summary.systems_table(self._board).as_text(),
            "\n".join(comparison.text for comparison in self._board.comparisons),
            self._on_languages,
            self.signature,
        ]
        return "\n\n".join(filter(None, blocks))

    __repr__ = __str__


def evaluate_links(
    data: tables.Source,
    gold: LinkSource,
    systems: SystemSources = (),
    model: ModelChoice = None,
    *,
    one_based: bool | None = None,
    one_based_systems: SystemSources = (),
    semsim: bool = True,
    a: str | None = None,
    b: str | None = None,
    join: str | None = None,
    language: str | None = None,
    fast: bool | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> LinkEvaluation:
    """Score semsim's word links, and those of other aligners, against people's.

    Args:
        data: A file's path, two paths, a data frame or a list of pairs. A text's words are what
            white space separates, its list of tokens, or the words of a CoNLL-U file.
        gold: People's links: a file's path, or a list with an item for each pair. An item is a
            line of Pharaoh, such as "0-0 1p2", or a list such as [(0, 0), (1, 2)].
        systems (default ()): Other aligners' links, counted from 0: one path or several, or a
            dictionary that has each system's links, given like `gold`, under its name.
        model, language, fast (default None): As for `load_model`.
        one_based (default None): Whether the gold counts from 1. By default it counts from 0, and
            is refused if it seems not to.
        one_based_systems (default ()): More systems, whose links count from 1.
        semsim (default True): Whether semsim's own links are made and scored too.
        a, b, header, sheet, encoding, jobs, scheduler (default None): As for `score`.
        join (default None): The column that matches the rows of two tables.
        progress (default no-op): A function that is called with the fraction done.

    >>> evaluate_links([("red cars", "red automobiles")], ["0-0 1-1"]).systems["semsim"]["aer"]
    0.0
    """
    execution = batch.Execution(jobs, scheduler)
    first, second = _one_or_two(data)
    texts = read_texts(
        first, second, a=a, b=b, header=header, sheet=sheet, encoding=encoding, join=join
    )
    for note in texts.notes:
        warnings.warn(note, SemsimWarning, stacklevel=2)
    board = Scoreboard.read(Corpus.of(texts), gold, systems, one_based, one_based_systems)
    if not semsim:
        return LinkEvaluation(board)
    loaded = load_model(model, language=language, fast=fast)
    linked = link_corpus(board.corpus, loaded, execution, progress)
    return LinkEvaluation(board.with_semsim(linked), loaded, linked.languages)


def _one_or_two(data: Any) -> tuple[Any, Any]:
    """Return two paths as they are, and any other data with None."""
    is_listed = isinstance(data, list | tuple)
    if is_listed and len(data) == 2 and all(isinstance(path, str | os.PathLike) for path in data):
        return data[0], data[1]
    return data, None
