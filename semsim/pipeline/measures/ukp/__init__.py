"""UKP's measures, a family in each file."""

from semsim.pipeline.measures.ukp import (  # noqa: F401, I001 (in the order of the paper)
    strings,
    character_ngrams,
    word_ngrams,
    word_similarity,
    concepts,
    thesaurus,
    expansion,
    structure,
    style,
)
