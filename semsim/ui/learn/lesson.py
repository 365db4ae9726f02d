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

# One model of each generation, oldest first.
ERAS = ("ukp", "semantiklue", "reader")
# Characters at the start of a text by which its language is told.
_SAMPLE_LENGTH = 300


@dataclass(frozen=True)
class Lesson:
    """One lesson's words and example, as lessons.toml has them."""

    key: str
    title: str
    idea: str
    task: str
    takeaway: str
    own_task: str = ""
    """Replaces a task that speaks of the example, once the visitor has changed the texts."""
    a: str = ""
    b: str = ""
    c: str = ""
    traps: dict[str, list[str]] = field(default_factory=dict)
    sight: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each model, what it `sees` and what it `misses`."""

    def texts(self, *labels: str, trap: str = "") -> list[str]:
        """Show a text box for each label, and return their texts.

        What is typed lasts through the visit, and travels in the link.
        """
        if trap:
            examples = self.traps[trap]
            prefix = f"{self.key}.{trap}"
        else:
            examples = [self.a, self.b, self.c]
            prefix = self.key
        typed = []
        boxes = zip(st.columns(len(labels)), labels, "abc", examples, strict=False)
        for column, label, side, example in boxes:
            carried = link.carried(f"{prefix}.{side}", example)
            typed.append(column.text_area(label, height="content", **carried))
        _refuse_other_languages(typed)
        return typed


def _refuse_other_languages(texts: list[str]) -> None:
    starts = [text[:_SAMPLE_LENGTH] for text in texts]
    for text in parsing.parse([start for start in starts if not is_blank(start)], registry.DEFAULT):
        language = registry.apparent(text, registry.DEFAULT)
        if language is not None and language != registry.DEFAULT:
            raise InputError(
                f"This looks like {language.title}, and the lessons' models read only English. "
                f"The Compare page reads {language.title}."
            )


_PROSE = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
LESSONS = {key: Lesson(key, **fields) for key, fields in _PROSE.items()}
