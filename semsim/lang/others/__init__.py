"""The languages that are a row of data, not a folder: all the others that spaCy can tokenise.

Read `table.py` first, which makes a language of each entry of `languages.toml`. Those with a row in
`parsers.tsv` have a dependency parser, and the words of the rest have no parse.
"""
