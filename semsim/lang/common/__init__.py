"""What the languages have in common: the spaCy wrapper, the negation finder, the quantity reader.

A language's parser and its lists of words go in, and a whole `Language` comes out. Read
`language.py` first: a new language subclasses its `UniversalLanguage`.
"""
