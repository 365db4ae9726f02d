"""Finds what differs: evidence on each word, then spans, kinds, severities, costs and wording."""
