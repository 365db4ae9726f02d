"""Reads the quantities of a text in any language, guided by that language's `Numerals`."""
