"""Every measure in the registry, worked through on the current pair."""

import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from semsim import resources
from semsim.errors import ResourceError
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import FAMILIES, MEASURES, Measure, fit_statistics, work_through
from semsim.pipeline.measures.statistics import STATISTICS, needs
from semsim.pipeline.scoring import models
from semsim.runtime.caching import load_once
from semsim.ui import first_run, state
from semsim.ui.markup import MODELS, paragraph
from semsim.ui.models.cards import in_words
from semsim.workflows.tables import read_table

# If a search finds no more measures than this, all their families start open.
_FEW_MEASURES = 12
# Unicode's categories of accents and of dashes.
_IGNORED_CATEGORIES = ("Mn", "Pd")


def show() -> None:
    matches = search(_search_box())
    pair = in_words(state.settings().case)
    paragraph(f"{len(matches)} of {len(MEASURES)} measures, worked through for {pair}")
    families = [
        family
        for family in FAMILIES.values()
        if any(measure.family is family for measure in matches)
    ]
    opened = _open_families([family.name for family in families], len(matches))

    def toggled(name: str) -> None:
        state.go(open=" ".join(sorted(set(opened) ^ {name})) or "none")

    for family in families:
        members = [measure for measure in matches if measure.family is family]
        key = f"glossary {family.name}"
        st.session_state[key] = family.name in opened
        title = f"{family.title} ({len(members)})"
        section = st.expander(title, key=key, on_change=toggled, args=(family.name,))
        if family.name in opened:
            with section, st.spinner("Measuring…"):
                st.html(MODELS.glossary([_entry(measure) for measure in members]))


def _search_box() -> str:
    """Show the search box, and return the query, which the address carries."""
    query = state.place().get("search", "")
    st.session_state["glossary search"] = query
    st.text_input(
        "Search the measures",
        type="search",
        key="glossary search",
        on_change=lambda: state.go(search=st.session_state["glossary search"], open=None),
        width=420,
    )
    return query


def _open_families(names: list[str], match_count: int) -> list[str]:
    """Return the names of the families that are open, as the address has them or by default."""
    if "open" in state.place():
        return state.place()["open"].split()
    return names if match_count <= _FEW_MEASURES else names[:1]


def search(query: str) -> list[Measure]:
    """Return the measures whose description has every word of the query."""
    if query in MEASURES:  # so that an address can name one entry
        return [MEASURES[query]]
    words = _plain(query).split()
    matches = []
    for measure in MEASURES.values():
        description = _plain(_description(measure))
        if all(word in description for word in words):
            matches.append(measure)
    return matches


def _description(measure: Measure) -> str:
    fields = [
        measure.name,
        measure.title,
        measure.meaning,
        measure.known_as,
        measure.formula,
        measure.origin,
        measure.family.title,
        measure.family.name,
    ]
    return " ".join(fields)


def _plain(text: str) -> str:
    """Return the text without case, accents and dashes, so that ngram finds n-gram, and Bar Bär."""
    characters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(
        character
        for character in characters
        if unicodedata.category(character) not in _IGNORED_CATEGORIES
    )


def _entry(measure: Measure) -> str:
    """Return the HTML of a measure's entry, with its working or the reason why it has none."""
    if measure.is_non_commercial and state.place().get("search") != measure.name:
        return MODELS.unavailable(
            measure, f"It is for non-commercial use only. Search for {measure.name} to compute it."
        )
    pair, whose = _pair_for(measure)
    try:
        if pair.pipeline.languages != state.languages():
            return MODELS.unavailable(measure, "It is not computed for this pair's languages.")
        return MODELS.entry(measure, measure(pair), work_through(measure, pair), whose)
    except ResourceError as error:
        return MODELS.unavailable(measure, str(error))


def _pair_for(measure: Measure) -> tuple[AlignedPair, str]:
    """Return the pair as a model with this measure reads it, and a sentence that says which.

    A measure's value depends on the model, whose rules and statistics it uses.
    """
    names = [state.settings().model, *state.model_names()]
    names.sort(key=lambda name: not state.knows_the_languages(name))
    for name in names:
        case = state.case_for(name)
        model = state.model_for(case)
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
    """Return statistics that are fitted on the bundled sample, for measures that no model has."""
    sample = read_table(resources.PACKAGE_DATA / "samples" / "similarity-models.csv")
    texts = list(zip(sample.column("text_a"), sample.column("text_b"), strict=True))
    model = models.load("contextual")
    pairs = model.read(texts)
    return fit_statistics(MEASURES.keys() - model.measures, pairs, np.zeros(len(pairs)))
