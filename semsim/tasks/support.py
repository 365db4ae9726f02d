"""How far does the source, A, back each sentence of B?"""

from dataclasses import dataclass

from semsim.core.difference import Change
from semsim.core.passage import Passage
from semsim.core.text_pair import TextPair
from semsim.differences.wording import describe, quote
from semsim.linking.overlap import gist, overlap
from semsim.linking.sources import with_evidence
from semsim.networks.cross_encoder import predict, pretrained_inference
from semsim.structure.sentences import sentences
from semsim.tasks.claims import LIKELY, ClaimTask, log_odds

_SCALE_OF_WORDS, _SCALE_OF_BIGRAMS = 8, 4
"""They bring the shares of overlap to about the spread of the networks' log-odds."""


@dataclass(frozen=True)
class Support(ClaimTask):
    name, source, joins_references = "support-1", "a", True
    verdicts = {  # noqa: RUF012
        "b-follows": "The source backs B",
        "contradiction": "The source contradicts B",
        "neither": "The source does not back all of B",
    }

    def pair_up(self, texts: TextPair) -> list[Passage]:
        return with_evidence(texts, sentences(texts.b))

    def features(self, texts: TextPair) -> list[float]:
        """Real claims are too few to weigh four features, so all count alike.

        The pretrained network does better on free rewritings, but other sentences distract it.
        """
        inferences = predict(texts).b_given_a, pretrained_inference(texts, gist(texts))
        words, bigrams = overlap(texts)
        return [
            sum(map(log_odds, inferences)) + _SCALE_OF_WORDS * words + _SCALE_OF_BIGRAMS * bigrams
        ]

    def probability(self, texts: TextPair) -> float:
        claimed = [word.lower for word in texts.b.words]
        offered = ([texts.a.words[k].lower for k in own] for own, *_ in sentences(texts.a))
        return 1.0 if claimed in offered else super().probability(texts)

    def contradicts(self, texts: TextPair, change: Change) -> bool:
        """A source has many words near the claim's place, so a bare exchange needs a witness."""
        is_bare = change.kind == "replacement"
        if is_bare and pretrained_inference(texts, gist(texts)).contradiction < LIKELY:
            return False
        return super().contradicts(texts, change)

    def describe(self, texts: TextPair, change: Change) -> str:
        a, b = quote(texts.a, change.a), quote(texts.b, change.b)
        if change.kind == "verbatim":
            return f"The source does not have “{change.quoted[1]}”"
        if change.kind in ("negation", "roles"):
            return describe(texts, change)
        return f"The source says {a}, not {b}" if change.a else f"The source does not back {b}"
