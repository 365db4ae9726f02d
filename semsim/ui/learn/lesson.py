"""A lesson's words, and the text boxes that every lesson has."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st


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

    def texts(self, *labels: str, start: list[str] | None = None, variant: str = "") -> list[str]:
        """Boxes side by side, whose content lasts through the visit."""
        texts, typed = start or [self.a, self.b, self.c], []
        for column, label, text in zip(st.columns(len(labels)), labels, texts, strict=False):
            key = f"{self.key} {variant} {label}"
            typed.append(column.text_input(label, text, key=key, persist_state="session"))
        return typed


_PROSE = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
LESSONS = {key: Lesson(key, **fields) for key, fields in _PROSE.items()}
