"""Every measure in the registry, worked through on the current pair."""

import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from semsim import models, resources
from semsim.core.pair import Pair
from semsim.errors import ResourceError
from semsim.measures import FAMILIES, MEASURES, Measure, fit_statistics, work_through
from semsim.measures.statistics import STATISTICS, needs
from semsim.runtime.caching import load_once
from semsim.tables import read_table
from semsim.ui import first_run, state
from semsim.ui.markup import MODELS, paragraph
from semsim.ui.models.cards import current_pair

_FEW = 12


def show() -> None:
    query = st.text_input("Search the measures", type="search", width=420)
    found = search(query)
    paragraph(f"{len(found)} of {len(MEASURES)} measures, worked through for {current_pair()}")
    families = [family for family in FAMILIES.values() if any(m.family is family for m in found)]
    for family in families:
        own = [measure for measure in found if measure.family is family]
        section = st.expander(
            f"{family.title} ({len(own)})",
            expanded=family is families[0] or len(found) <= _FEW,
            key=f"glossary {family.name} {query}",
            on_change="rerun",
        )
        if section.open:
            with section, st.spinner("Measuring…"):
                st.html(MODELS.glossary([_entry(measure) for measure in own]))


def search(query: str) -> list[Measure]:
    words, found = _plain(query).split(), []
    for m in MEASURES.values():
        own = [m.name, m.title, m.meaning, m.known_as, m.formula, m.origin]
        text = _plain(" ".join([*own, m.family.title, m.family.name]))
        if all(word in text for word in words):
            found.append(m)
    return found


def _plain(text: str) -> str:
    """Without case, accents and dashes, so that ngram finds n-gram and Bar finds Bär."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Pd"))


def _entry(measure: Measure) -> str:
    pair, whose = _pair_for(measure)
    try:
        return MODELS.entry(measure, measure(pair), work_through(measure, pair), whose)
    except ResourceError as error:
        return MODELS.unavailable(measure, str(error))


def _pair_for(measure: Measure) -> tuple[Pair, str]:
    """The pair as a model with this measure reads it, since rules and statistics are its own."""
    settings = state.settings()
    for name in (settings.model, *state.model_names()):
        model = state.model_for_the_texts(name)
        if measure.name in model.measures and not first_run.missing_for(model):
            pair = state.compare(settings.a, settings.b, model).pair
            return pair, f"As computed by: {model.card['title']}."
    pair = state.compare(settings.a, settings.b, models.load("contextual")).pair
    needed = needs([measure.name]) & STATISTICS.keys()
    if needed <= _shipped_statistics().keys():
        return replace(pair, statistics=_shipped_statistics()), "No shipped model uses it."
    whose = "No shipped model uses it, so the bundled sample stands in for the training texts."
    return replace(pair, statistics=_sample_statistics()), whose


@load_once
def _shipped_statistics() -> dict[str, Any]:
    return {**models.load("ukp").statistics, **models.load("semantiklue").statistics}


@load_once
def _sample_statistics() -> dict[str, Any]:
    sample = read_table(resources.PACKAGE_DATA / "samples" / "similarity-models.csv")
    texts = list(zip(sample.column("text_a"), sample.column("text_b"), strict=True))
    pairs = models.load("contextual").read(texts)
    return fit_statistics(
        MEASURES.keys() - models.load("contextual").measures, pairs, np.zeros(len(pairs))
    )
