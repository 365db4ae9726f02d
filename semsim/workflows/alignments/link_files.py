"""Reads files of links: Pharaoh in its usual spellings, NAACL 2003's format, and CoNLL-U."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from pathlib import Path
from typing import TypeAlias

import numpy as np

from semsim.errors import InputError
from semsim.workflows.alignments import conllu_files
from semsim.workflows.alignments.checks import WrittenLinks
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.reading import FilePath, is_text_file, on_disk
from semsim.workflows.tables.table import counted
from semsim.workflows.tables.treebanks import is_conllu

LinkSource: TypeAlias = "FilePath | Iterable[str | Iterable[Sequence[int]]]"
"""A file, or for each sentence pair either a line of Pharaoh or a list of two positions each."""

_WEIGHT = r"-?\d*[.,]?\d+(?:e[-+]?\d+)?"
_LINK = re.compile(
    rf"(\d{{1,6}})([-–p?s])(\d{{1,6}})(?:[-:/]?([ps?]))?(?::{_WEIGHT}|[-/]\d?\.\d+)?",
    re.ASCII | re.IGNORECASE,
)
"""Two positions around a mark. Another mark and a probability may follow, as in 2-3-P:0.8."""
_PLAIN_LINE = re.compile(r"(?:\d{1,6}[-p]\d{1,6}(?: +|$))*+", re.ASCII)
"""Nothing but links such as 2-3 and 2p3, as most files have."""
_POSSIBLE_MARKS = ("p", "P", "?")
_SEPARATOR = re.compile(r"[;,](?=\s|$|\d+[-–p?])")
_LINE_NUMBER = re.compile(r"(\d{1,9})(?:\t|\s*$)", re.ASCII)
"""SimAlign starts each line with its number and a tab."""
_NAACL = re.compile(
    rf"(\d{{1,9}})\s+(\d{{1,6}})\s+(\d{{1,6}})(?:\s+([SP]))?(?:\s+{_WEIGHT})?",
    re.ASCII | re.IGNORECASE,
)
"""Mihalcea and Pedersen's line: the sentence, two positions, S or P, and a confidence."""
_GIZA = "# Sentence pair ("
_LONGEST_QUOTATION = 40


def read_links(source: LinkSource, corpus: Corpus, title: str) -> WrittenLinks:
    """Return the links as they are written. `title` names those that come from no file."""
    if not isinstance(source, str | os.PathLike):
        if not isinstance(source, Iterable):
            raise InputError(f"Give {title} as a path, or as a list with each pair's links.")
        return _from_pharaoh(title, [_as_line(title, links) for links in source], corpus)

    path = on_disk(source)
    name = os.fspath(source)  # with its folder, since two files may have one name
    if not is_text_file(path):
        raise InputError(f"{name} is no text file. Save the links with a line for each pair.")
    file = TextFile(path)
    if is_conllu(file.name, file.start):
        return _from_conllu(name, file, corpus)
    if file.start.startswith(_GIZA):
        raise InputError(
            f"{name} is an A3 file of GIZA++, which semsim does not read. "
            "Convert it to a line of links such as 0-0 1-2 for each pair, as Moses's symal does."
        )
    lines = [line.strip() for line in file.lines()]
    if _NAACL.fullmatch(next(filter(None, lines), "")):
        return _from_naacl(name, lines, corpus)
    return _from_pharaoh(name, lines, corpus)


def system_names(paths: Sequence[FilePath], taken: Iterable[str] = ()) -> list[str]:
    """Return the files' names, with as many of their folders as it takes to tell them apart."""
    parts = [Path(path).absolute().parts[1:] for path in paths]
    used = set(taken)
    names = []
    for of_file in parts:
        others = [other for other in parts if other != of_file]
        depth = 1
        while depth < len(of_file) and any(other[-depth:] == of_file[-depth:] for other in others):
            depth += 1
        name = plain_name = "/".join(of_file[-depth:])
        copy = 1
        while name in used:
            copy += 1
            name = f"{plain_name} ({copy})"
        used.add(name)
        names.append(name)
    return names


def _as_line(title: str, links: object) -> str:
    """Return one pair's links, as a Python program holds them, as a line of Pharaoh."""
    if isinstance(links, str):
        return links.strip()
    mistake = InputError(
        f'In {title}, give each pair\'s links as a string such as "0-0 1p2", '
        "or as a list such as [(0, 0), (1, 2)]."
    )
    if not isinstance(links, Iterable):
        raise mistake
    written = []
    for link in links:
        positions = list(link)[:2] if isinstance(link, Iterable) else []
        if positions[1:] == [None]:  # NLTK's word without a partner
            continue
        if len(positions) < 2 or not all(isinstance(place, Integral) for place in positions):
            raise mistake
        written.append(f"{positions[0]}-{positions[1]}")
    return " ".join(written)


def _from_pharaoh(name: str, lines: Sequence[str], corpus: Corpus) -> WrittenLinks:
    is_plain = all(map(_PLAIN_LINE.fullmatch, lines))
    written = _written(name, _plain_rows(lines) if is_plain else _rows_of_any_spelling(name, lines))
    last_filled = int(written.line.max(initial=0))
    _check_length(name, max(last_filled, min(len(lines), len(corpus))), "line", corpus)
    return written


def _plain_rows(lines: Sequence[str]) -> np.ndarray:
    """Return what `_rows_of_any_spelling` would for plain lines, many times faster."""
    counts = [line.count("-") + line.count("p") for line in lines]
    figures = " ".join(filter(None, lines)).replace("-", " 1 ").replace("p", " 0 ")
    a, is_sure, b = np.fromstring(figures, np.int64, sep=" ").reshape(-1, 3).T
    sentence = np.repeat(np.arange(len(lines)), counts)
    return np.column_stack([sentence, a, b, is_sure, sentence + 1])


def _rows_of_any_spelling(name: str, lines: Sequence[str]) -> list[Sequence[int]]:
    """Return a row for each link, with the fields of `WrittenLinks`."""
    rows: list[Sequence[int]] = []
    for number, line in enumerate(_without_line_numbers(name, lines)):
        for written in _SEPARATOR.sub(" ", _links_among_fields(line)).split():
            link = _LINK.fullmatch(written)
            if not link:
                raise InputError(
                    f'Line {number + 1:,} of {name} has "{written[:_LONGEST_QUOTATION]}", which is '
                    "no link. Give a line for each pair, with links such as 2-3, or 2p3 for a "
                    "possible one, and spaces between them."
                )
            a, mark, b, suffix = link.groups()
            is_sure = mark not in _POSSIBLE_MARKS and suffix not in _POSSIBLE_MARKS
            rows.append((number, int(a), int(b), is_sure, number + 1))
    return rows


def _without_line_numbers(name: str, lines: Sequence[str]) -> Iterator[str]:
    """Yield the lines without the numbers that they start with, if they all do."""
    numbers = {place: _LINE_NUMBER.match(line) for place, line in enumerate(lines) if line}
    are_numbered = all(numbers.values()) and any("\t" in line for line in lines)
    offset = None
    for place, line in enumerate(lines):
        number = numbers.get(place)
        if not (are_numbered and number):
            yield line
            continue
        if offset is None:
            offset = int(number[1]) - place
        if int(number[1]) != place + offset:
            raise InputError(
                f"Line {place + 1:,} of {name} has the number {number[1]}, where {place + offset} "
                "is due. Give a line for each pair, in the order of the texts."
            )
        yield line[number.end() :]


def _links_among_fields(line: str) -> str:
    """Return the links of a line that may have the texts before them, and a score after them."""
    fields = line.split("|||")
    if len(fields) > 1 and re.fullmatch(_WEIGHT, fields[-1].strip()):
        fields.pop()
    return fields[2] if len(fields) == 3 else "|||".join(fields)


def _from_naacl(name: str, lines: Sequence[str], corpus: Corpus) -> WrittenLinks:
    rows = []
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        link = _NAACL.fullmatch(line)
        if not link:
            raise InputError(
                f"{name} starts in the NAACL 2003 format, but line {number:,} is not in it. "
                "Each line has the sentence's number, two positions and S or P, as in 18 2 3 S."
            )
        sentence = int(link[1])
        if not 1 <= sentence <= len(corpus):
            raise InputError(
                f"Line {number:,} of {name}, which is in the NAACL 2003 format, names sentence "
                f"{sentence:,}, but {corpus.name} has {counted(len(corpus), 'pair')}. "
                "Number the sentences from 1, in the order of the texts."
            )
        is_sure = link[4] not in _POSSIBLE_MARKS
        rows.append((sentence - 1, int(link[2]), int(link[3]), is_sure, number))
    return _written(name, rows)._replace(first_position=1)


def _from_conllu(name: str, file: TextFile, corpus: Corpus) -> WrittenLinks:
    pairs = conllu_files.alternating(name, conllu_files.read(file))
    while len(pairs) > len(corpus) and not any(entry.words for entry in pairs[-1]):
        pairs.pop()
    _check_length(name, len(pairs), "pair", corpus)
    rows = []
    for number, ((a, b), words) in enumerate(zip(pairs, corpus.pairs, strict=True)):
        for entry, expected in zip((a, b), words, strict=True):
            if entry.words and len(entry.words) != len(expected):
                raise InputError(
                    f"The sentence at line {entry.line:,} of {name} has "
                    f"{counted(len(entry.words), 'word')}, but it has {len(expected):,} in "
                    f"{corpus.name}. Give links between the same words."
                )
        for in_a, in_b in conllu_files.links_of(name, a):
            rows.append((number, in_a + 1, in_b + 1, True, a.line))
    if not rows:
        raise InputError(
            f"{name} holds CoNLL-U without links. They stand in the MISC column, as in "
            f"{conllu_files.LINKS_KEY}=2,3. Or give a line of links such as 0-0 1-2 for each pair."
        )
    return _written(name, rows)._replace(first_position=1)


def _written(name: str, rows: Sequence[Sequence[int]] | np.ndarray) -> WrittenLinks:
    sentence, a, b, is_sure, line = np.array(rows, np.int64).reshape(-1, 5).T
    return WrittenLinks(name, sentence, a, b, is_sure, line)


def _check_length(name: str, length: int, unit: str, corpus: Corpus) -> None:
    if length == len(corpus):
        return
    message = (
        f"{name} has {counted(length, unit)}, but {corpus.name} has "
        f"{counted(len(corpus), 'pair')}. "
    )
    blank = np.flatnonzero(corpus.lengths.min(axis=0) == 0)
    if length + len(blank) == len(corpus):
        remedy = (
            f"A blank text keeps its place, and the first is in row {blank[0] + 1:,}. "
            "Add an empty line of links for each, or remove those rows from the texts."
        )
    elif length < len(corpus):
        remedy = (
            f"It ends before pair {length + 1:,}. "
            "Give a line for each pair, and leave it empty where a pair has no links."
        )
    else:
        remedy = (
            f"There is no text for {unit} {len(corpus) + 1:,}. "
            "Give one line for each pair, and check that both files are of the same texts."
        )
    raise InputError(message + remedy)
