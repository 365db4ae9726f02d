"""A backbone's subword tokenizer, with its special tokens."""

import zlib
from pathlib import Path

from semsim.runtime.caching import load_once

Span = tuple[int, int]
"""A start and an end in a string."""
_UNKNOWN_TOKENS = ("[UNK]", "<unk>")
"""The backbones' names for a subword that is not in their vocabulary."""


class SubwordTokenizer:
    """Cuts strings into subwords. `start`, `end` and `unknown` are ids of special tokens."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.start, self.end = self._tokenizer.encode("").ids
        unknowns = map(self._tokenizer.token_to_id, _UNKNOWN_TOKENS)
        self.unknown = next(number for number in unknowns if number is not None)

    def encode(self, string: str) -> tuple[list[int], list[Span]]:
        """Return the ids of the subwords, without special tokens, and their spans in the string."""
        encoded = self._tokenizer.encode(string, add_special_tokens=False)
        return encoded.ids, encoded.offsets

    def encode_without_unknowns(self, string: str, rare_ids: range) -> tuple[list[int], list[Span]]:
        """Return at least one subword as `encode` does, with each unknown one hashed to a rare id.

        One id for all of them would make any two emoji, or Chinese texts, look the same.
        """
        ids, spans = self.encode(string)
        if not ids:
            ids, spans = [self.unknown], [(0, len(string))]
        for position, (start, end) in enumerate(spans):
            if ids[position] == self.unknown:
                ids[position] = rare_ids[zlib.crc32(string[start:end].encode()) % len(rare_ids)]
        return ids, spans


@load_once
def load_tokenizer(folder: Path) -> SubwordTokenizer:
    return SubwordTokenizer(folder)
