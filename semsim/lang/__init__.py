"""A folder for each language, which holds all that is particular to it."""
