"""Other systems. They need the `benchmarks` extra."""

from collections.abc import Sequence

Pairs = Sequence[tuple[str, str]]


SCORERS = {
    "all-MiniLM-L6-v2": "sentence-transformers/all-MiniLM-L6-v2",
    "all-mpnet-base-v2": "sentence-transformers/all-mpnet-base-v2",
    "stsb-distilroberta-base": "cross-encoder/stsb-distilroberta-base",
}


def simalign(pairs: Sequence[tuple[list[str], list[str]]]) -> list[list[tuple[int, int]]]:
    from simalign import SentenceAligner

    aligner = SentenceAligner("bert-base-uncased", token_type="bpe", matching_methods="a")
    return [aligner.get_word_aligns(a, b)["inter"] for a, b in pairs]
