"""Does the reply, B, give the answer A?"""

from dataclasses import dataclass

from semsim.core.difference import Change
from semsim.core.passage import Passage
from semsim.core.text_pair import TextPair
from semsim.differences.wording import describe, quote
from semsim.linking.overlap import overlap
from semsim.linking.sources import with_evidence
from semsim.networks.cross_encoder import predict
from semsim.structure.sentences import sentences
from semsim.tasks.claims import ClaimTask, log_odds

_LONGEST_REFERENCE = 45


@dataclass(frozen=True)
class Answer(ClaimTask):
    """The reply is the source, and the reference is the claim that it must back."""

    name, source, reads_question = "answer-1", "b", True
    verdicts = {  # noqa: RUF012
        "a-follows": "B gives the answer",
        "contradiction": "B gives another answer",
        "neither": "B does not give the answer",
    }

    def pair_up(self, texts: TextPair) -> list[Passage]:
        """A reply is read whole if it can be, since its last words may take back its first."""
        claims = sentences(texts.b)
        if len(texts.b.words) <= _LONGEST_REFERENCE:
            claims = [claims[0]._replace(words=list(range(len(texts.b.words))))]
        return with_evidence(texts, claims)

    def features(self, texts: TextPair) -> list[float]:
        """Having the reference's words helps only if the reply means them."""
        entailment, (words, _) = log_odds(predict(texts).b_given_a), overlap(texts)
        return [entailment, words, entailment * words]

    def describe(self, texts: TextPair, change: Change) -> str:
        a, b = quote(texts.a, change.a), quote(texts.b, change.b)
        if change.kind in ("negation", "roles"):
            return describe(texts, change)
        return f"B says {b}, not {a}" if change.b else f"B does not give {a} as its answer"
