"""Streams documents from text files, folders of them, and MediaWiki dumps."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from semsim.errors import InputError
from semsim.workflows.building import mediawiki
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.treebanks import refuse_conllu

_LONGEST_PASSAGE = 2000
"""The most characters that are parsed at once."""


def files(paths: Sequence[Path]) -> list[Path]:
    """Return the files that are named, and those in the folders that are, but for hidden ones."""
    corpus_files = []
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}. Check the path.")
        if path.is_file():
            corpus_files.append(path)
        else:
            corpus_files.extend(sorted(_visible_files(path)))
    if not corpus_files:
        raise InputError(f"There are no files in {', '.join(map(str, paths))}. Add the texts.")
    return corpus_files


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not is_hidden and path.is_file():
            yield path


def documents(paths: Sequence[Path]) -> Iterator[Iterator[str]]:
    """Yield each file, or each article of a dump, as its lines."""
    for path in files(paths):
        if mediawiki.is_dump(path):
            for article in mediawiki.articles(path):
                yield iter(article.splitlines())
        else:
            file = TextFile(path)
            refuse_conllu(file.name, file.start)
            yield file.pieces()


def passages(paths: Sequence[Path]) -> Iterator[str]:
    """Yield chunks small enough to parse, cut at blank lines or sentence ends if possible."""
    for document in documents(paths):
        pending = ""
        for line in document:
            pending += f" {line.strip()}"
            while len(pending) > _LONGEST_PASSAGE:
                cut = _place_to_cut(pending)
                yield pending[:cut]
                pending = pending[cut:]
            if not line.strip():
                yield pending
                pending = ""
        yield pending


def _place_to_cut(text: str) -> int:
    """Return the end of the last sentence that fits in a passage, or else of the last word."""
    full_stop = text.rfind(". ", 0, _LONGEST_PASSAGE)
    if full_stop >= 0:
        return full_stop + 1
    space = text.rfind(" ", 1, _LONGEST_PASSAGE)
    if space >= 0:
        return space + 1
    return _LONGEST_PASSAGE
