"""Real replies and summaries, cut into claims and evidence as the product cuts them."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache as once

from benchmarks import cache, natural_sets, source_sets
from benchmarks.natural_sets import Case
from semsim.core.lexicon import Lexicon
from semsim.core.pair import Pair
from semsim.core.passage import Passage
from semsim.core.pipeline import Task
from semsim.models.pipelines import LEXICAL_PIPELINE
from semsim.networks.reader_input import ANSWER, SUPPORT, contexts_of
from semsim.structure.intake import read_pairs
from semsim.tasks.answer import Answer
from semsim.tasks.support import Support
from training.claims.example import BACKED, UNBACKED, claim, marked
from training.reader.edits import edits_of
from training.reader.example import UNKNOWN, Example, Side, differing

_RIGHT_PER_WRONG = {"qa": 2.0, "summary": 3.5, "data2txt": 1.3}
_ACCEPTED_PER_REJECTED = 1.3

Claim = tuple[Pair, Passage]


def _claims(case: Case, task: Task) -> list[Claim]:
    pipeline, raw = replace(LEXICAL_PIPELINE, task=task), [(case.references[0], case.text)]
    (pair,) = read_pairs(raw, pipeline, Lexicon(), {}, parse=cache.parse, questions=[case.question])
    read = pair.mirror if pair.is_mirrored else pair
    return [(read, passage) for passage in read.passages if passage.a and passage.b]


def _example(own: Claim, claimed: Side, verdict: str, task: int = SUPPORT) -> Example:
    pair, passage = own
    source = Side.of_words(pair.a, passage.a)
    source.changed = [0 if form in claimed.forms else UNKNOWN for form in source.forms]
    context = pair.b.part(passage.context) if passage.context else None
    made = claim(source, claimed, verdict, 0.9)
    return replace(made, task=task, contexts=contexts_of(task, pair.question, context))


def _parsed(cases: Iterable[Case]) -> list[Case]:
    """Parses all their texts in one batch."""
    listed = list(cases)
    cache.parse([text for case in listed for text in (case.references[0], case.text)])
    return listed


@once
def _ragtruth(task: str) -> tuple[list[Example], list[Claim]]:
    """The unsupported claims as examples, and the supported ones."""
    wrong, right = [], []
    for case in _parsed(natural_sets.ragtruth("train", task)):
        for pair, passage in _claims(case, Support()):
            claimed = Side.of_words(pair.b, passage.b)
            inside = [k for span in case.spans for k in claimed.within(*span)]
            if any(claimed.is_content[k] for k in inside):
                claimed.mark(inside)
                wrong.append(_example((pair, passage), claimed, UNBACKED))
            elif not inside:
                right.append((pair, passage))
    return wrong, right


def ragtruth(rng: random.Random) -> Iterator[Example]:
    for task, ratio in _RIGHT_PER_WRONG.items():
        wrong, right = _ragtruth(task)
        for _ in range(2):  # the rare wrong claims are read again, beside other right ones
            yield from wrong
            for pair, passage in rng.sample(right, int(ratio * len(wrong))):
                yield _example((pair, passage), Side.of_words(pair.b, passage.b), BACKED)


def edited_summaries(rng: random.Random) -> Iterator[Example]:
    """A supported sentence of a real summary, and the same with one edit."""
    for pair, passage in rng.sample(_ragtruth("summary")[1], 700):
        text = pair.b.part(passage.b)
        for edit in (own for own in edits_of(text, rng, 2) if own.logic == "contradiction"):
            claimed = Side.of(edit.applied_to(text), 0)
            claimed.mark(differing(Side.of(text.string), claimed)[1], edit.kind)
            yield _example((pair, passage), claimed, edit.logic)
            if rng.random() < 0.6:
                yield _example((pair, passage), Side.of(text.string, 0), BACKED)
            break


def defacto(rng: random.Random) -> Iterator[Example]:
    """A summary is wrong where people corrected it, and their correction is right."""
    rows = [row for row in natural_sets.records("defacto", "train") if len(row["source"]) < 2200]
    cases = _parsed(Case([row["source"]], row["summary"], not row["has_error"]) for row in rows)
    for row, case in zip(rows, cases, strict=True):
        if len(found := _claims(case, Support())) != 1:
            continue
        claimed = Side.of(case.text, 0)
        if case.is_right:
            yield _example(found[0], claimed, BACKED)
        elif row["corrected"]:
            corrected = Side.of(row["corrected"], 0)
            claimed.mark([k for k in differing(claimed, corrected)[0] if claimed.is_content[k]])
            yield _example(found[0], claimed, UNBACKED)
            if rng.random() < 0.6:
                yield _example(found[0], corrected, BACKED)


def _recall(reference: str, reply: str) -> float:
    stems, given = ({form[:4] for form in Side.of(text).forms} for text in (reference, reply))
    return len(stems & given) / len(stems)


def _replies(cases: Iterable[Case]) -> Iterator[Example]:
    """Each with its nearest reference, which decides its score."""
    nearest = [
        case._replace(references=[max(case.references, key=lambda own: _recall(own, case.text))])
        for case in cases
    ]
    for case in _parsed(nearest):
        for pair, passage in _claims(case, Answer())[:1]:
            wanted = Side.of_words(pair.b, passage.b)
            verdict = BACKED if case.is_right else UNBACKED
            made = _example(
                (pair, passage), wanted if case.is_right else marked(wanted), verdict, ANSWER
            )
            is_a_guess = case.is_right and not _recall(case.references[0], case.text)
            yield replace(made, trust=0.5) if is_a_guess else made


def evouna(rng: random.Random) -> Iterator[Example]:
    """Most accepted replies simply hold a reference, so those that do not are preferred."""
    cases = list(natural_sets.evouna("train"))
    rejected, accepted = ([case for case in cases if case.is_right == own] for own in (False, True))

    def plainness(case: Case) -> float:
        return rng.random() + 0.4 * any(own.lower() in case.text.lower() for own in case.references)

    return _replies(
        rejected + sorted(accepted, key=plainness)[: int(_ACCEPTED_PER_REJECTED * len(rejected))]
    )


def nq301(rng: random.Random) -> Iterator[Example]:
    rows = source_sets.nq301("train")
    return _replies(Case(row.references, row.answer, row.accepted, row.question) for row in rows)
