"""Step 6. An aligned pair goes in; a score, and the contributions that add up to it, come out.

`models` holds what is trained and stored. `comparison` is one model's judgement of one pair, as the
command and the pages show it. Read `models/model.py` first, and then `comparison/comparison.py`.
"""
