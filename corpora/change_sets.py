"""Reads the data sets of edits and errors. Those without a dev split get a fixed one here."""

import re
import zlib
from typing import NamedTuple

from corpora.datasets import DATA, ROOT, json_lines, rows_of

ISTS_SOURCES = ("headlines", "images", "answers-students")
REWORDINGS = ROOT / "corpora" / "rewordings"

# The shares that are held out. The shipped networks learnt from the rest, so these must stay.
_PAWS_DEV_IS_ONE_IN = 7
_ISTS_DEV_IS_ONE_IN = 8
_REWORDINGS_DEV_IS_ONE_IN = 7

_SLOT = re.compile(r"\[(?P<old>[^\[\]|]*)\|(?P<new>[^\[\]|]*)\]")
_ISTS_TOKEN = re.compile(r"^\d+ (.*?) : ", re.MULTILINE)
_ISTS_LINK = re.compile(r"^([\d ]+)<==>([\d ]+)// (\w+) // (\S+) //", re.MULTILINE)


def is_in(part: str, key: str, one_in: int) -> bool:
    """Return whether a row with this key is in the part, where one key in `one_in` is dev.

    Rows with the same key stay together, so that dev shares no sentence with train.
    """
    is_dev = zlib.crc32(key.encode()) % one_in == 0
    return is_dev if part == "dev" else not is_dev


class Translation(NamedTuple):
    """A correct translation from DEMETR, its reference, and its edited versions by kind."""

    reference: str
    translation: str
    edits: dict[str, str]


def demetr(part: str) -> list[Translation]:
    rows = json_lines(DATA / "demetr" / f"{part}.jsonl")
    return [Translation(row["reference"], row["translation"], row["edits"]) for row in rows]


def is_in_paws_part(part: str, a: str, b: str) -> bool:
    """Return whether a pair of PAWS or PAWS-X is in the part.

    The longest word that both texts have decides, since it is mostly a name in every language.
    """
    shared_words = sorted(set(a.lower().split()) & set(b.lower().split()))
    return is_in(part, max(shared_words, key=len, default=""), _PAWS_DEV_IS_ONE_IN)


def paws(part: str) -> list[tuple[str, str, bool]]:
    """Return two texts for each pair of PAWS, and whether they mean the same."""
    rows = rows_of("paws/dev.tsv")[1:]
    return [(a, b, label == "1") for _, a, b, label in rows if is_in_paws_part(part, a, b)]


def counterfactuals(part: str) -> list[list[str]]:
    """Return the rows of counterfactual NLI: a premise, a hypothesis and its label."""
    return rows_of(f"counterfactual-nli/{part}.tsv")[1:]


class ChunkLink(NamedTuple):
    """Two phrases that people aligned in iSTS, as positions of tokens. One may be empty."""

    a: list[int]
    b: list[int]
    relation: str
    score: float


class ChunkedPair(NamedTuple):
    """The tokens of two texts of iSTS, and the links between their phrases."""

    a: list[str]
    b: list[str]
    links: list[ChunkLink]


def ists(part: str, source: str) -> list[ChunkedPair]:
    """Return a part of one of the `ISTS_SOURCES`. Dev is cut from the published training part."""
    folder = "test" if part == "test" else "train"
    content = (DATA / "ists2016" / folder / f"{source}.wa").read_text("utf-8")
    pairs = []
    for block in content.split("<sentence ")[1:]:
        a = _ists_tokens(block, "source")
        b = _ists_tokens(block, "translation")
        if a and (part == "test" or is_in(part, " ".join(a), _ISTS_DEV_IS_ONE_IN)):
            links = [_chunk_link(*fields) for fields in _ISTS_LINK.findall(block)]
            pairs.append(ChunkedPair(a, b, links))
    return pairs


def _ists_tokens(block: str, tag: str) -> list[str]:
    element = block.split(f"<{tag}>")[1].split(f"</{tag}>")[0]
    return _ISTS_TOKEN.findall(element)


def _chunk_link(a: str, b: str, relation: str, score: str) -> ChunkLink:
    def positions(numbers: str) -> list[int]:
        # The file counts from 1, and writes 0 for a phrase that has no partner.
        return [int(number) - 1 for number in numbers.split() if number != "0"]

    main_relation = relation.split("_")[0]
    return ChunkLink(positions(a), positions(b), main_relation, float(score.replace("NIL", "0")))


class TemplatePair(NamedTuple):
    """Two model-labelled texts with slots, as in [old|new]. Filled alike, they mean the same."""

    source: str
    kind: str
    logic: str
    text: str
    rewording: str


def written(part: str) -> list[TemplatePair]:
    """Return a part of corpora/rewordings. A pair's `source` is the name of its file."""
    pairs = []
    for path in sorted(REWORDINGS.glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            pair = TemplatePair(path.stem, *line.split("\t"))
            if is_in(part, pair.text, _REWORDINGS_DEV_IS_ONE_IN):
                pairs.append(pair)
    return pairs


def fill(template: str, is_new: bool) -> tuple[str, list[tuple[int, int]]]:
    """Return the text with its old or its new words, and the spans where they stand."""
    text = ""
    spans = []
    cursor = 0
    for slot in _SLOT.finditer(template):
        words = slot["new"] if is_new else slot["old"]
        text += template[cursor : slot.start()]
        spans.append((len(text), len(text) + len(words)))
        text += words
        cursor = slot.end()
    return text + template[cursor:], spans
