"""The measures of the UKP system (Bär et al. 2012), a family in each file.

They take a parsed pair and give the paper's similarities of strings, meaning, structure and style.
Section numbers are the paper's. Read `strings.py` first, and then `word_similarity.py`.
"""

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
