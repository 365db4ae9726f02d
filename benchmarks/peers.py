"""Other systems, each as a whole process: python -m benchmarks.peers NAME PAIRS.tsv

All but the floor need the `benchmarks` extra.
"""

import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

Pairs = Sequence[tuple[str, str]]
Tokenized = Sequence[tuple[list[str], list[str]]]
WordAligner = Callable[[Tokenized], list[list[tuple[int, int]]]]

# Words of a source that the entailment model reads at once. It takes 512 tokens in all.
_WINDOW = 350
# Texts that are encoded at once, which is the default of sentence-transformers.
_BATCH_SIZE = 32
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z)\"][.!?]) ")

# Each peer's short name, and its name on huggingface.co.
SCORERS = {
    "all-MiniLM-L6-v2": "sentence-transformers/all-MiniLM-L6-v2",
    "all-mpnet-base-v2": "sentence-transformers/all-mpnet-base-v2",
    "stsb-distilroberta-base": "cross-encoder/stsb-distilroberta-base",
}


def load_simalign(network: str) -> WordAligner:
    from simalign import SentenceAligner

    aligner = SentenceAligner(network, token_type="bpe", matching_methods="a")
    return lambda pairs: [aligner.get_word_aligns(a, b)["inter"] for a, b in pairs]


def simalign(pairs: Tokenized) -> list[list[tuple[int, int]]]:
    return load_simalign("bert-base-uncased")(pairs)


def bi_encoder(name: str, pairs: Pairs) -> Any:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name)
    vectors_a = model.encode([a for a, _ in pairs])
    vectors_b = model.encode([b for _, b in pairs])
    return model.similarity_pairwise(vectors_a, vectors_b)


def cross_encoder(name: str, pairs: Pairs, **options: int) -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(name).predict(pairs, **options)


def unsorted_cross_encoder(name: str, pairs: Pairs) -> list[float]:
    """Return the scores from batches in the file's order, each padded to its longest pair."""
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(name)
    starts = range(0, len(pairs), _BATCH_SIZE)
    return [score for at in starts for score in model.predict(pairs[at : at + _BATCH_SIZE])]


def windowed_entailment(pairs: Pairs) -> Any:
    """Return an entailment model's scores for each sentence of a reply, against each window."""
    inputs: list[tuple[str, str]] = []
    for source, reply in pairs:
        words = source.split()
        starts = range(0, len(words), _WINDOW)
        windows = [" ".join(words[start : start + _WINDOW]) for start in starts]
        inputs += product(windows, _BETWEEN_SENTENCES.split(reply))
    # On a CPU, inputs this long are read fastest one at a time.
    return cross_encoder("cross-encoder/nli-deberta-v3-base", inputs, batch_size=1)


def load_floor() -> Callable[[Pairs], list[Any]]:
    """Return the baseline: spaCy and the encoder, with none of semsim's optimisations."""
    import numpy as np
    import onnxruntime
    import spacy
    from tokenizers import Tokenizer

    from semsim import resources

    nlp = spacy.load(resources.require(resources.PARSER))
    folder = resources.require(resources.ENCODER)
    session = onnxruntime.InferenceSession(folder / "onnx" / "model.onnx")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding()

    def parse_and_encode(pairs: Pairs) -> list[Any]:
        texts = sorted(dict.fromkeys(text for pair in pairs for text in pair), key=len)
        lengths = [len(doc) for doc in nlp.pipe(texts)]
        for start in range(0, len(texts), _BATCH_SIZE):
            batch = tokenizer.encode_batch(texts[start : start + _BATCH_SIZE])
            ids = np.array([encoding.ids for encoding in batch])
            mask = np.array([encoding.attention_mask for encoding in batch])
            types = np.zeros_like(ids)
            session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": types})
        return lengths

    return parse_and_encode


RUNS: dict[str, Callable[[Pairs], Any]] = {
    "stsb-roberta-large": partial(cross_encoder, "cross-encoder/stsb-roberta-large"),
    "unsorted-distilroberta": partial(unsorted_cross_encoder, SCORERS["stsb-distilroberta-base"]),
    "windowed-entailment": windowed_entailment,
    "simalign": lambda pairs: simalign([(a.split(), b.split()) for a, b in pairs]),
    **{
        name: partial(cross_encoder if path.startswith("cross") else bi_encoder, path)
        for name, path in SCORERS.items()
    },
}

if __name__ == "__main__":
    peer, file = sys.argv[1:]
    lines = Path(file).read_text("utf-8").splitlines()[1:]
    cells = (line.partition("\t") for line in lines)
    print(len(RUNS[peer]([(a, b) for a, _, b in cells])))
