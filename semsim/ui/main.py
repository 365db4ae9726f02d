"""What every entry script calls."""

from pathlib import Path

import streamlit as st


def main() -> None:
    logo = str(Path(__file__).with_name("static") / "logo.svg")
    st.set_page_config(page_title="semsim", page_icon=logo, layout="wide")
    st.logo(logo)
    with st.spinner("Loading semsim…", show_time=True):  # on a busy machine the imports take long
        from semsim.ui import frame

    frame.show()
