"""Measures semsim: data from `corpora` goes in, and the tables in docs/ come out.

Run a benchmark as `python -m benchmarks.NAME`. Its docstring names the page that it writes. Read
`figures.py` first, which has the metrics and puts a table into its page.
"""
