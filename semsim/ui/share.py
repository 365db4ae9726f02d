"""The share link: the Compare page's texts and settings as query parameters.

Format 1 is `v=1`, then each setting that differs from its default. Long texts go into `z`
instead of `a` and `b`: the JSON list of both, compressed with zlib, in URL-safe base64.
"""

import base64
import dataclasses
import json
import math
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from semsim import models
from semsim.core.lexicon import WORD_MEASURES
from semsim.errors import InputError
from semsim.ui.examples import EXAMPLES

FORMAT = 1
OWN_MEASURE = "model"

_LONGEST_PLAIN, _LONGEST = 1_500, 50_000  # the server refuses a request of about 65,000 bytes
_MAX_UNPACKED_BYTES = 1_000_000
_OPENING = next(iter(EXAMPLES.values()))


@dataclass(frozen=True)
class Settings:
    a: str = _OPENING[0]
    b: str = _OPENING[1]
    model: str = models.DEFAULT
    measure: str = OWN_MEASURE
    arcs: bool = True
    dashed: bool = True
    weakest: float = 0.0
    present: bool = False
    passage: int = -1
    """An index into the pair's passages, or -1 for the default one."""
    phrase: str = ""
    """A word's name, such as a12, whose phrase is opened into words."""


def to_query(settings: Settings) -> dict[str, str] | None:
    """The parameters, or None where the texts are too long for any link."""
    texts = {"a": settings.a, "b": settings.b}
    if len(urlencode(texts, errors="replace")) > _LONGEST_PLAIN:
        listed = json.dumps(list(texts.values()), ensure_ascii=False).encode(errors="replace")
        texts = {"z": base64.urlsafe_b64encode(zlib.compress(listed, 9)).decode()}
        if len(texts["z"]) > _LONGEST or len(listed) > _MAX_UNPACKED_BYTES:
            return None
    # The model is always named, so that a link outlives a change of default.
    query = {"v": str(FORMAT), **texts, "model": settings.model}
    for name, value in dataclasses.asdict(settings).items():
        if name not in ("a", "b") and value != getattr(Settings, name):
            query[name] = str(int(value) if isinstance(value, bool) else value)
    return query


def from_query(query: Mapping[str, str]) -> Settings:
    if query.get("v", str(FORMAT)) != str(FORMAT):
        raise InputError("This link was made by a newer semsim. Upgrade semsim to open it.")
    try:
        if "z" in query:
            a, b = _unpack(query["z"])
        elif "a" in query or "b" in query:
            a, b = query.get("a", ""), query.get("b", "")
        else:
            a, b = _OPENING
        weakest = float(query.get("weakest", 0))
    except (ValueError, TypeError, zlib.error) as error:
        raise InputError(
            "This link is incomplete or damaged. Copy the whole link again."
        ) from error
    model, measure = query.get("model"), query.get("measure")
    return Settings(
        a=str(a),
        b=str(b),
        # Never a path: a link must not make the server open a file.
        model=model if model in models.SCORING else Settings.model,
        measure=measure if measure in WORD_MEASURES else OWN_MEASURE,
        arcs=query.get("arcs") != "0",
        dashed=query.get("dashed") != "0",
        present=query.get("present") == "1",
        weakest=0.0 if math.isnan(weakest) else min(max(weakest, 0.0), 1.0),
        passage=int(_matching(r"[0-9]{1,6}", query.get("passage")) or -1),
        phrase=_matching(r"[ab][0-9]{1,6}", query.get("phrase")),
    )


def _matching(pattern: str, value: str | None) -> str:
    return value if value and re.fullmatch(pattern, value) else ""


def _unpack(packed: str) -> list[str]:
    compressed = base64.urlsafe_b64decode(packed + "==")
    return json.loads(zlib.decompressobj().decompress(compressed, _MAX_UNPACKED_BYTES))
