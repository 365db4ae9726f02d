"""Every measure in the registry, worked through on the current pair."""

import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from semsim import resources
from semsim.errors import ResourceError
from semsim.lang import registry
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import FAMILIES, MEASURES, Measure, fit_statistics, work_through
from semsim.pipeline.measures.statistics import STATISTICS, needs
from semsim.pipeline.scoring import models
from semsim.runtime.caching import load_once
from semsim.ui import first_run, state
from semsim.ui.markup import MODELS, paragraph
from semsim.ui.models.cards import in_words
from semsim.workflows.tables import read_table

_FEW = 12


def show() -> None:
    st.session_state["glossary search"] = query = state.place().get("search", "")
    st.text_input(
        "Search the measures",
        type="search",
        key="glossary search",
        on_change=lambda: state.go(search=st.session_state["glossary search"], open=None),
        width=420,
    )
    found, pair = search(query), in_words(state.settings().case)
    paragraph(f"{len(found)} of {len(MEASURES)} measures, worked through for {pair}")
    families = [family for family in FAMILIES.values() if any(m.family is family for m in found)]
    usual = [own.name for own in (families if len(found) <= _FEW else families[:1])]
    opened = state.place()["open"].split() if "open" in state.place() else usual

    def toggled(name: str) -> None:
        state.go(open=" ".join(sorted(set(opened) ^ {name})) or "none")

    for family in families:
        own = [measure for measure in found if measure.family is family]
        st.session_state[key := f"glossary {family.name}"] = family.name in opened
        title = f"{family.title} ({len(own)})"
        section = st.expander(title, key=key, on_change=toggled, args=(family.name,))
        if family.name in opened:
            with section, st.spinner("Measuring…"):
                st.html(MODELS.glossary([_entry(measure) for measure in own]))


def search(query: str) -> list[Measure]:
    if query in MEASURES:  # so that an address can name one entry
        return [MEASURES[query]]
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
    if measure.is_non_commercial and state.place().get("search") != measure.name:
        return MODELS.unavailable(
            measure, f"It is for non-commercial use only. Search for {measure.name} to compute it."
        )
    pair, whose = _pair_for(measure)
    try:
        if registry.written(pair.pipeline.languages) != state.settings().language:
            return MODELS.unavailable(measure, "It is not computed for this pair's languages.")
        return MODELS.entry(measure, measure(pair), work_through(measure, pair), whose)
    except ResourceError as error:
        return MODELS.unavailable(measure, str(error))


def _pair_for(measure: Measure) -> tuple[AlignedPair, str]:
    """The pair as a model with this measure reads it, since rules and statistics are its own."""
    settings = state.settings()
    readers = sorted(
        [settings.model, *state.model_names()], key=lambda own: not state.knows_the_languages(own)
    )
    for name in readers:
        model = state.model(name, (case := state.case_for(name)).language)
        if measure.name in model.measures and not first_run.missing_for(model):
            return state.comparison(case).pair, f"As computed by: {model.card['title']}."
    pair = state.comparison(state.case_for("contextual")).pair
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
