"""Runs one of spaCy's medium models, and reads its word vectors."""

import re
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import ThreadpoolController

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.rewriting import Rewritten
from semsim.core.text import Word
from semsim.core.vectors import unit_rows
from semsim.lang.common.tidying import plain, plain_token
from semsim.resources.sources import CondaPackage

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

VERSION = "3.8.0"
_RUN = re.compile(r"\S{1,200}")  # the tokenizer's time grows with the square of a run's length
_AFTER_FIRST_LETTER = re.compile(r"(?<=\w)\w+|(?<=[^.!?] )\w+")
_MOST_LEXEMES = 200_000


def spacy_model(model: str, size: int, checksum: str, contents: str) -> resources.Resource:
    """Adds a parser to the catalogue. `python -m training.parser_entry` prints the arguments."""
    resource = resources.Resource(
        name=f"parser-{model.partition('_')[0]}",
        title=f"Parser and word vectors (spaCy's {model})",
        version=f"{model}-{VERSION}",
        download_bytes=size,
        source=CondaPackage(
            f"spacy-model-{model}-{VERSION}-pyhd8ed1ab_0.conda", checksum, contents
        ),
        landmarks=("config.cfg", "vocab/vectors", "parser/model"),
        python_package=model,
    )
    return resources.CATALOGUE.setdefault(resource.name, resource)


class Parser:
    def __init__(self, resource: resources.Resource) -> None:
        self._folder = resources.require(resource)
        self._nlp = self._load()
        self._lock = threading.Lock()  # spaCy's vocabulary is shared, mutable state
        self._thread_pools = ThreadpoolController()
        self._vectors = self._nlp.vocab.vectors
        self._ranks = {key: rank for rank, key in enumerate(self._vectors.key2row)}

    def _load(self) -> "Language":
        import spacy

        return spacy.load(self._folder, exclude=["senter", "ner"])

    def parse(self, texts: Sequence[RawText]) -> list[tuple[Rewritten, list[Word]]]:
        # On matrices this small, more BLAS threads only wait for each other.
        with self._lock, self._thread_pools.limit(limits=1, user_api="blas"):
            if len(self._nlp.vocab) > _MOST_LEXEMES:  # spaCy never forgets a word that it has seen
                self._nlp = self._load()
            tokenized = list(map(self._tokenize, texts))
            docs = self._nlp.pipe((doc for _, doc in tokenized), batch_size=32)
            return [
                (tidied, words_of(doc, tidied.string))
                for (tidied, _), doc in zip(tokenized, docs, strict=True)
            ]

    def _tokenize(self, raw: RawText) -> tuple[Rewritten, "Doc"]:
        from spacy.tokens import Doc

        if isinstance(raw, str):
            tidied = plain(raw)
            if tidied.string.isupper():  # neither parser nor encoder has seen much in capitals
                tidied = tidied.replace(_AFTER_FIRST_LETTER, lambda match: match[0].lower())
            return tidied, tokenize(self._nlp, tidied.string)
        tokens = list(map(plain_token, raw))
        return Rewritten.joined(tokens), Doc(self._nlp.vocab, [token.string for token in tokens])

    def rank(self, form: str) -> int | None:
        """The vectors are listed commonest word first."""
        return self._ranks.get(self._key(form))

    def vectors(self, forms: Sequence[str]) -> np.ndarray:
        rows = np.array([self._vectors.key2row.get(self._key(form), -1) for form in forms], int)
        return unit_rows(self._vectors.data[rows]) * (rows >= 0)[:, None]

    def _key(self, form: str) -> int:
        """Of the commoner of the word's two spellings, with and without a capital."""
        from spacy.strings import get_string_id

        keys = map(get_string_id, (form, form.capitalize()))
        return min(keys, key=lambda key: self._ranks.get(key, len(self._ranks)))


def tokenize(nlp: "Language", string: str) -> "Doc":
    # spaCy makes tokens of other white space, and these mislead the parser.
    return nlp.make_doc(" ".join(_RUN.findall(string)))


def words_of(doc: "Doc", string: str) -> list[Word]:
    words: list[Word] = []
    cursor, sentence = 0, -1
    for token in doc:
        start = string.index(token.text, cursor)
        cursor = start + len(token.text)
        sentence += bool(token.is_sent_start)
        words.append(
            Word(
                position=token.i,
                form=token.text,
                lemma=token.lemma_.lower() if token.lemma_ not in ("", "--") else token.lower_,
                pos=token.pos_,
                tag=token.tag_,
                head=token.head.i,
                relation=token.dep_,
                entity=token.ent_type_,
                sentence=sentence,
                start=start,
                is_stop=token.is_stop,
                is_punctuation=token.is_punct and token.pos_ not in ("NOUN", "SYM", "CCONJ"),
            )
        )
    return words
