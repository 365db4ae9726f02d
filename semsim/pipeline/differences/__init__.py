"""Finds what differs between two texts, how serious it is and what it costs.

A passage with its word links goes in, and its `Findings` come out. Read `finders.py` first. A
finder gives each word a probability of being changed (`network_evidence.py` or
`lexical_evidence.py`), gathers the suspected words into changes (`spans.py`), names their kinds
(`kinds.py`) and grades them (`severity.py`, `costs.py`). Beside it, `checks.py` runs the exact
checks on the whole texts. `wording.py` puts each change into a sentence.

A constant that names no source was chosen by reading outputs on development data.
"""
