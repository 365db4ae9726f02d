"""Error analysis: from a table of outputs to what is going wrong.

A `Table` and its `Roles` go in. `scoring.py` makes a `Record` of each row, and an `Audit` works out
metrics, weak slices and findings from those. `gates.py` passes or fails it, `summary.py` turns it
into tables of text, and `store.py` saves it. Read `audit/base.py` first, and then `systems.py`.
"""
