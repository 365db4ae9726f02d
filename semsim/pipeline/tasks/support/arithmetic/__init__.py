"""Exact arithmetic for `support`, since no network does it reliably.

A reply's numbers go in, with those of its evidence and its question. For each number that follows
from the others, a working comes out, such as "6 users × $8 = $48". The network reads the workings
after the evidence, and judges whether they answer the question. Read `workings.py` first.
"""
