"""The measures of SemantiKLUE (Proisl et al. 2014), a family in each file.

They take a parsed pair and give the paper's features, most of them from word alignments. Section
numbers are the paper's. Read `simple.py` first, and then `link_means.py`.
"""

from semsim.pipeline.measures.semantiklue import (  # noqa: F401, I001 (in the order of the paper)
    simple,
    document,
    vector_alignment,
    wordnet_alignment,
    dependency,
    experimental,
)
