"""Reads what is exact in a reply and its reference: where a turn ends, an option, a set-off result.

Everything else about an answer is left to the network. Start with `final_answer.py`.
"""
