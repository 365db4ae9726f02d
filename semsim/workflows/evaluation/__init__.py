"""Error analysis: from a table of outputs to what is going wrong.

A `Table` and its `Roles` go in. `scoring.py` makes a `Record` of each row, and an `Audit` works out
metrics, weak slices and findings from those. `conclusion.py` says which system is better,
`gates.py` passes or fails each, `summary.py` makes tables of text, and `store.py` saves it all.
Read `audit/base.py` first, and then `systems.py`.
"""
