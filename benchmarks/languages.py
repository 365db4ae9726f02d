"""The multilingual model, into docs/languages.md: python -m benchmarks.languages [TABLE ...]"""

import argparse
import time
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import cache, language_sets, links, peers
from benchmarks.figures import pearson, publish, short
from benchmarks.language_sets import ORIGINAL
from semsim import models
from semsim.core.pair import Pair
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.lang import registry
from semsim.lang.registry import LANGUAGES
from semsim.models import Model, training
from semsim.models.languages import MULTILINGUAL
from semsim.models.recipes import find_recipe
from semsim.structure.intake import RawPair, read_pairs

PAGE = "languages.md"
OTHERS = [code for code in LANGUAGES if code != ORIGINAL]
EDITS = {
    "critical_numbers_replaced": ("number",),
    "critical_negation": ("negation",),
    "critical_ne_replaced": ("entity",),
    "critical_antonym": ("replacement", "negation"),
    "critical_addition": ("addition",),
    "critical_noun_removed": ("omission",),
    "major_pp_removed": ("omission",),
}
"""DEMETR's edits, and the kinds that name each rightly."""


def read(language: str, pairs: Sequence[RawPair], pipeline: Pipeline | None = None) -> list[Pair]:
    """Through the shipped model's pipeline, unless another is given."""
    pipeline = (pipeline or models.load(MULTILINGUAL).pipeline).with_languages(
        *registry.chosen(language)
    )
    return read_pairs(pairs, pipeline, pipeline.lexicon, {}, parse=cache.parse)


def _scores(model: Model, pairs: Sequence[RawPair]) -> np.ndarray:
    parsed = model.read(pairs, cache.parse)
    return model.predict(parsed, model.features(parsed))


def scores() -> None:
    rows = []
    for title, second in (("Both texts", None), ("A, with B in English", ORIGINAL)):
        found = []
        for code in OTHERS:
            data = language_sets.stsb_across("test", code, second or code)
            model = models.load(MULTILINGUAL, f"{code},{second or code}")
            found.append(pearson(_scores(model, data.pairs), data))
        rows.append([title, *map(short, found), f"**{short(float(np.mean(found)))}**"])
    publish(PAGE, "scores", ["", *(LANGUAGES[code].title for code in OTHERS), "mean"], rows)


def word_links() -> None:
    codes, found = language_sets.codes_in("xl-wa", "*-dev.tsv"), []
    for code in codes:
        model = models.load(MULTILINGUAL, f"{ORIGINAL},{code}")
        found.append(links.semsim_f1(model, language_sets.xl_wa(code)))
    cells = [*(f"{value:.1f}" for value in found), f"**{np.mean(found):.1f}**"]
    publish(PAGE, "links", [*(LANGUAGES[code].title for code in codes), "mean"], [cells])


def edited_words(before: Text, after: Text) -> tuple[set[int], set[int]]:
    """The positions of the words that an edit took out, and of those that it put in."""
    old, new = ([word.lower for word in text.words] for text in (before, after))
    steps = [s for s in SequenceMatcher(None, old, new, False).get_opcodes() if s[0] != "equal"]
    return (
        {k for _, first, end, _, _ in steps for k in range(first, end)},
        {k for _, _, _, first, end in steps for k in range(first, end)},
    )


def against_sources(
    part: str, edits: Sequence[str], pipeline: Pipeline | None = None
) -> list[tuple[Pair, dict[str, Pair]]]:
    """Each source with its correct translation, and with that translation's edits by name."""
    found = []
    for code in OTHERS:
        rows = language_sets.demetr(part, LANGUAGES[code].title)
        names = [[name for name in edits if name in row[2]] for row in rows]
        raw = [
            (source, text)
            for (source, translation, edited), own in zip(rows, names, strict=True)
            for text in (translation, *(edited[name] for name in own))
        ]
        pairs = iter(read(f"{code},{ORIGINAL}", raw, pipeline) if raw else ())
        found += [(next(pairs), {name: next(pairs) for name in own}) for own in names]
    return found


def where_edited(correct: Pair, edited: Pair) -> tuple[set[int], set[int]]:
    """The source's words whose translation was taken out, and the words that were put in."""
    taken, put = edited_words(correct.b, edited.b)
    return {k.a for k in correct.alignment("learned").links if k.b in taken}, put


def _share(found: Sequence[bool]) -> str:
    return f"{np.mean(found):.0%} of {len(found)}"


def differences(part: str = "dev") -> None:
    data = against_sources(part, list(EDITS))
    alarms = _share([bool(correct.serious_changes) for correct, _ in data])
    rows = [["Nothing: a correct translation", f"**{alarms}**", "", ""]]
    for name, kinds in EDITS.items():
        cases = [(correct, edits[name]) for correct, edits in data if name in edits]
        new = []
        for correct, edited in cases:
            known = {(change.kind, change.a) for change in correct.serious_changes if change.a}
            in_a, in_b = where_edited(correct, edited)
            new.append(
                {
                    change.kind
                    for change in edited.serious_changes
                    if (change.kind, change.a) not in known
                    and (in_a & set(change.a) or in_b & set(change.b) or change.kind == "negation")
                }
            )
        rows.append(
            [
                name.partition("_")[2]
                .replace("_", " ")
                .replace("ne ", "name ")
                .replace("pp", "phrase")
                .capitalize(),
                _share([bool(edited.serious_changes) for _, edited in cases]),
                f"{np.mean(list(map(bool, new))):.0%}",
                f"**{np.mean([not own.isdisjoint(kinds) for own in new]):.0%}**",
            ]
        )
    head = [
        "perturbation",
        "any serious difference",
        "a new one at the edit",
        "a new one of the right kind",
    ]
    publish(PAGE, "differences", head, rows)


def rewordings() -> None:
    """Every fourth row, which is enough for two figures."""
    rows = []
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        data, model = language_sets.paws(code), models.load(MULTILINGUAL, code)
        pairs, same = model.read(data.pairs[::4], cache.parse), data.gold[::4]
        flagged = np.array([bool(pair.serious_changes) for pair in pairs])
        auc = roc_auc_score(same, model.predict(pairs, model.features(pairs)))
        shares = [_share(flagged[own].tolist()) for own in (same, ~same)]
        rows.append([LANGUAGES[code].title, *shares, short(auc)])
    publish(PAGE, "paws", ["", "paraphrases flagged", "non-paraphrases flagged", "AUC"], rows)


def semantiklue() -> None:
    code = OTHERS[0]
    train, test = (language_sets.stsb(part, code) for part in ("train", "test"))
    model = training.train(find_recipe("semantiklue", None, code), train.pairs, train.gold)
    cells = [LANGUAGES[code].title, str(len(model.measures))]
    found = pearson(_scores(model, test.pairs), test)
    publish(
        PAGE, "semantiklue", ["STS-B in", "features", "Pearson's r, test"], [[*cells, short(found)]]
    )


def speed() -> None:
    """Processor time with one thread, after loading. The peer needs the `benchmarks` extra."""
    import torch

    torch.set_num_threads(1)
    code = language_sets.codes_in("xl-wa", "*-dev.tsv")[0]
    rows = language_sets.xl_wa(code)
    model, tokens = models.load(MULTILINGUAL, f"{ORIGINAL},{code}"), [row[:2] for row in rows]
    systems = {
        "semsim": lambda pairs: [[k[:2] for k in own] for own in model.align(model.read(pairs))],
        "SimAlign, multilingual BERT, argmax": peers.load_simalign("bert-base-multilingual-cased"),
    }
    table = []
    for name, align in systems.items():
        align([(["Ready"], ["Ready"])])
        began = time.process_time()
        found = align(tokens)
        rate = len(tokens) / (time.process_time() - began)
        table.append([name, f"{rate:.0f}", f"{links.f1(found, rows):.1f}"])
    publish(
        PAGE, "speed", [f"English with {LANGUAGES[code].title}", "pairs per second", "F1"], table
    )


TABLES: dict[str, Callable[[], None]] = {
    "scores": scores,
    "links": word_links,
    "differences": differences,
    "paws": rewordings,
    "semantiklue": semantiklue,
    "speed": speed,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    for table in parser.parse_args().tables or TABLES:
        TABLES[table]()
