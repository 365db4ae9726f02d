"""One model's card, and its shape curves through the current pair."""

import streamlit as st

from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.shapes import Shape, shapes
from semsim.render import charts
from semsim.render.typography import shorten, signed
from semsim.ui import first_run, state
from semsim.ui.markup import PARTS, paragraph
from semsim.ui.pair import ScoreInputs
from semsim.workflows import batch

# How many curves are drawn until the visitor asks for all, and how many stand side by side.
_CURVES_SHOWN = 8
_CURVES_PER_ROW = 4
# Characters that are quoted of each text.
_LONGEST_QUOTE = 80


def in_words(case: ScoreInputs) -> str:
    """Return the end of a sentence that says which pair a figure is for."""
    texts = f"“{shorten(case.a, _LONGEST_QUOTE)}” and “{shorten(case.b, _LONGEST_QUOTE)}”"
    if case.texts != state.settings().case.texts:
        return f"an example, since this model cannot read the Compare page's language: {texts}"
    if case.wishes:
        return f"the pair on the Compare page, with your links: {texts}"
    return f"the pair on the Compare page: {texts}"


def show() -> None:
    current = state.settings().model
    name = _choose_model(current)
    case = state.case_for(name)
    model = state.model_for(case)
    facts = model.about.rows(len(model.measures), model.scale)
    st.html(PARTS.table(["Name", model.name], facts, "card"))

    st.subheader("What it relies on", anchor=False)
    if not first_run.has_all_for(model, asks=name != current):
        return
    pair = state.comparison(case).pair
    feature_shapes = shapes(model, model.features([pair])[0])
    if all(shape.is_a_cost for shape in feature_shapes):
        _costs(feature_shapes, case)
    else:
        _curves(model, feature_shapes, case)


def _choose_model(current: str) -> str:
    names = [*state.model_names(), "entailment"]
    titles = {name: state.model(name).card["title"] for name in names}
    return st.selectbox(
        "Model", names, names.index(current), format_func=lambda name: titles[name], width=320
    )


def _costs(feature_shapes: list[Shape], case: ScoreInputs) -> None:
    paragraph(
        "Each feature is a cost in points, which is taken from the top of the scale as it stands. "
        f"The values are those of {in_words(case)}"
    )
    rows = [
        [shape.measure.title, f"{shape.current:.2f}"]
        for shape in sorted(feature_shapes, key=lambda shape: -shape.current)
    ]
    st.html(PARTS.table(["Feature", "This pair"], rows, "figures costs"))


def _curves(model: Model, feature_shapes: list[Shape], case: ScoreInputs) -> None:
    paragraph(
        f"How the {'score' if model.scale else 'winning lead'} would move if one feature alone "
        f"changed. The diamond is {in_words(case)}"
    )
    shows_all = st.toggle(f"Draw all {len(feature_shapes)} features")
    shown = feature_shapes if shows_all else feature_shapes[:_CURVES_SHOWN]
    lowest = min(shape.effects.min() for shape in feature_shapes)
    highest = max(shape.effects.max() for shape in feature_shapes)
    for neighbours in batch.chunks(shown, _CURVES_PER_ROW):
        for column, shape in zip(st.columns(_CURVES_PER_ROW), neighbours, strict=False):
            column.html(PARTS.paragraph(shape.measure.title, "heading curve"))
            figure = charts.curve(shape.values, shape.effects, shape.current, (lowest, highest))
            column.plotly_chart(figure, key=shape.measure.name, config={"staticPlot": True})
    with st.expander("The curves as a table"):
        head = ["Feature", "This pair", "At its lowest", "At its highest"]
        rows = [_curve_as_row(shape) for shape in feature_shapes]
        st.html(PARTS.table(head, rows, "figures curves"))


def _curve_as_row(shape: Shape) -> list[str]:
    at_lowest = f"{signed(shape.effects[0])} at {shape.values[0]:.2f}"
    at_highest = f"{signed(shape.effects[-1])} at {shape.values[-1]:.2f}"
    return [shape.measure.title, f"{shape.current:.2f}", at_lowest, at_highest]
