"""A lesson's text, and the input boxes that every lesson has."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from semsim.ui.learn import link

ERAS = ("ukp", "semantiklue", "reader")


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    idea: str
    task: str
    takeaway: str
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
            typed.append(column.text_input(label, **link.carried(f"{prefix}.{side}", example)))
        return typed


_PROSE = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
LESSONS = {key: Lesson(key, **fields) for key, fields in _PROSE.items()}
