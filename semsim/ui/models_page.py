"""The Models page: each shipped model's card."""

import streamlit as st

from semsim import models
from semsim.figures.html import table
from semsim.figures.svg import escape
from semsim.models.cards import card_rows


def show() -> None:
    st.html('<h1 class="title">Models <span>What each one is, and how well it does</span></h1>')
    for name in models.SHIPPED:
        model = models.load(name)
        st.subheader(model.card["title"], anchor=False)
        st.html(table(["Name", name], [[key, escape(value)] for key, value in card_rows(model)]))
