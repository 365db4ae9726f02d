"""A lesson's text, and the input boxes that every lesson has."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from semsim.core.checks import is_blank
from semsim.errors import InputError
from semsim.lang import registry
from semsim.pipeline import parsing
from semsim.ui.learn import link

ERAS = ("ukp", "semantiklue", "reader")


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    idea: str
    task: str
    takeaway: str
    own_task: str = ""
    """In the place of a task that speaks of the example, once that is changed."""
    a: str = ""
    b: str = ""
    c: str = ""
    traps: dict[str, list[str]] = field(default_factory=dict)
    sight: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each model, what it `sees` and what it `misses`."""

    def texts(self, *labels: str, trap: str = "") -> list[str]:
        """Boxes side by side, whose content lasts through the visit and travels in the link."""
        examples = self.traps[trap] if trap else [self.a, self.b, self.c]
        prefix, typed = f"{self.key}.{trap}" if trap else self.key, []
        boxes = zip(st.columns(len(labels)), labels, "abc", examples, strict=False)
        for column, label, side, example in boxes:
            carried = link.carried(f"{prefix}.{side}", example)
            typed.append(column.text_area(label, height="content", **carried))
        _refuse_other_languages(typed)
        return typed


def _refuse_other_languages(texts: list[str]) -> None:
    short = [text[:300] for text in texts if not is_blank(text[:300])]
    for text in parsing.parse(short, registry.DEFAULT):
        if (language := registry.apparent(text, registry.DEFAULT)) not in (registry.DEFAULT, None):
            assert language
            raise InputError(
                f"This looks like {language.title}, and the lessons' models read only English. "
                f"The Compare page reads {language.title}."
            )


_PROSE = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
LESSONS = {key: Lesson(key, **fields) for key, fields in _PROSE.items()}
