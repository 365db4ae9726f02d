"""One model's card, and its shape curves through the current pair."""

import streamlit as st

from semsim.models.shapes import Shape, shapes
from semsim.render import charts
from semsim.render.html import table
from semsim.render.svg import escape
from semsim.render.typography import shorten, signed
from semsim.ui import state

_CURVES, _PER_ROW = 8, 4


def current_pair() -> str:
    settings = state.settings()
    return f"“{escape(shorten(settings.a, 80))}” and “{escape(shorten(settings.b, 80))}”"


def show() -> None:
    names, settings = [*state.model_names(), "entailment"], state.settings()
    name = st.selectbox(
        "Model",
        names,
        names.index(settings.model),
        lambda name: state.model(name).card["title"],
        width=320,
    )
    model = state.model(name)
    st.html(
        table(
            ["Name", escape(model.name)],
            [
                [key, escape(value)]
                for key, value in model.about.rows(len(model.measures), model.scale)
            ],
        )
    )

    st.subheader("What it relies on", anchor=False)
    st.html(
        f"<p>How the {'score' if model.scale else 'winning lead'} would move "
        "if one feature alone changed. "
        f"The diamond is the pair on the Compare page: {current_pair()}</p>"
    )
    pair = state.compare(settings.a, settings.b, model).pair
    found = shapes(model, model.features([pair])[0])
    shown = found if st.toggle(f"Draw all {len(found)} features") else found[:_CURVES]
    span = min(s.effects.min() for s in found), max(s.effects.max() for s in found)
    for start in range(0, len(shown), _PER_ROW):
        for column, shape in zip(
            st.columns(_PER_ROW), shown[start : start + _PER_ROW], strict=False
        ):
            column.html(f'<p class="heading curve">{escape(shape.measure.title)}</p>')
            figure = charts.curve(shape.values, shape.effects, shape.current, span)
            column.plotly_chart(figure, key=shape.measure.name, config={"staticPlot": True})
    with st.expander("The curves as a table"):
        head = ["Feature", "This pair", "At its lowest", "At its highest"]
        st.html(table(head, list(map(_row, found)), "figures"))


def _row(shape: Shape) -> list[str]:
    ends = (f"{signed(shape.effects[k])} at {shape.values[k]:.2f}" for k in (0, -1))
    return [escape(shape.measure.title), f"{shape.current:.2f}", *ends]
