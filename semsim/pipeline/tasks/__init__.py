"""Step 4. Two parsed texts go in; the passages to compare, and then the verdict, come out.

A task is the question that is asked of the pair. `similarity.py` asks whether the texts mean the
same; read it first. `support` and `answer` ask whether one text backs the other. They share
`claims.py`, which checks one claim, and `verdict.py`, which decides what passes.
"""
