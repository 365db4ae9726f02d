"""Numbers that describe a pair of texts. Importing a family's module registers its measures."""

from semsim.measures import (  # noqa: F401, I001 (in the order of the papers)
    simple,
    document,
    vector_alignment,
    wordnet_alignment,
    dependency,
    experimental,
    strings,
    character_ngrams,
    word_ngrams,
    word_similarity,
    concepts,
    thesaurus,
    expansion,
    structure,
    style,
    meaning,
    coverage,
    changes,
)
from semsim.measures.registry import FAMILIES, MEASURES, Measure, select
from semsim.measures.statistics import feature_matrix, fit_statistics

__all__ = ["FAMILIES", "MEASURES", "Measure", "feature_matrix", "fit_statistics", "select"]
