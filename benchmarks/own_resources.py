"""SICK with vectors built from Brown and Reuters: python -m benchmarks.own_resources"""

import re
from pathlib import Path

from benchmarks.figures import pearson, publish, with_interval
from corpora import cache, datasets
from corpora.nltk_data import nltk_corpora
from semsim import api
from semsim.workflows.building import corpus
from semsim.workflows.building.vectors import DESIGNS, build_vectors, parse_in_batches

# For each role that vectors have in the recipe, the design that is built for it.
_DESIGN_NAMES = {"lemma-vectors": "window", "form-vectors": "dependency"}
# The tag that follows each word in the Brown corpus, as in dog/nn.
_TAG = re.compile(r"/[^/\s]+(?=\s)")


def _text_folders() -> list[Path]:
    """Return the folders of both corpora, after writing Brown out without its tags."""
    corpora = nltk_corpora()
    brown = cache.FOLDER / "brown"
    brown.mkdir(parents=True, exist_ok=True)
    for part in (corpora / "brown").glob("c[a-r][0-9][0-9]"):
        (brown / part.name).write_text(_TAG.sub("", part.read_text("latin-1")), "utf-8")
    return [brown, corpora / "reuters/training", corpora / "reuters/test"]


def _vector_files(folders: list[Path]) -> dict[str, Path]:
    """Return the file of vectors for each role. They are built unless the cache has them."""
    files = {role: cache.FOLDER / f"{design}.vectors" for role, design in _DESIGN_NAMES.items()}
    if not all(path.exists() for path in files.values()):
        batches = list(parse_in_batches(corpus.passages(folders)))  # parsed once for both models
        print(f"{sum(len(text.tokens) for batch in batches for text in batch):,} words")
        for role, design in _DESIGN_NAMES.items():
            build_vectors(batches, DESIGNS[design]).save(files[role])
    return files


def main() -> None:
    vectors = _vector_files(_text_folders())
    train = datasets.sick_training()
    test = datasets.sick("test")
    rows = [(a, b, gold) for (a, b), gold in zip(train.pairs, train.gold, strict=True)]
    model = api.train(rows, "semantiklue", resources=vectors)
    pairs = model.read(test.pairs)
    figure = with_interval(pearson, model.predict(pairs, model.features(pairs)), test)
    table = [["Brown and Reuters", figure]]
    publish("own-resources", ["vectors", "SICK r"], table)


if __name__ == "__main__":
    main()
