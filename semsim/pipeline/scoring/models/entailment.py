"""The entailment classifier's opinion as a measure. It is here because it needs a model."""

from dataclasses import replace

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Fact, Term, minimum
from semsim.pipeline.scoring.models.learners.classifier import QuadraticClassifier
from semsim.pipeline.scoring.models.loading import load
from semsim.pipeline.scoring.models.model import Explanation
from semsim.runtime.caching import remembered

FAMILY = Family("entailment", "Entailment", UKP)


def _as_the_classifier_sees(pair: AlignedPair) -> AlignedPair:
    model = load("entailment")
    return replace(
        pair, pipeline=model.pipeline, lexicon=model.lexicon, statistics=model.statistics
    )


@remembered
def judge(pair: AlignedPair) -> Explanation:
    """Return the entailment classifier's label for the pair, with its contributions."""
    return load("entailment").explain(_as_the_classifier_sees(pair))


@FAMILY.measure(
    "B follows from A",
    "the classifier's smallest lead of entailment over another label",
    needs=("lemma-vectors", "wordnet"),
    stands_in_for="BIUTEE; the classifier learnt from SICK, which is for non-commercial use",
    is_non_commercial=True,
)
def entailment_score(pair: AlignedPair) -> Term:
    """How sure the entailment classifier is that B follows from A."""
    model = load("entailment")
    assert isinstance(model.predictor, QuadraticClassifier)
    (leads,) = model.predictor.leads(model.features([_as_the_classifier_sees(pair)]))
    labels = model.predictor.labels
    leads_of_entailment = leads[labels.index("entailment")]
    over_rivals = [
        Fact(lead, f"Lead over {rival}")
        for rival, lead in zip(labels, leads_of_entailment, strict=True)
        if rival != "entailment"
    ]
    return minimum(*over_rivals)
