"""The Alignments page: word links seen, scored against people's, and corrected.

Read `page.py` first. `intake.py` takes the files, and `session.py` knows which alignments are open.
`scores.py` and `errors.py` are the first view, and `editor.py` is the second. Both show a sentence
pair through `pictures.py`.
"""
