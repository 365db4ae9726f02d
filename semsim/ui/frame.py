"""The frame around every page."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from semsim.errors import SemsimError
from semsim.ui import address, fast_mode, first_run, state, storage, storage_migration
from semsim.ui.alignments import page as alignments_page
from semsim.ui.analyse import page as analyse_page
from semsim.ui.compare import page as compare_page
from semsim.ui.documents import page as documents_page
from semsim.ui.learn import page as learn_page
from semsim.ui.markup import STATIC, notice
from semsim.ui.models import own_model, train
from semsim.ui.models import page as models_page


def show() -> None:
    st.html(STATIC / "page.css")
    page = _navigation()
    address.follow(page.url_path)
    fast_mode.show(on_change=first_run.follow_the_switch)
    if not first_run.is_ready():
        address.remember(page.url_path)
        return
    keeper = st.container(key="storage")
    storage.show_fault()
    warnings = st.container()
    try:
        _run(page)
    except SemsimError as error:
        notice(str(error), "error")
    with keeper:  # last, since the page may have made something to keep
        storage.synchronise()
    address.remember(page.url_path)
    with warnings:
        address.show_warnings()


def _navigation() -> StreamlitPage:
    """Show the menu of pages, and return the one that the visitor is on."""
    compare = st.Page(compare_page.show, title="Compare", default=True)
    documents = st.Page(documents_page.show, title="Documents", url_path="documents")
    analyse = st.Page(analyse_page.show, title="Analyse", url_path="analyse")
    alignments = st.Page(alignments_page.show, title="Alignments", url_path="alignments")
    learn = st.Page(learn_page.show, title="Learn", url_path="learn")
    models = st.Page(models_page.show, title="Models", url_path="models")
    # Buttons on other pages switch to these two.
    st.session_state["home page"] = compare
    st.session_state["documents page"] = documents
    return st.navigation([compare, documents, analyse, alignments, learn, models], position="top")


def _run(page: StreamlitPage) -> None:
    for name in storage_migration.migrate():
        notice(
            f"The {name} that this browser has stored cannot be read. They are left as they are."
        )
    own_model.restore()
    train.collect()
    state.follow_texts()
    is_compare_page = not page.url_path
    if is_compare_page:
        if not address.holds_the_texts():
            notice("These texts are too long for a link, so refreshing the page would lose them.")
        # At once, since long texts take a while. Other pages change their URL as they run.
        address.remember(page.url_path)
    page.run()
