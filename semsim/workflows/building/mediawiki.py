"""Reads the articles of a MediaWiki XML dump as plain text."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked

_INNERMOST = re.compile(r"\{\{[^{}]*\}\}|\{\|[^{}]*\|\}|\[\[[A-Za-z]+:[^\[\]]*\]\]")
"""A template, a table or a link with a prefix such as File:, that has no other inside it."""

_LINK = re.compile(r"\[\[(?:[^\[\]|:]*\|)?([^\[\]|:]*)\]\]")
"""A link to an article. Its group is the text that is shown."""

_NOISE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->|<[^<>]+>|https?://\S+|'{2,}|={2,}", re.S)
"""Footnotes, comments, tags, addresses, and the marks of emphasis and of headings."""

_ARTICLE_NAMESPACE = "0"
"""MediaWiki's main namespace. The others hold talk, users, files and the like."""


def is_dump(path: Path) -> bool:
    with open_unpacked(path) as file:
        try:
            return b"<mediawiki" in file.read(500)
        except (OSError, EOFError, zlib.error):
            return False  # reading it as text names the fault


def articles(path: Path) -> Iterator[str]:
    """Yield each article as its title, a blank line and its text. Redirects are left out."""
    for page in _pages(path):
        namespace = page.findtext("{*}ns", _ARTICLE_NAMESPACE)
        if namespace == _ARTICLE_NAMESPACE and page.find("{*}redirect") is None:
            title = page.findtext("{*}title", "")
            wikitext = page.findtext("{*}revision/{*}text", "")
            yield f"{title}\n\n{_strip_markup(wikitext)}"


def _pages(path: Path) -> Iterator[ElementTree.Element]:
    """Yield each page, and forget it when the next is asked for."""
    with open_unpacked(path) as file:
        try:
            events = ElementTree.iterparse(file, ("start", "end"))
            _, root = next(events)
            for event, element in events:
                if event == "end" and element.tag.rpartition("}")[2] == "page":
                    yield element
                    root.clear()
        except (ElementTree.ParseError, OSError, EOFError, zlib.error) as error:
            raise InputError(
                f"{path} is cut short or damaged ({error}). Fetch it again."
            ) from error


def _strip_markup(wikitext: str) -> str:
    text = _NOISE.sub("", wikitext)
    while True:  # nested markup goes from the inside out
        text = _LINK.sub(r"\1", text)
        text, removed = _INNERMOST.subn("", text)
        if not removed:
            return text
