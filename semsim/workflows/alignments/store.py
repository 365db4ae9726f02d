"""Saved alignments: the texts, each system's links, and the links that a person has corrected."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from semsim.core.annotation import AnnotatedWords
from semsim.errors import ResourceError
from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model, routing
from semsim.runtime.caching import cached_property
from semsim.workflows import batch
from semsim.workflows.alignments import aligning
from semsim.workflows.alignments.aligning import LinkedPair
from semsim.workflows.alignments.corpus import Corpus, Words
from semsim.workflows.alignments.links import Links, SentenceLinks
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import SEMSIM
from semsim.workflows.batch.running import chunks
from semsim.workflows.batch.work import NOT_DOWNLOADED
from semsim.workflows.saved.database import Format
from semsim.workflows.saved.store import IN_BACKGROUND, SavedWork, Stored

_TABLES = [
    "CREATE TABLE about (json TEXT NOT NULL)",
    "CREATE TABLE rows (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    # What semsim made of a row. `words` is like the row's `json`, with semsim's annotation.
    "CREATE TABLE records (number INTEGER PRIMARY KEY, json TEXT NOT NULL, words TEXT)",
    "CREATE VIEW pairs AS SELECT number, coalesce(records.words, rows.json) AS json "
    "FROM rows LEFT JOIN records USING (number)",
    "CREATE TABLE links (name TEXT PRIMARY KEY, packed BLOB NOT NULL)",
    # Each step holds all links of one pair. A pair's last step counts, and undoing deletes it.
    "CREATE TABLE corrections "
    "(step INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER NOT NULL, json TEXT NOT NULL)",
    "CREATE INDEX corrections_by_pair ON corrections (number)",
]
_GOLD = ""
"""The gold's name in the table `links`. No system can have it."""
_PACKED_NUMBER = "<i4"
_PAIRS_SAVED_AT_ONCE = 20
_PAIRS_TELLING_THE_LANGUAGE = 20


@dataclass(frozen=True)
class About:
    """What saved alignments say about their texts, and about semsim's links."""

    name: str
    size: int
    language: str
    """As `language=` takes it."""
    cuts_words: bool
    """Whether semsim cuts the texts into words. A pair then has its words once it is aligned."""
    warnings: Sequence[str]
    remark: str = ""
    """Where the texts and links come from, or which of their languages were detected."""
    signature: str = ""
    """Of the model that began semsim's links."""
    is_cancelled: bool = False


class SavedPair(NamedTuple):
    """One sentence pair, with what semsim and a person have made of it so far."""

    a: Words
    b: Words
    languages: tuple[str, str]
    """The codes of A's and of B's, or empty strings while they are not known."""
    by_semsim: SentenceLinks | None
    corrected: SentenceLinks | None
    note: str
    """Why semsim could not align it."""
    awaits_words: bool
    """Whether semsim has yet to cut it into words."""


class _StoredPairs(Stored[tuple[Words, Words]]):
    """The pairs' words. One pair is read singly, and all of them only once."""

    @cached_property
    def _all(self) -> list[tuple[Words, Words]]:
        return list(super().__iter__())

    def __iter__(self) -> Iterator[tuple[Words, Words]]:
        return iter(self._all)


@dataclass(frozen=True)
class SavedAlignments(SavedWork):
    """A handle on one file of alignments. Each method opens the file anew."""

    FOLDER = "alignments"
    FORMAT = Format(1, _TABLES)

    @classmethod
    def create(
        cls, board: Scoreboard, language: str, cuts_words: bool = False, remark: str = ""
    ) -> "SavedAlignments":
        """Save the texts and the files' links under a new id, with nothing aligned yet."""
        saved = cls.with_new_id()
        corpus = board.corpus
        about = About(corpus.name, len(corpus), language, cuts_words, board.warnings, remark)
        with cls.FORMAT.created(saved.path) as db:
            db.execute("INSERT INTO about VALUES (?)", [json.dumps(asdict(about))])
            db.executemany("INSERT INTO rows VALUES (?, ?)", enumerate(map(_as_json, corpus.pairs)))
            for name, links in {_GOLD: board.gold, **board.links}.items():
                db.execute("INSERT INTO links VALUES (?, ?)", [name, _packed(links)])
        return saved

    def about(self) -> About:
        with self.opened() as db:
            return _about(db)

    def size(self) -> int:
        return self.about().size

    def set_cancelled(self, is_cancelled: bool) -> None:
        with self.opened() as db:
            db.execute("BEGIN IMMEDIATE")
            _change_about(db, is_cancelled=is_cancelled)

    def corpus(self) -> Corpus:
        """Return the words, with semsim's annotation so far. They are read when asked for."""
        about = self.about()
        return Corpus(about.name, _StoredPairs(self, "pairs", about.size, _pair_of))

    def pair(self, number: int) -> SavedPair:
        with self.opened() as db:
            query = (
                "SELECT pairs.json, records.json FROM pairs LEFT JOIN records USING (number) "
                "WHERE number = ?"
            )
            words, record = db.execute(query, [number]).fetchone()
            a, b = _pair_of(json.loads(words))
            linked = _linked_pair(record) if record else LinkedPair([], None, "")
            about = _about(db)
            codes = registry.codes_of(linked.language or about.language)
            code_a, code_b = ("" if code == registry.AUTO else code for code in codes)
            return SavedPair(
                a,
                b,
                languages=(code_a, code_b),
                by_semsim=SentenceLinks(frozenset(linked.links)) if record else None,
                corrected=_corrected(db, number),
                note=linked.note,
                awaits_words=about.cuts_words and not record,
            )

    def scoreboard(self) -> Scoreboard:
        """Return the files' links, and semsim's once it has aligned every pair."""
        with self.opened() as db:
            is_packed = db.execute("SELECT 1 FROM links WHERE name = ?", [SEMSIM]).fetchone()
        if not is_packed and self.scored() == self.size():
            self._gather_records()
        with self.opened() as db:
            about = _about(db)
            query = "SELECT name, packed FROM links ORDER BY name != ?, rowid"
            links = {
                name: _unpacked(packed, about.size) for name, packed in db.execute(query, [SEMSIM])
            }
            gold = links.pop(_GOLD)
        # Tags for only some of the pairs would make the breakdowns mislead.
        table = "pairs" if SEMSIM in links else "rows"
        corpus = Corpus(about.name, _StoredPairs(self, table, about.size, _pair_of))
        return Scoreboard(corpus, gold, links)

    def likely_model(self, fast: bool | None = None) -> Model:
        """Return the model for the first pairs' languages, to tell what must be downloaded."""
        about = self.about()
        pairs = self.corpus().pairs
        first = [pairs[number] for number in range(min(about.size, _PAIRS_TELLING_THE_LANGUAGE))]
        a, b = max(first, key=lambda pair: min(len("".join(words)) for words in pair))
        return routing.for_pair(models.load(None, about.language, fast), a, b)

    def score(self, fast: bool | None = None) -> Iterator[int]:
        about = self.about()
        model = models.load(None, about.language, fast)
        if model.signature != about.signature:
            self._restart(model)
        done = self.scored()
        pairs = islice(Stored(self, "rows", about.size, _pair_of), done, None)
        if about.cuts_words:
            items = (batch.BatchItem(" ".join(a), " ".join(b)) for a, b in pairs)
        else:
            items = (batch.BatchItem(a, b) for a, b in pairs)
        linked = aligning.link_pairs(
            items, about.size - done, model, IN_BACKGROUND, with_parses=True
        )
        for chunk in chunks(linked, _PAIRS_SAVED_AT_ONCE):
            for pair in chunk:
                if pair.note.startswith(NOT_DOWNLOADED):  # a later try may succeed
                    raise ResourceError(pair.note)
            self.add_records(done, chunk)
            done += len(chunk)
            yield done
        self._gather_records()

    def _restart(self, model: Model) -> None:
        """Forget another model's links, unless corrections count the words that it has cut."""
        with self.opened() as db:
            db.execute("BEGIN IMMEDIATE")
            has_corrections = db.execute("SELECT 1 FROM corrections").fetchone()
            if not (has_corrections and _about(db).cuts_words):
                db.execute("DELETE FROM records")
            _change_about(db, signature=model.signature)

    def add_records(self, first: int, pairs: Sequence[LinkedPair]) -> None:
        """Save semsim's links and annotation for the pairs from the `first` on."""
        with self.opened() as db:
            cuts_words = _about(db).cuts_words
            for number, linked in enumerate(pairs, first):
                words = None
                if linked.parses:
                    (row,) = db.execute(
                        "SELECT json FROM rows WHERE number = ?", [number]
                    ).fetchone()
                    given = linked.parses if cuts_words else _pair_of(json.loads(row))
                    words = _as_json(list(map(aligning.with_parse, given, linked.parses)))
                record = json.dumps(linked._replace(parses=None)._asdict())
                db.execute("REPLACE INTO records VALUES (?, ?, ?)", [number, record, words])

    def _gather_records(self) -> None:
        """Save semsim's links as one more system's, with what there is to say about them."""
        corpus = self.corpus()
        with self.opened() as db:
            query = "SELECT json FROM records ORDER BY number"
            records = [_linked_pair(record) for (record,) in db.execute(query).fetchall()]
        linked = aligning.gathered(corpus, records)
        with self.opened() as db:
            packed = [SEMSIM, _packed(linked.links)]
            if db.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", packed).rowcount:
                about = _about(db)
                _change_about(
                    db,
                    warnings=[*about.warnings, *linked.warnings],
                    remark=about.remark or routing.summary_of(linked.languages, "pair"),
                )

    def semsim_so_far(self) -> Links:
        """Return semsim's links, with none in the pairs that it has not reached."""
        with self.opened() as db:
            rows = [
                (number, a, b, True)
                for number, record in db.execute("SELECT number, json FROM records").fetchall()
                for a, b in _linked_pair(record).links
            ]
            return Links.from_rows(_about(db).size, rows)

    def correct(
        self, number: int, start: SentenceLinks, change: Callable[[SentenceLinks], SentenceLinks]
    ) -> None:
        """Save a change to a pair's links as they are stored now, or else to `start`.

        Another tab may have corrected the same pair, and its changes stay.
        """
        with self.opened() as db:
            db.execute("BEGIN IMMEDIATE")
            stored = _corrected(db, number)
            changed = change(start if stored is None else stored)
            if changed != stored:
                step = [number, json.dumps([sorted(changed.sure), sorted(changed.possible)])]
                db.execute("INSERT INTO corrections (number, json) VALUES (?, ?)", step)

    def undo(self, number: int) -> None:
        """Take back a pair's last correction. Without any, the pair is no longer checked."""
        with self.opened() as db:
            last_step = "SELECT max(step) FROM corrections WHERE number = ?"
            db.execute(f"DELETE FROM corrections WHERE step = ({last_step})", [number])

    def checked(self) -> list[int]:
        """Return the numbers of the pairs that were corrected or confirmed, in order."""
        with self.opened() as db:
            query = "SELECT DISTINCT number FROM corrections ORDER BY number"
            return [number for (number,) in db.execute(query)]

    def corrections(self) -> dict[int, SentenceLinks]:
        """Return the links of each checked pair, in the pairs' order."""
        with self.opened() as db:
            query = (
                "SELECT number, json, max(step) FROM corrections GROUP BY number ORDER BY number"
            )
            return {number: _sentence_links(links) for number, links, _ in db.execute(query)}

    def revision(self) -> tuple[int, int | None]:
        """Return a value that changes whenever the corrections do."""
        with self.opened() as db:
            return db.execute("SELECT count(*), max(step) FROM corrections").fetchone()


def _about(db: sqlite3.Connection) -> About:
    return About(**json.loads(db.execute("SELECT json FROM about").fetchone()[0]))


def _change_about(db: sqlite3.Connection, **changes: Any) -> None:
    db.execute("UPDATE about SET json = ?", [json.dumps(asdict(replace(_about(db), **changes)))])


def _as_json(pair: Sequence[Words]) -> str:
    """Return both sides, each as a list of words or, with an annotation, as its columns."""
    return json.dumps(
        [words.to_dict() if isinstance(words, AnnotatedWords) else words for words in pair]
    )


def _pair_of(sides: list[Any]) -> tuple[Words, Words]:
    a, b = (
        AnnotatedWords.from_dict(side) if isinstance(side, dict) else tuple(side) for side in sides
    )
    return a, b


def _linked_pair(record: str) -> LinkedPair:
    fields = json.loads(record)
    return LinkedPair(**fields | {"links": [(a, b) for a, b in fields["links"]]})


def _corrected(db: sqlite3.Connection, number: int) -> SentenceLinks | None:
    query = "SELECT json FROM corrections WHERE number = ? ORDER BY step DESC"
    step = db.execute(query, [number]).fetchone()
    return _sentence_links(step[0]) if step else None


def _sentence_links(stored: str) -> SentenceLinks:
    return SentenceLinks(*(frozenset(map(tuple, links)) for links in json.loads(stored)))


def _packed(links: Links) -> bytes:
    return np.array([links.sentence, links.a, links.b, links.is_sure], _PACKED_NUMBER).tobytes()


def _unpacked(packed: bytes, size: int) -> Links:
    sentence, a, b, is_sure = np.frombuffer(packed, _PACKED_NUMBER).astype(np.int64).reshape(4, -1)
    return Links(size, sentence, a, b, is_sure.astype(bool))
