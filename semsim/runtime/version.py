"""The version of semsim."""

__version__ = "0.3.0"
