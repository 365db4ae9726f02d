"""Streams documents from text files, folders of them, and MediaWiki dumps."""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked
from semsim.workflows.tables.decoding import TextFile

_PASSAGE = 2000
_INNERMOST = re.compile(r"\{\{[^{}]*\}\}|\{\|[^{}]*\|\}|\[\[[A-Za-z]+:[^\[\]]*\]\]")
_LINK = re.compile(r"\[\[(?:[^\[\]|:]*\|)?([^\[\]|:]*)\]\]")
_NOISE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->|<[^<>]+>|https?://\S+|'{2,}|={2,}", re.S)


def files(paths: Sequence[Path]) -> list[Path]:
    found = []
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}. Check the path.")
        inside = (p for p in path.rglob("*") if "/." not in f"/{p.relative_to(path).as_posix()}")
        found += [path] if path.is_file() else sorted(filter(Path.is_file, inside))
    if not found:
        raise InputError(f"There are no files in {', '.join(map(str, paths))}. Add the texts.")
    return found


def documents(paths: Sequence[Path]) -> Iterator[Iterator[str]]:
    """Each file, or each article of a dump, as its lines."""
    for path in files(paths):
        if _is_dump(path):
            yield from (iter(article.splitlines()) for article in _articles(path))
        else:
            yield TextFile(path).pieces()


def passages(paths: Sequence[Path]) -> Iterator[str]:
    """Chunks that are small enough to parse, cut at blank lines or sentence ends if possible."""
    for document in documents(paths):
        pending = ""
        for line in document:
            pending += f" {line.strip()}"
            while len(pending) > _PASSAGE:
                cut = pending.rfind(". ", 0, _PASSAGE) + 1 or pending.rfind(" ", 1, _PASSAGE) + 1
                yield pending[: cut or _PASSAGE]
                pending = pending[cut or _PASSAGE :]
            if not line.strip():
                yield pending
                pending = ""
        yield pending


def _is_dump(path: Path) -> bool:
    with open_unpacked(path) as file:
        try:
            return b"<mediawiki" in file.read(500)
        except (OSError, EOFError, zlib.error):
            return False  # reading it as text names the fault


def _articles(path: Path) -> Iterator[str]:
    with open_unpacked(path) as file:
        try:
            events = ElementTree.iterparse(file, ("start", "end"))
            _, root = next(events)
            for event, page in events:
                if event == "end" and page.tag.rpartition("}")[2] == "page":
                    if page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None:
                        text = page.findtext("{*}revision/{*}text", "")
                        yield f"{page.findtext('{*}title', '')}\n\n{strip_markup(text)}"
                    root.clear()
        except (ElementTree.ParseError, OSError, EOFError, zlib.error) as error:
            raise InputError(
                f"{path} is cut short or damaged ({error}). Fetch it again."
            ) from error


def strip_markup(wikitext: str) -> str:
    text, changed = _NOISE.sub("", wikitext), 1
    while changed:
        text, changed = _INNERMOST.subn("", _LINK.sub(r"\1", text))
    return text
