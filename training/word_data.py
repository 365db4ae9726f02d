"""Builds the word frequencies, the lemma vectors' centre and the terms of WordNet's glosses."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from corpora.nltk_data import nltk_corpora
from semsim.lang.en import frequency
from semsim.lang.en.esa import terms
from semsim.lang.en.wordnet.database import wordnet
from semsim.networks.minilm import MiniLM
from semsim.runtime.files import replacing

_RAREST = 3
"""Words that occur less often than this are left out of the frequencies."""
_WORDS_IN_THE_CENTRE = 4000
"""The centre is the mean vector of this many of the commonest words."""
_TOKEN = re.compile(r"n't|'[a-z]+|[a-z]+(?=n't)|[a-z]+|\d+|[^\w\s]")
_BROWN_TAG = re.compile(r"/\S+")


def compile_frequencies(path: Path) -> None:
    """Count the words of the Brown corpus and of WordNet's glosses."""
    net = wordnet()
    texts = [
        " ".join([net.definition(synset), *net.examples(synset)]) for synset in range(len(net))
    ]
    for part in sorted((nltk_corpora() / "brown").glob("c[a-r][0-9][0-9]")):
        texts.append(_BROWN_TAG.sub("", part.read_text("latin-1")))
    counts = Counter(word for text in texts for word in _TOKEN.findall(text.lower()))
    kept = {word: count for word, count in counts.most_common() if count >= _RAREST}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(
            file,
            words=np.frombuffer("\n".join(kept).encode(), np.uint8),
            counts=np.array(list(kept.values()), np.int32),
            total=counts.total(),
        )


def compile_gloss_terms(path: Path) -> None:
    """Count the terms in each synset's lemmas, definition and examples."""
    from sklearn.feature_extraction.text import CountVectorizer

    net = wordnet()
    counter = CountVectorizer(analyzer=terms, dtype=np.uint8)
    counts = counter.fit_transform(
        " ".join([*net.lemmas(synset), net.definition(synset), *net.examples(synset)])
        for synset in range(len(net))
    ).T.tocsr()
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(
            file,
            vocabulary=np.frombuffer("\n".join(counter.get_feature_names_out()).encode(), np.uint8),
            counts=counts.data,
            steps=np.diff(counts.indices, prepend=0).astype(np.int32),  # these compress well
            starts=counts.indptr,
        )


def compile_centre(path: Path) -> None:
    """Write the mean of common words' vectors, which is taken from every lemma's vector."""
    common = [word for word in frequency.shares() if word.isalpha()][:_WORDS_IN_THE_CENTRE]
    np.save(path, MiniLM().encode_alone(common).mean(axis=0))
