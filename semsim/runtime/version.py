"""The version of semsim."""

__version__ = "0.2.0"
