"""Makes a language of each entry of `languages.toml`."""

import csv
import tomllib
from pathlib import Path
from typing import Any

from babel import Locale

from semsim.lang.common.parser import spacy_model
from semsim.lang.others.language import TabledLanguage
from semsim.lang.others.negation import NegatorPattern
from semsim.resources import Resource
from semsim.resources.catalogue import JAPANESE_DICTIONARY

_FOLDER = Path(__file__).parent


def _parsers() -> dict[str, Resource]:
    """Return the parsers by their languages' codes, and add them to the catalogue."""
    with (_FOLDER / "parsers.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    parsers = {}
    for row in rows:
        model = row["model"]
        restriction = ""
        if "-NC" in row["licence"]:
            restriction = f"spaCy's {model} is for non-commercial use only ({row['licence']})."
        parsers[model.partition("_")[0]] = spacy_model(
            model, int(row["size"]), row["checksum"], row["contents"], restriction
        )
    return parsers


def _language(code: str, entry: dict[str, Any], parser: Resource | None) -> TabledLanguage:
    """Return the language. It gets a class of its own, since a model file names a part by that."""
    downloads = [parser] if parser else []
    if code == "ja":
        downloads.append(JAPANESE_DICTIONARY)
    attributes = {
        "name": f"{code}-1",
        "code": code,
        "title": entry.get("title") or Locale("en").languages[code],
        "parser": parser,
        "has_parser": parser is not None,
        "downloads": tuple(resource.name for resource in downloads),
        "sources": (f"parser:{parser.version}",) if parser else (),
        "is_unspaced": entry.get("unspaced", False),
        "kin": tuple(entry.get("kin", "").split()),
        "locale": entry.get("locale", code),
        "added_numerals": entry.get("numerals", {}),
        "doubtful": entry.get("doubtful", ""),
        "negator_pattern": NegatorPattern(
            entry.get("negators", ""), entry.get("idioms", ""), entry.get("negator_follows", False)
        ),
    }
    return type(f"Language_{code}", (TabledLanguage,), attributes)()


_ENTRIES = tomllib.loads((_FOLDER / "languages.toml").read_text(encoding="utf-8"))
_PARSERS = _parsers()
OTHER_LANGUAGES = [_language(code, entry, _PARSERS.get(code)) for code, entry in _ENTRIES.items()]
ALIASES = {
    alias: code for code, entry in _ENTRIES.items() for alias in entry.get("aliases", "").split()
}
"""Further codes by which a language is known."""
