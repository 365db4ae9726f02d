"""A user's own vectors and concept spaces, in place of the built-in substitutes."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from semsim.core.lexicon import Lexicon
from semsim.core.pipeline import Pipeline
from semsim.errors import InputError, ModelError
from semsim.lang.en.esa import ConceptSpace
from semsim.pipeline.scoring.models import vector_files
from semsim.runtime.caching import load_once
from semsim.runtime.files import sha256

ROLES = ("lemma-vectors", "form-vectors", "esa-wikipedia", "esa-wiktionary")
"""The resources that a user's file can stand in for."""

References = Mapping[str, Mapping[str, str]]
"""For each role, a file's `path` and `sha256`. The files are too large to go into the model."""


def refer_to(paths: Mapping[str, str | os.PathLike[str]]) -> References:
    """Return the references to the files that are given by their roles."""
    references = {}
    for role, name in paths.items():
        path = Path(name).expanduser().absolute()
        if role not in ROLES:
            raise InputError(f'There is no resource role "{role}". Use: {", ".join(ROLES)}')
        if not path.is_file():
            raise InputError(f"There is no file {name}. Check the path.")
        references[role] = {"path": str(path), "sha256": sha256(path)}
    return references


def relocate(references: References, model_file: Path) -> References:
    """Return the references with the paths at which their files are now.

    Each must be unchanged, and beside the model or where it was at training.
    """
    relocated = {}
    for role, reference in references.items():
        old = Path(reference["path"].replace("\\", "/"))
        present = [path for path in (model_file.parent / old.name, old) if path.is_file()]
        path = next((path for path in present if sha256(path) == reference["sha256"]), None)
        if path is None:
            raise ModelError(
                f"{model_file} was trained with {old} as its {role}, and that file "
                f"{'has changed' if present else 'is missing'}. "
                "Put the original there or beside the model, or train again."
            )
        relocated[role] = {**reference, "path": str(path)}
    return relocated


def build_lexicon(pipeline: Pipeline, references: References, bridges: Sequence[str]) -> Lexicon:
    """Return the pipeline's lexicon, with the user's files in place of the built-in ones."""
    built_in = pipeline.lexicon
    vectors = dict(built_in.vectors)
    concepts = dict(built_in.concepts)
    for role, reference in references.items():
        path = Path(reference["path"])
        if role.startswith("esa"):
            concepts[role] = load_once(partial(ConceptSpace.load, path))
            concepts[role]()  # a damaged file is refused before the work begins
        else:
            unit = vector_files.LEMMAS if role == "lemma-vectors" else vector_files.FORMS
            vectors[role] = vector_files.load_vectors(path, unit)
    return Lexicon(vectors, built_in.taxonomies, concepts, tuple(bridges))
