"""Reads and writes CoNLL-U. A word's links stand in its MISC column, as in `AlignedTo=2,3`.

Only the syntactic words have positions. Multiword tokens, empty nodes and comments are carried
along, and are written as they were read.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import getitem
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from semsim.core.annotation import AnnotatedWords, Annotation
from semsim.errors import InputError
from semsim.workflows.alignments.links import Pair
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.table import counted

LINKS_KEY = "AlignedTo"
"""The attribute in MISC that lists the IDs of the linked words in the other sentence."""

_NOTHING = "_"
_AS_WRITTEN: dict[str, Any] = dict.fromkeys(("xpos", "feats", "deps", "misc"), getitem)
"""Parsers that leave these columns as strings, since the library's own would not restore them."""
_OF_A_SENTENCE = re.compile(r"#\s*(?:sent_id|text)\s*=")
_LAYOUT_OF_A_LINE = (
    "In CoNLL-U, a word's line has ten columns with tabs between them, and _ in an empty one."
)
_IDS = re.compile(r"[0-9]{1,6}(?:,[0-9]{1,6})*")


class Entry(NamedTuple):
    """One sentence of a CoNLL-U file."""

    comments: list[str]
    tokens: conllu.TokenList
    """All its other lines, among them those of multiword tokens and empty nodes."""
    words: AnnotatedWords
    line: int = 0
    """The number of the line of its first token, if it was read from a file."""

    @classmethod
    def of(cls, words: AnnotatedWords, typed: str, name: str) -> "Entry":
        """Return the entry of a parsed text, or one of comments alone if there are no words."""
        annotation = words.annotation
        arcs = _with_one_root(annotation)
        tokens = conllu.TokenList()
        cursor = 0
        for position, form in enumerate(words):
            start = typed.find(form, cursor)
            if start >= 0:
                cursor = start + len(form)
            is_joined = start >= 0 and bool(typed[cursor : cursor + 1].strip())
            head, relation = arcs[position]
            values = (
                position + 1,
                _cell(form),
                _cell(annotation.lemmas[position]),
                _cell(annotation.pos[position]),
                _cell(annotation.tags[position]),
                _NOTHING,
                head,
                relation,
                _NOTHING,
                "SpaceAfter=No" if is_joined else _NOTHING,
            )
            tokens.append(conllu.Token(zip(conllu.DEFAULT_FIELDS, values, strict=True)))
        comments = [f"# sent_id = {name}", f"# text = {' '.join(typed.split())}".rstrip()]
        return cls(comments, tokens, words)


def _cell(value: str) -> str:
    return " ".join(value.split()) or _NOTHING


def _with_one_root(annotation: Annotation) -> list[tuple[int | None, str]]:
    """Return each word's HEAD and DEPREL. A text's later sentences hang from its first."""
    if not annotation.heads:
        return [(None, _NOTHING)] * len(annotation.relations)
    arcs: list[tuple[int | None, str]] = []
    root = None
    for position, head in enumerate(annotation.heads):
        if head != position:
            arcs.append((head + 1, annotation.relations[position]))
        elif root is None:
            root = position + 1
            arcs.append((0, "root"))
        else:
            arcs.append((root, "parataxis"))
    return arcs


def written(a: Entry, b: Entry, links: Iterable[Pair]) -> str:
    """Return a pair as two sentences of CoNLL-U. The links take the place of any earlier ones."""
    partners_of_a = defaultdict(list)
    partners_of_b = defaultdict(list)
    for in_a, in_b in sorted(links):
        partners_of_a[in_a + 1].append(in_b + 1)
        partners_of_b[in_b + 1].append(in_a + 1)
    return _sentence(a, partners_of_a) + _sentence(b, partners_of_b)


def _sentence(entry: Entry, partners: dict[int, list[int]]) -> str:
    tokens = conllu.TokenList()
    for token in entry.tokens:
        attributes = [
            attribute
            for attribute in token["misc"].split("|")
            if attribute != _NOTHING and not attribute.startswith(f"{LINKS_KEY}=")
        ]
        if token["id"] in partners:
            attributes.append(f"{LINKS_KEY}={','.join(map(str, partners[token['id']]))}")
        tokens.append(conllu.Token(token, misc="|".join(attributes) or _NOTHING))
    comments = "".join(f"{comment}\n" for comment in entry.comments)
    return comments + (tokens.serialize() if tokens else "\n")


def links_of(name: str, a: Entry) -> list[Pair]:
    """Return the links that a pair's first sentence has in its MISC column."""
    links = []
    for line, token in enumerate(a.tokens, a.line):
        for attribute in token["misc"].split("|"):
            key, _, ids = attribute.partition("=")
            if key != LINKS_KEY:
                continue
            if not (_is_word(token) and _IDS.fullmatch(ids)):
                raise InputError(
                    f'Line {line:,} of {name} has "{attribute[:40]}". A word\'s links are the IDs '
                    f"of words in the next sentence, as in {LINKS_KEY}=2,3."
                )
            links += [(token["id"] - 1, int(partner) - 1) for partner in ids.split(",")]
    return links


def alternating(name: str, entries: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
    """Return the sentences of one file as pairs."""
    if len(entries) % 2:
        raise InputError(
            f"{name} has {counted(len(entries), 'sentence')}, so they cannot all be paired. In one "
            "CoNLL-U file, A and B take turns. If it holds one side, give the other as a second "
            "file."
        )
    return list(zip(entries[::2], entries[1::2], strict=True))


def read(file: TextFile) -> list[Entry]:
    """Return the file's sentences. One that has an ID or a text but no words keeps its place."""
    entries = []
    comments: list[str] = []
    for block in _blocks(file):
        new_comments = [line for _, line in block if line.startswith("#")]
        _refuse_other_columns(file.name, new_comments)
        comments += new_comments
        lines = [(number, line) for number, line in block if not line.startswith("#")]
        if lines or any(map(_OF_A_SENTENCE.match, new_comments)):
            entries.append(_entry(file.name, comments, lines, block[0][0]))
            comments = []
    if not entries:
        raise InputError(f"{file.name} has no sentences. It needs a line for each word.")
    entries[-1].comments.extend(comments)
    return entries


def _blocks(file: TextFile) -> Iterator[list[tuple[int, str]]]:
    """Yield the numbered lines between blank ones."""
    numbered = enumerate((line.strip() for line in file.lines()), 1)
    for is_filled, block in groupby(numbered, lambda line: bool(line[1])):
        if is_filled:
            yield list(block)


def _refuse_other_columns(name: str, comments: Sequence[str]) -> None:
    for comment in comments:
        key, _, columns = comment.lower().partition("=")
        if key.strip("# ") == "global.columns" and tuple(columns.split()) != conllu.DEFAULT_FIELDS:
            raise InputError(
                f"{name} is CoNLL-U Plus, with columns of its own. Save it with the usual ten."
            )


def _entry(name: str, comments: list[str], lines: list[tuple[int, str]], start: int) -> Entry:
    tokens = _tokens(name, lines)
    numbered = zip((number for number, _ in lines), tokens, strict=True)
    numbered_words = [(number, token) for number, token in numbered if _is_word(token)]
    for expected, (number, token) in enumerate(numbered_words, 1):
        if token["id"] != expected:
            raise InputError(
                f"Line {number:,} of {name} has the ID {token['id']}, where {expected} is due. "
                "Number each sentence's words from 1, and put a blank line after its last."
            )
        if not token["form"].strip():
            raise InputError(f"Line {number:,} of {name} has no word in its second column. Add it.")

    words = [token for _, token in numbered_words]
    has_parse = all(word["head"] is not None and _given(word["deprel"]) for word in words)
    annotation = Annotation(
        lemmas=tuple(_given(word["lemma"]) for word in words),
        pos=tuple(_given(word["upos"]) for word in words),
        tags=tuple(_given(word["xpos"]) for word in words),
        heads=_heads(name, numbered_words) if has_parse else (),
        relations=tuple(_given(word["deprel"]) for word in words),
    )
    forms = [word["form"] for word in words]
    return Entry(
        comments, tokens, AnnotatedWords(forms, annotation), lines[0][0] if lines else start
    )


def _tokens(name: str, lines: Sequence[tuple[int, str]]) -> conllu.TokenList:
    """Return a token for each numbered line, or raise an error at the first that is none."""
    for number, line in lines:
        columns = line.count("\t") + 1
        if columns != len(conllu.DEFAULT_FIELDS):
            found = counted(columns, "column")
            raise InputError(f"Line {number:,} of {name} has {found}. {_LAYOUT_OF_A_LINE}")
    tokens = _parsed("\n".join(line for _, line in lines)) if lines else conllu.TokenList()
    if tokens is None:
        number = next(number for number, line in lines if _parsed(line) is None)
        raise InputError(
            f"Line {number:,} of {name} has an ID or a HEAD that is no number. {_LAYOUT_OF_A_LINE}"
        )
    return tokens


def _parsed(lines: str) -> conllu.TokenList | None:
    try:
        tokens = conllu.parse_token_and_metadata(lines, field_parsers=_AS_WRITTEN)
    except ParseException:
        return None
    return None if any(token["id"] is None for token in tokens) else tokens


def _is_word(token: conllu.Token) -> bool:
    """Return whether the token is a syntactic word, and no multiword token or empty node."""
    return isinstance(token["id"], int)


def _given(value: str) -> str:
    return "" if value == _NOTHING else value


def _heads(name: str, numbered_words: Sequence[tuple[int, conllu.Token]]) -> tuple[int, ...]:
    """Return the position of each word's head, or raise an error if they make no tree."""
    head_ids = {word["id"]: word["head"] for _, word in numbered_words}
    rooted = {0}
    for number, word in numbered_words:
        if word["head"] != 0 and word["head"] not in head_ids:
            raise InputError(
                f"Line {number:,} of {name} has the HEAD {word['head']}, but its sentence has "
                f"{counted(len(head_ids), 'word')}. Give the ID of one of them, or 0 for the root."
            )
    for number, word in numbered_words:
        path = set()
        ancestor = word["id"]
        while ancestor not in rooted:
            if ancestor in path:
                raise InputError(
                    f"The HEAD in line {number:,} of {name} leads round in a circle. "
                    "Mend the tree, so that every word leads to a root with the HEAD 0."
                )
            path.add(ancestor)
            ancestor = head_ids[ancestor]
        rooted |= path
    return tuple((head or word_id) - 1 for word_id, head in head_ids.items())
