"""One pair of texts, from two strings to a score, in six steps.

1. `parsing` turns each typed text into blocks, sentences and words.
2. `alignment` pairs the sentences, and links their words by maximum-weight matching.
3. `differences` finds what changed between the linked words, and how much it matters.
4. `tasks` asks one question of the pair (the same? backed? right?), and gives the verdict.
5. `measures` describes the pair in numbers.
6. `scoring` turns those into a score whose parts add up.

Read `aligned_pair.py` first: it runs steps 2 to 4 for one pair. `intake.py` makes such pairs.
"""
