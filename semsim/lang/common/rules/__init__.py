"""Finds differences within and across languages, from links and each language's lists."""
