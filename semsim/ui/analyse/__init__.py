"""The Analyse page: a file of model outputs goes in, and what is going wrong comes out.

Read `page.py` first. `intake.py` and `beginning.py` start an analysis, `session.py` knows which one
is open, and `view.py` which of its rows. Each other module draws one section of the results.
"""
