"""SICK with vectors built from Brown and Reuters: python -m benchmarks.own_resources"""

import re

from benchmarks.figures import pearson, publish, with_interval
from corpora import cache, datasets
from corpora.nltk_data import nltk_corpora
from semsim import api
from semsim.workflows.building import corpus
from semsim.workflows.building.vectors import DESIGNS, build_vectors, parse_in_batches


def main() -> None:
    corpora, brown = nltk_corpora(), cache.FOLDER / "brown"
    brown.mkdir(parents=True, exist_ok=True)
    for part in (corpora / "brown").glob("c[a-r][0-9][0-9]"):
        untagged = re.sub(r"/[^/\s]+(?=\s)", "", part.read_text("latin-1"))
        (brown / part.name).write_text(untagged, "utf-8")
    texts = [brown, corpora / "reuters/training", corpora / "reuters/test"]
    kinds = {"lemma-vectors": "window", "form-vectors": "dependency"}
    built = {role: cache.FOLDER / f"{kind}.vectors" for role, kind in kinds.items()}
    if not all(path.exists() for path in built.values()):
        batches = list(parse_in_batches(corpus.passages(texts)))  # parsed once for both models
        print(f"{sum(len(text.tokens) for batch in batches for text in batch):,} words")
        for role, kind in kinds.items():
            build_vectors(batches, DESIGNS[kind]).save(built[role])

    train, test = datasets.sick_training(), datasets.sick("test")
    rows = [(a, b, gold) for (a, b), gold in zip(train.pairs, train.gold, strict=True)]
    model = api.train(rows, "semantiklue", resources=built)
    pairs = model.read(test.pairs)
    figure = with_interval(pearson, model.predict(pairs, model.features(pairs)), test)
    publish(
        "replication.md", "own-resources", ["vectors", "SICK r"], [["Brown and Reuters", figure]]
    )


if __name__ == "__main__":
    main()
