"""SemantiKLUE's measures, a family in each file."""

from semsim.pipeline.measures.semantiklue import (  # noqa: F401, I001 (in the order of the paper)
    simple,
    document,
    vector_alignment,
    wordnet_alignment,
    dependency,
    experimental,
)
