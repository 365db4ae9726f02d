"""The Streamlit app: texts and files come in from a browser, and pages of results go out.

Read `frame.py` first. It lists the five pages, each of which has a folder here, and does what they
all need. `state.py` holds one visitor's session, and `address.py` keeps the URL in step with it.
`storage.py` keeps their work in their browser. Nothing else in the package imports Streamlit.
"""
