"""Finds the answer that a reply ends up giving, and judges it where that takes no network."""
