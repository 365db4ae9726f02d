"""Runs spaCy and copies its analysis into plain objects."""

import re
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from semsim import resources
from semsim.text.checks import RawText
from semsim.text.collapse import collapse
from semsim.text.words import Text, Word

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_ONE_AT_A_TIME = threading.Lock()  # a pipeline's vocabulary is shared, mutable state
_RUN = re.compile(r"\S{1,200}")  # the tokenizer's time grows with the square of a run's length
_CLITICS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}


@resources.load_once
def pipeline() -> "Language":
    folder = resources.require(resources.PARSER)
    import spacy

    return spacy.load(folder, exclude=["senter"])


def parse(text: RawText) -> Text:
    return parse_many([text])[0]


def parse_many(texts: Sequence[RawText], entities: bool = True) -> list[Text]:
    nlp = pipeline()
    with _ONE_AT_A_TIME:
        tokenized = (_tokenize(nlp, text) for text in texts)
        docs = nlp.pipe(tokenized, batch_size=64, disable=[] if entities else ["ner"])
        return [_to_text(text, doc) for text, doc in zip(texts, docs, strict=True)]


def _tokenize(nlp: "Language", text: RawText) -> "Doc":
    from spacy.tokens import Doc

    if isinstance(text, str):
        # spaCy makes tokens of other white space, and these mislead the parser.
        doc = nlp.make_doc(" ".join(_RUN.findall(text)))
    else:
        doc = Doc(nlp.vocab, words=list(text))
    for token in doc:
        if norm := _CLITICS.get(token.lower_.replace("’", "'")):
            token.norm_ = norm
    return doc


def _to_text(raw: RawText, doc: "Doc") -> Text:
    string = raw if isinstance(raw, str) else " ".join(raw)
    words: list[Word] = []
    cursor, sentence = 0, -1
    for token in doc:
        start = string.index(token.text, cursor)
        cursor = start + len(token.text)
        sentence += bool(token.is_sent_start)
        lemma = "not" if token.norm_ == "not" else token.lemma_.lower() or token.lower_
        words.append(
            Word(
                position=token.i,
                form=token.text,
                lemma=lemma,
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
    dependencies, collapsed = collapse(words)
    return Text(string, tuple(words), dependencies, collapsed)
