"""The Models page: each shipped model's card."""

import streamlit as st

from semsim import models
from semsim.figures.svg import escape
from semsim.ui.markup import table


def show() -> None:
    st.html('<h1 class="title">Models <span>What each one is, and how well it does</span></h1>')
    for name in models.SHIPPED:
        card = dict(models.load(name).card)
        st.subheader(card.pop("title"), anchor=False)
        rows = [[key.replace("_", " ").capitalize(), escape(str(v))] for key, v in card.items()]
        st.html(table(["Name", escape(name)], rows))
