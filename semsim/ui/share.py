"""The share link: all that decides what the Compare page shows, as query parameters.

A link is `v=3`, the texts, the model, each other setting that differs from its default, and `end`,
which shows that nothing was cut off. Format 2 had no `end`. Long texts go into `z` instead of `a`
and `b`. That and `pinned` are packed: JSON, compressed with zlib,
in URL-safe base64. Format 1 ended at `present`, so its links open with the later defaults.
A link's texts with no `language` are English, so one that leaves it to detection says
`language=auto`.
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

# The version of the link, as described above.
FORMAT = 3
# The last parameter of a whole link.
END = "end"
NEWER = "This link was made by a newer semsim. Upgrade semsim to open it."
CUT_SHORT = (
    "This link was cut short, so this may not be what the sender saw. Copy the whole link again."
)
# Stands for the word measure that the chosen model itself uses.
OWN_MEASURE = "model"
# Characters of a question, in its box and in a link.
LONGEST_QUESTION = 500

# Texts that take more characters than this in a URL are packed.
_LONGEST_PLAIN = 1_500
# Characters of a whole link. The server refuses a request of about 65,000 bytes.
_LONGEST_LINK = 50_000
# A link comes from outside, so these two bound the work that it can cause.
_MAX_UNPACKED_BYTES = 1_000_000
_MOST_LINKS = 200
# The pair that a visitor without a link sees.
_OPENING = next(iter(EXAMPLES.values()))

# The settings that a link holds as they are, if they differ from their defaults.
_PLAIN_SETTINGS = (
    "measure",
    "grid",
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
# The pattern of a word's or a passage's position.
_POSITION = "[0-9]{1,6}"
_DAMAGED = "This link is incomplete or damaged. Copy the whole link again."


@dataclass(frozen=True)
class Settings:
    """All that decides what the Compare page shows. Each field's name is its key in the session."""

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
    language_a: str = registry.AUTO
    language_b: str = registry.AUTO
    grid: bool = False
    """Whether the links are shown as a grid."""

    @property
    def language(self) -> str:
        """Return one code, or two with a comma if the languages differ."""
        if self.language_a == self.language_b:
            return self.language_a
        return f"{self.language_a},{self.language_b}"

    @property
    def case(self) -> ScoreInputs:
        """Return the pair with those settings that its score depends on."""
        return ScoreInputs(
            self.a, self.b, self.model, self.forced, self.forbidden, self.question, self.language
        )

    def showing(self, case: ScoreInputs) -> "Settings":
        """Return these settings for another pair, without what points into the earlier texts."""
        language_a, language_b = registry.codes_of(case.language)
        settings = replace(
            self,
            a=case.a,
            b=case.b,
            model=case.model,
            forced=case.forced,
            forbidden=case.forbidden,
            question=case.question,
            language_a=language_a,
            language_b=language_b,
        )
        if case.texts != self.case.texts:
            settings = replace(settings, passage=Settings.passage, phrase=Settings.phrase)
            if self.autopin:
                settings = replace(settings, pinned=None, autopin=False)
        return settings


def to_query(settings: Settings) -> dict[str, str] | None:
    """Return the link's parameters, or None if the texts are too long for a link.

    A pin is left out if there is no room for it.
    """
    texts = {"a": settings.a, "b": settings.b}
    if _length(texts) > _LONGEST_PLAIN:
        packed = _pack([settings.a, settings.b], _LONGEST_LINK)
        if not packed:
            return None
        texts = {"z": packed}
    # The model is always named, so that a link outlives a change of default.
    query = {"v": str(FORMAT), **texts, "model": settings.model, **_changed_settings(settings)}
    if settings.pinned:
        packed_pin = _write_pin(settings.pinned, room=_LONGEST_LINK - _length(query))
        if packed_pin:
            query["pinned"] = packed_pin
    return ended(query)


def ended(query: Mapping[str, str]) -> dict[str, str]:
    """Return the parameters with `end` as the last."""
    return {name: value for name, value in query.items() if name != END} | {END: "1"}


def is_cut_short(query: Mapping[str, str]) -> bool:
    """Return whether the link lacks a parameter that is always written after the texts."""
    if "v" not in query:
        return False  # written by hand
    return ("model" if query["v"] in ("1", "2") else END) not in query


def _length(query: Mapping[str, str]) -> int:
    return len(urlencode(query, errors="replace"))


def _changed_settings(settings: Settings) -> dict[str, str]:
    """Return the parameters of the settings that differ from their defaults."""
    query = {}
    for name in _PLAIN_SETTINGS:
        value = getattr(settings, name)
        if value != getattr(Settings, name):
            query[name] = str(int(value) if isinstance(value, bool) else value)
    if settings.language != registry.DEFAULT.code:
        query["language"] = settings.language
    empty_by_default = {
        "question": settings.question[:LONGEST_QUESTION],
        "forced": _write_links(settings.forced),
        "forbidden": _write_links(settings.forbidden),
        "sections": "_".join(settings.sections),
    }
    return query | {name: value for name, value in empty_by_default.items() if value}


def from_query(query: Mapping[str, str]) -> Settings:
    """Return the settings that a link holds, with the default for each that makes no sense.

    Positions may lie beyond the texts, so whoever uses one checks it.
    """
    version = int(_matching(_POSITION, query.get("v", "1")) or 0)
    if version > FORMAT:
        raise InputError(NEWER)
    if version < 1:
        raise InputError(_DAMAGED)
    try:
        a, b = _read_texts(query)
        pinned = _read_pin(query["pinned"]) if "pinned" in query else None
        weakest = float(query.get("weakest", 0))
    except (ValueError, RecursionError, zlib.error) as error:
        raise InputError(_DAMAGED) from error
    model = query.get("model")
    measure = query.get("measure")
    has_texts = not {"a", "b", "z"}.isdisjoint(query)
    is_english = has_texts and "v" in query  # an address without `v` was typed, not shared
    language = query.get("language", registry.DEFAULT.code if is_english else registry.AUTO)
    language_a, language_b = registry.codes_of(language)
    return Settings(
        a=a,
        b=b,
        # Never a path: a link must not make the server open a file.
        model=model if model in models.SCORING else models.default_for(language),
        measure=measure if measure in WORD_MEASURES else OWN_MEASURE,
        grid=query.get("grid") == "1",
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
        language_a=language_a,
        language_b=language_b,
    )


def _matching(pattern: str, value: str) -> str:
    """Return the value if all of it matches the pattern, or else an empty string."""
    return value if re.fullmatch(pattern, value) else ""


def _read_texts(query: Mapping[str, str]) -> Sequence[str]:
    if "z" in query:
        return _unpack(query["z"])
    if "a" in query or "b" in query:
        return query.get("a", ""), query.get("b", "")
    return _OPENING.texts


def _write_pin(pin: ScoreInputs, room: int) -> str:
    forced = _write_links(pin.forced)
    forbidden = _write_links(pin.forbidden)
    return _pack([pin.a, pin.b, pin.model, forced, forbidden, pin.question, pin.language], room)


def _read_pin(packed: str) -> ScoreInputs | None:
    """Return the pinned pair, or None if its model is not a shipped one.

    Older links lack the last two fields, which are the question and the language.
    """
    a, b, model, forced, forbidden, *optional = _unpack(packed)
    if model not in models.SCORING:
        return None
    question = optional[0] if optional else ""
    language = optional[1] if len(optional) > 1 else registry.DEFAULT.code
    return ScoreInputs(a, b, model, _read_links(forced), _read_links(forbidden), question, language)


def _write_links(links: Links) -> str:
    return "_".join(f"{a}-{b}" for a, b in links)


def _read_links(written: str) -> Links:
    links = []
    for link in written.split("_"):
        if match := re.fullmatch(f"({_POSITION})-({_POSITION})", link):
            links.append((int(match[1]), int(match[2])))
    return tuple(links[:_MOST_LINKS])


def _pack(strings: list[str], room: int) -> str:
    """Return the strings packed, or an empty string if that takes more characters than `room`."""
    unpacked = json.dumps(strings, ensure_ascii=False).encode(errors="replace")
    packed = base64.urlsafe_b64encode(zlib.compress(unpacked, level=9)).decode()
    if len(packed) > room or len(unpacked) > _MAX_UNPACKED_BYTES:
        return ""
    return packed


def _unpack(packed: str) -> list[str]:
    compressed = base64.urlsafe_b64decode(packed + "==")
    strings = json.loads(zlib.decompressobj().decompress(compressed, _MAX_UNPACKED_BYTES))
    if not (isinstance(strings, list) and all(isinstance(string, str) for string in strings)):
        raise ValueError("not a list of strings")
    "".join(strings).encode()  # JSON can hold half a character, which no page can show
    return strings
