"""Fetches NLTK's corpora."""

from pathlib import Path

from semsim import resources


def nltk_corpora() -> Path:
    """Return NLTK's corpus folder, fetched if need be and registered with NLTK."""
    import nltk

    folder = resources.require(resources.CATALOGUE["nltk-data"])
    if str(folder) not in nltk.data.path:
        nltk.data.path.append(str(folder))
    return folder / "corpora"
