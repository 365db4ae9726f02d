"""Every measure in the registry, with its value for the current pair."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from semsim import models, resources
from semsim.core.pair import Pair
from semsim.errors import ResourceError
from semsim.measures import MEASURES, Measure, fit_statistics
from semsim.measures.statistics import needs
from semsim.runtime.caching import load_once
from semsim.tables import read_table
from semsim.ui import state
from semsim.ui.markup import PARTS, paragraph
from semsim.ui.models.cards import current_pair


@load_once
def _statistics() -> dict[str, Any]:
    """The shipped models' statistics; those that none has are fitted on the sample file."""
    shipped = {
        k: v
        for name in ("ukp", "semantiklue", "contextual")
        for k, v in models.load(name).statistics.items()
    }
    sample = read_table(resources.PACKAGE_DATA / "samples" / "similarity-models.csv")
    pairs = models.load("contextual").read(
        list(zip(sample.column("text_a"), sample.column("text_b"), strict=True))
    )
    others = [name for name in MEASURES if not needs([name]) & shipped.keys()]
    return fit_statistics(others, pairs, np.zeros(len(pairs))) | shipped


def show() -> None:
    words = st.text_input("Search the measures", type="search", width=420).lower().split()
    found = [m for m in MEASURES.values() if all(word in _searchable(m) for word in words)]
    paragraph(f"{len(found)} of {len(MEASURES)} measures, with their values for {current_pair()}")
    settings = state.settings()
    with st.spinner("Measuring…"):
        pair = replace(
            state.compare(settings.a, settings.b, models.load()).pair, statistics=_statistics()
        )
        rows = [_row(measure, pair) for measure in found]
    drawn = PARTS.table(["Measure", "Formula", "Family and source", "Value"], rows, "glossary")
    st.html(PARTS.wide(drawn))


def _row(measure: Measure, pair: Pair) -> list[str]:
    source = PARTS.described(measure.family.title, measure.origin)
    return [PARTS.measure(measure), measure.formula, source, _value(measure, pair)]


def _searchable(measure: Measure) -> str:
    family = measure.family
    own = [measure.name, measure.title, measure.meaning, measure.formula, measure.origin]
    return " ".join([*own, family.title, family.name]).lower()


def _value(measure: Measure, pair: Pair) -> str:
    try:
        return f"{measure(pair):.3f}"
    except ResourceError:
        return "needs a translator"
