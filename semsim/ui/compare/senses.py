"""The sense picker: turns a single word in a text box into one of its WordNet senses."""

import streamlit as st

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.senses import senses_of

# A text of this many characters is no single word, so it is not looked up.
_TOO_LONG_FOR_A_WORD = 60


def show(side: str) -> None:
    text = st.session_state[side].strip()
    if len(text) >= _TOO_LONG_FOR_A_WORD:
        return
    # The box may hold a sense already, as bank#n#2 or as a sense key with a percent sign.
    word = text.partition("#")[0].partition("%")[0]
    senses = senses_of(word)
    if not senses:
        return
    key = f"sense_{side}"
    st.session_state[key] = text if text in senses else None
    st.selectbox(
        f"WordNet sense for {side.upper()}",
        senses,
        format_func=lambda name: f"{name}: {wordnet().definition(senses[name])}",
        key=key,
        on_change=lambda: st.session_state.update({side: st.session_state[key] or text}),
        placeholder="Optional: pick one sense of this word",
    )
