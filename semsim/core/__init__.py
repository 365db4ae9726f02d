"""Texts, pairs, links and differences, and the protocols of a pipeline. No language, no network."""
