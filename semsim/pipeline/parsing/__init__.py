"""Reads a text as it is written: as blocks, each with its context, and without their form."""

from semsim.pipeline.parsing.assembly import parse

__all__ = ["parse"]
