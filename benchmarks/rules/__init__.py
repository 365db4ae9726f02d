"""What each group of rules is worth: python -m benchmarks.rules [MODEL ...] [--fast]

Each group is switched off in turn, and the model is judged again. `worth.py` does that.
`similarity.py` and `one_way.py` list the groups, and how to switch each off.
"""
