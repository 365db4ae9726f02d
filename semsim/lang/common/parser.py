"""Runs a spaCy pipeline and copies its analysis into plain objects."""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.rewriting import Rewritten
from semsim.core.text import Dependency, Text, Word
from semsim.lang.common import collapse, tidying
from semsim.resources.sources import CondaPackage
from semsim.runtime.blas import one_blas_thread

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

VERSION = "3.8.0"
"""The release of spaCy's models."""

_RUN = re.compile(r"\S{1,200}")
"""Longer runs without a space are cut, since the tokenizer's time grows with their square."""

_EXPRESS_CHARACTERS = 1500
"""Texts that have at most this length in all may use a server's second pipeline."""

_MOST_LEXEMES = 200_000
"""spaCy never forgets a word, so a pipeline is loaded anew when it has seen so many."""


def spacy_model(
    model: str, size: int, checksum: str, contents: str, restriction: str = ""
) -> resources.Resource:
    """Add a parser to the catalogue, and return it.

    `python -m training.parser_entry` finds the arguments.
    """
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
        restriction=restriction,
    )
    return resources.CATALOGUE.setdefault(resource.name, resource)


def load_model(resource: resources.Resource) -> "Language":
    with resources.opening(resource) as folder:
        import spacy

        return spacy.load(folder, exclude=["senter", "ner"])


@dataclass(frozen=True)
class ParserSettings:
    """What differs between languages. The defaults suit a Universal Dependencies model."""

    load: Callable[[], "Language"]
    correct: Callable[[list[Word], "Doc"], list[Word]]
    """Amends spaCy's analysis before the dependencies are collapsed."""
    tidy: Callable[[str], Rewritten] = tidying.tidy
    tidy_token: Callable[[str], Rewritten] = tidying.plain_token
    clitics: Mapping[str, str] = field(default_factory=dict)
    """The full form of each clitic, which the model reads in its place."""
    collapse: Callable[[list[Word]], tuple[tuple[Dependency, ...], frozenset[int]]] = (
        collapse.collapse
    )
    batch_size: Callable[[Sequence[RawText]], int] = lambda texts: 32
    run: re.Pattern[str] = _RUN
    """What the tokenizer is given without a space in it."""
    prepare: Callable[["Doc"], None] = lambda doc: None
    """Annotates the tokens before the pipeline reads them."""


class Parser:
    """A spaCy pipeline that threads may share."""

    def __init__(self, settings: ParserSettings) -> None:
        self._settings = settings
        self.nlp = settings.load()
        self._lock = threading.Lock()  # spaCy's vocabulary is shared, mutable state
        self._express: Parser | None = None

    def open_express_lane(self) -> None:
        """Load a second pipeline, so that on a server short texts do not wait for long ones."""
        self._express = self._express or Parser(self._settings)

    def parse(self, texts: Sequence[RawText], entities: bool = True) -> list[Text]:
        if self._express and sum(map(len, texts)) <= _EXPRESS_CHARACTERS:
            return self._express.parse(texts, entities)
        # On matrices this small, more BLAS threads only wait for each other.
        with self._lock, one_blas_thread():
            if len(self.nlp.vocab) > _MOST_LEXEMES:
                self.nlp = self._settings.load()
            docs = self.nlp.pipe(
                map(self._tokenize, texts),
                as_tuples=True,
                batch_size=self._settings.batch_size(texts),
                disable=[] if entities else ["ner"],
            )
            return [self._to_text(doc, tidied) for doc, tidied in docs]

    def _tokenize(self, raw: RawText) -> tuple["Doc", Rewritten]:
        """Return spaCy's tokens, and the tidied text that they come from."""
        from spacy.tokens import Doc

        if isinstance(raw, str):
            tidied = self._settings.tidy(raw)
            # spaCy makes tokens of other white space, and these mislead the parser.
            doc = self.nlp.make_doc(" ".join(self._settings.run.findall(tidied.string)))
        else:
            tokens = list(map(self._settings.tidy_token, raw))
            tidied = Rewritten.joined(tokens)
            doc = Doc(self.nlp.vocab, [token.string for token in tokens])
        for token in doc:
            if norm := self._settings.clitics.get(token.lower_):
                token.norm_ = norm
        self._settings.prepare(doc)
        return doc, tidied

    def _to_text(self, doc: "Doc", tidied: Rewritten) -> Text:
        words = self._settings.correct(_words_of(doc, tidied.string), doc)
        dependencies, collapsed = self._settings.collapse(words)
        text = Text(tidied.string, tuple(words), dependencies, collapsed)
        return tidied.with_typed_twin(text)


def _words_of(doc: "Doc", string: str) -> list[Word]:
    """Return spaCy's tokens as words, with their offsets in the string."""
    words: list[Word] = []
    cursor = 0
    sentence = -1
    for token in doc:
        start = string.index(token.text, cursor)
        cursor = start + len(token.text)
        if token.is_sent_start:
            sentence += 1
        has_lemma = token.lemma_ not in ("", "--")  # the German model writes -- for none
        words.append(
            Word(
                position=token.i,
                form=token.text,
                lemma=token.lemma_.lower() if has_lemma else token.lower_,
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
