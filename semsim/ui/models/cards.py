"""One model's card, and its shape curves through the current pair."""

import streamlit as st

from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.shapes import Shape, shapes
from semsim.render import charts
from semsim.render.typography import shorten, signed
from semsim.ui import first_run, state
from semsim.ui.markup import PARTS, paragraph
from semsim.ui.pair import ScoreInputs

_CURVES, _PER_ROW = 8, 4


def in_words(case: ScoreInputs) -> str:
    """Which pair a figure is for."""
    texts = f"“{shorten(case.a, 80)}” and “{shorten(case.b, 80)}”"
    if case[:2] != state.settings().case[:2]:
        return f"an example, since this model cannot read the Compare page's language: {texts}"
    return f"the pair on the Compare page{', with your links' * bool(case.wishes)}: {texts}"


def show() -> None:
    names, settings = [*state.model_names(), "entailment"], state.settings()
    titles = {name: state.model(name).card["title"] for name in names}
    name = st.selectbox("Model", names, names.index(settings.model), titles.__getitem__, width=320)
    case = state.case_for(name)
    model = state.model(name, case.language)
    st.html(
        PARTS.table(
            ["Name", model.name], model.about.rows(len(model.measures), model.scale), "card"
        )
    )

    st.subheader("What it relies on", anchor=False)
    if not first_run.has_all_for(model, asks=name != settings.model):
        return
    pair = state.comparison(case).pair
    found = shapes(model, model.features([pair])[0])
    if all(shape.is_a_cost for shape in found):
        _costs(found, case)
    else:
        _curves(model, found, case)


def _costs(found: list[Shape], case: ScoreInputs) -> None:
    paragraph(
        "Each feature is a cost in points, which is taken from the top of the scale as it stands. "
        f"The values are those of {in_words(case)}"
    )
    rows = [
        [shape.measure.title, f"{shape.current:.2f}"]
        for shape in sorted(found, key=lambda shape: -shape.current)
    ]
    st.html(PARTS.table(["Feature", "This pair"], rows, "figures costs"))


def _curves(model: Model, found: list[Shape], case: ScoreInputs) -> None:
    paragraph(
        f"How the {'score' if model.scale else 'winning lead'} would move if one feature alone "
        f"changed. The diamond is {in_words(case)}"
    )
    shown = found if st.toggle(f"Draw all {len(found)} features") else found[:_CURVES]
    span = min(s.effects.min() for s in found), max(s.effects.max() for s in found)
    for start in range(0, len(shown), _PER_ROW):
        for column, shape in zip(st.columns(_PER_ROW), shown[start:], strict=False):
            column.html(PARTS.paragraph(shape.measure.title, "heading curve"))
            figure = charts.curve(shape.values, shape.effects, shape.current, span)
            column.plotly_chart(figure, key=shape.measure.name, config={"staticPlot": True})
    with st.expander("The curves as a table"):
        head = ["Feature", "This pair", "At its lowest", "At its highest"]
        st.html(PARTS.table(head, list(map(_row, found)), "figures curves"))


def _row(shape: Shape) -> list[str]:
    ends = (f"{signed(shape.effects[k])} at {shape.values[k]:.2f}" for k in (0, -1))
    return [shape.measure.title, f"{shape.current:.2f}", *ends]
