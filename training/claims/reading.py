"""Cuts a reply into claims and finds their evidence, with the product's own code."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpora import cache
from corpora.natural_sets import Case, Span
from semsim.core.lexicon import Lexicon
from semsim.core.passage import Passage
from semsim.networks.reader_input import SUPPORT, contexts_of, working_tokens
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.sources import with_evidence
from semsim.pipeline.intake import read_pairs
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE
from semsim.pipeline.tasks.claims import ClaimTask
from semsim.pipeline.tasks.replies import CLAIM
from semsim.pipeline.tasks.support.task import Support, with_workings
from training.claims.example import BACKED, UNBACKED, claim, followed_by
from training.reader.example import Example, LabelledSide

NARROW_SUPPORT = Support(reads_widely=False)
WIDE_SUPPORT = Support(reads_widely=True)
_TRUST = 0.9  # the label is for the whole source, of which the evidence is only a part


class ReadClaim(NamedTuple):
    """A claim in B, and its evidence in A."""

    pair: AlignedPair
    passage: Passage

    def side(self, faults: Sequence[Span] = ()) -> LabelledSide:
        """Return the claim's words, with those in the faulty spans marked."""
        claimed = LabelledSide.of_words(self.pair.b, self.passage.b)
        claimed.mark(claimed.within_any(faults))
        return claimed

    def example(self, claimed: LabelledSide, verdict: str, task: int = SUPPORT) -> Example:
        """Return these words, in the claim's place, against its evidence and its arithmetic."""
        evidence = LabelledSide.of_words(self.pair.a, self.passage.a)
        evidence.doubt_words_not_in(claimed)
        evidence = followed_by(evidence, working_tokens(self.passage.workings))
        context = self.pair.b.part(self.passage.context) if self.passage.context else None
        example = claim(evidence, claimed, verdict, _TRUST)
        return replace(example, task=task, contexts=contexts_of(task, self.pair.question, context))


def parsed(cases: Iterable[Case]) -> list[Case]:
    """Return the cases, having parsed all their texts in one batch."""
    listed = list(cases)
    cache.parse([text for case in listed for text in (case.references[0], case.text)])
    return listed


def pair_of(case: Case, task: ClaimTask) -> AlignedPair:
    """Return the case as the task reads it, with the source as A."""
    pipeline = replace(LEXICAL_PIPELINE, task=task)
    raw = [(case.references[0], case.text)]
    (pair,) = read_pairs(raw, pipeline, Lexicon(), {}, parse=cache.parse, questions=[case.question])
    return pair.mirror if pair.is_mirrored else pair


def claims_in(pair: AlignedPair, task: ClaimTask) -> list[ReadClaim]:
    """Return the claims that the task would check, without framing, silences and refusals."""
    return [
        ReadClaim(pair, passage)
        for passage in task.pair_up(pair)
        if passage.a and passage.b and passage.role in (CLAIM, "")  # an answer has no role
    ]


def every_sentence(pair: AlignedPair, support: Support, faults: Sequence[Span]) -> list[Example]:
    """Return an example for each sentence of B, greetings included. Unmarked ones are backed."""
    examples = []
    passages = with_evidence(pair, sentences(pair.b), support.evidence_limits)
    for passage in with_workings(pair, passages):
        sentence = ReadClaim(pair, passage)
        claimed = sentence.side(faults)
        examples.append(sentence.example(claimed, UNBACKED if any(claimed.changed) else BACKED))
    return examples
