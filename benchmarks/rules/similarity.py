"""The groups of rules that the default model applies beside its network."""

from benchmarks.rules.group import Replacement, RuleGroup, returning
from semsim.pipeline.differences import network_evidence

READER = [
    RuleGroup(
        "Word lists and odds that adjust the network's probabilities",
        [Replacement(network_evidence, "_add_priors", returning(None))],
    ),
]
