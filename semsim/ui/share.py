"""The share link: all that decides what the Compare page shows, as query parameters.

A link is `v=2`, the texts, the model, and each other setting that differs from its default. Long
texts go into `z` instead of `a` and `b`. That and `pinned` are packed: JSON, compressed with zlib,
in URL-safe base64. Format 1 ended at `present`, so its links open with the later defaults.
"""

import base64
import json
import math
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from semsim.core.lexicon import WORD_MEASURES
from semsim.errors import InputError
from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.ui.examples import EXAMPLES
from semsim.ui.pair import Links, ScoreInputs

FORMAT = 2
OWN_MEASURE = "model"
LONGEST_QUESTION = 500

_LONGEST_PLAIN, _LONGEST = 1_500, 50_000  # the server refuses a request of about 65,000 bytes
_MAX_UNPACKED_BYTES, _MOST_LINKS = 1_000_000, 200
_OPENING = next(iter(EXAMPLES.values()))
_PLAIN_SETTINGS = (
    "measure",
    "arcs",
    "dashed",
    "edits",
    "weakest",
    "present",
    "passage",
    "phrase",
    "family",
    "autopin",
)
_POSITION = "[0-9]{1,6}"
_DAMAGED = "This link is incomplete or damaged. Copy the whole link again."


@dataclass(frozen=True)
class Settings:
    a: str = _OPENING.a
    b: str = _OPENING.b
    model: str = models.DEFAULT
    measure: str = OWN_MEASURE
    arcs: bool = True
    dashed: bool = True
    weakest: float = 0.0
    present: bool = False
    edits: bool = False
    """Whether the picture marks what becomes of each arc."""
    passage: int = -1
    """An index into the pair's passages, or -1 for the default one."""
    phrase: str = ""
    """A word's name, such as a12, whose phrase is opened into words."""
    forced: Links = ()
    forbidden: Links = ()
    pinned: ScoreInputs | None = None
    autopin: bool = False
    """Whether an edit made that pin, so that it goes when other texts are typed."""
    sections: tuple[str, ...] = ()
    """The names of those that are open."""
    family: str = ""
    """The title of the group of contributions that the chart is opened into."""
    question: str = ""
    """What both texts answer, for a model that reads it."""
    language_a: str = registry.DEFAULT.code
    language_b: str = registry.DEFAULT.code

    @property
    def language(self) -> str:
        return ",".join(dict.fromkeys([self.language_a, self.language_b]))

    @property
    def case(self) -> ScoreInputs:
        wishes = self.forced, self.forbidden
        return ScoreInputs(self.a, self.b, self.model, *wishes, self.question, self.language)

    def showing(self, case: ScoreInputs) -> "Settings":
        """What points into the earlier texts is dropped."""
        of_a, of_b = registry.chosen(case.language)
        given = {name: value for name, value in case._asdict().items() if name != "language"}
        given |= {"language_a": of_a.code, "language_b": of_b.code}
        if case[:2] != self.case[:2]:
            given |= {"passage": Settings.passage, "phrase": Settings.phrase}
            given |= {"pinned": None, "autopin": False} if self.autopin else {}
        return replace(self, **given)


def to_query(settings: Settings) -> dict[str, str] | None:
    """The parameters, or None where the texts are too long. A pin is left out if it is."""
    texts = {"a": settings.a, "b": settings.b}
    if len(urlencode(texts, errors="replace")) > _LONGEST_PLAIN:
        packed = _pack([settings.a, settings.b], _LONGEST)
        if not packed:
            return None
        texts = {"z": packed}
    # The model is always named, so that a link outlives a change of default.
    query = {"v": str(FORMAT), **texts, "model": settings.model}
    for name in _PLAIN_SETTINGS:
        if (value := getattr(settings, name)) != getattr(Settings, name):
            query[name] = str(int(value) if isinstance(value, bool) else value)
    if settings.language != registry.DEFAULT.code:
        query["language"] = settings.language
    lists = {
        "question": settings.question[:LONGEST_QUESTION],
        "forced": _write_links(settings.forced),
        "forbidden": _write_links(settings.forbidden),
        "sections": "_".join(settings.sections),
    }
    query |= {name: value for name, value in lists.items() if value}
    if pin := settings.pinned:
        fields = [pin.a, pin.b, pin.model, _write_links(pin.forced), _write_links(pin.forbidden)]
        if packed := _pack(
            [*fields, pin.question, pin.language],
            _LONGEST - len(urlencode(query, errors="replace")),
        ):
            query["pinned"] = packed
    return query


def from_query(query: Mapping[str, str]) -> Settings:
    """Positions may lie beyond the texts: whoever uses one checks it."""
    version = int(_matching(_POSITION, query.get("v", "1")) or 0)
    if version > FORMAT:
        raise InputError("This link was made by a newer semsim. Upgrade semsim to open it.")
    if version < 1:
        raise InputError(_DAMAGED)
    try:
        a, b = _read_texts(query)
        pinned = _read_pin(query["pinned"]) if "pinned" in query else None
        weakest = float(query.get("weakest", 0))
    except (ValueError, RecursionError, zlib.error) as error:
        raise InputError(_DAMAGED) from error
    model, measure = query.get("model"), query.get("measure")
    language = query.get("language", registry.DEFAULT.code)
    of_a, of_b = registry.chosen(language)
    return Settings(
        a=a,
        b=b,
        # Never a path: a link must not make the server open a file.
        model=model if model in models.SCORING else models.default_for(language),
        measure=measure if measure in WORD_MEASURES else OWN_MEASURE,
        arcs=query.get("arcs") != "0",
        dashed=query.get("dashed") != "0",
        present=query.get("present") == "1",
        edits=query.get("edits") == "1",
        autopin=query.get("autopin") == "1",
        weakest=0.0 if math.isnan(weakest) else min(max(weakest, 0.0), 1.0),
        passage=int(_matching(_POSITION, query.get("passage", "")) or -1),
        phrase=_matching(f"[ab]{_POSITION}", query.get("phrase", "")),
        forced=_read_links(query.get("forced", "")),
        forbidden=_read_links(query.get("forbidden", "")),
        pinned=pinned,
        sections=tuple(re.findall("[a-z-]+", query.get("sections", ""))),
        family=query.get("family", ""),
        question=query.get("question", "")[:LONGEST_QUESTION],
        language_a=of_a.code,
        language_b=of_b.code,
    )


def _matching(pattern: str, value: str) -> str:
    return value if re.fullmatch(pattern, value) else ""


def _read_texts(query: Mapping[str, str]) -> Sequence[str]:
    if "z" in query:
        return _unpack(query["z"])
    if "a" in query or "b" in query:
        return query.get("a", ""), query.get("b", "")
    return _OPENING[:2]


def _read_pin(packed: str) -> ScoreInputs | None:
    a, b, model, forced, forbidden, *optional = _unpack(packed)
    if model not in models.SCORING:
        return None
    return ScoreInputs(a, b, model, _read_links(forced), _read_links(forbidden), *optional[:2])


def _write_links(links: Links) -> str:
    return "_".join(f"{a}-{b}" for a, b in links)


def _read_links(written: str) -> Links:
    found = (re.fullmatch(f"({_POSITION})-({_POSITION})", link) for link in written.split("_"))
    return tuple((int(link[1]), int(link[2])) for link in found if link)[:_MOST_LINKS]


def _pack(strings: list[str], room: int) -> str:
    """Empty if it takes more characters than there is room for."""
    listed = json.dumps(strings, ensure_ascii=False).encode(errors="replace")
    packed = base64.urlsafe_b64encode(zlib.compress(listed, 9)).decode()
    return packed if len(packed) <= room and len(listed) <= _MAX_UNPACKED_BYTES else ""


def _unpack(packed: str) -> list[str]:
    compressed = base64.urlsafe_b64decode(packed + "==")
    strings = json.loads(zlib.decompressobj().decompress(compressed, _MAX_UNPACKED_BYTES))
    if not (isinstance(strings, list) and all(isinstance(string, str) for string in strings)):
        raise ValueError("not a list of strings")
    "".join(strings).encode()  # JSON can hold half a character, which no page can show
    return strings
