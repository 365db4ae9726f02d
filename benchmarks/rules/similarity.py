"""The groups of rules that the default model applies beside its network."""

from benchmarks.rules.group import Replacement, RuleGroup, returning
from semsim.pipeline.differences import checks, finders, swaps
from semsim.pipeline.tasks import similarity

READER = [
    RuleGroup(
        "Unequal quantities and limits", [Replacement(finders, "changed_quantities", returning([]))]
    ),
    RuleGroup("Steps out of order", [Replacement(checks, "reordered_steps", returning([]))]),
    RuleGroup(
        "JSON by key",
        [
            Replacement(checks, "compared_by_key", returning(None)),
            Replacement(similarity, "compared_by_key", returning(None)),
        ],
    ),
    RuleGroup("Signs", [Replacement(checks, "changed_signs", returning([]))]),
    RuleGroup("Contexts", [Replacement(checks, "changed_contexts", returning([]))]),
    RuleGroup("Repetition", [Replacement(checks, "repetitions", returning([]))]),
    RuleGroup(
        "Literals",
        [
            Replacement(checks, "changed_literals", returning([])),
            Replacement(similarity, "is_only_respelt", returning(False)),
        ],
    ),
    RuleGroup("Untranslated text", [Replacement(checks, "untranslated", returning([]))]),
    RuleGroup(
        "Unrelated texts",
        [
            Replacement(similarity, "is_one_empty", returning(False)),
            Replacement(similarity, "are_unrelated", returning(False)),
            Replacement(similarity, "only_one_asks", returning(False)),
            Replacement(finders, "_share_little", returning(False)),
        ],
    ),
    RuleGroup("A low score fails", [Replacement(finders, "_least_risk", returning(0.0))]),
    RuleGroup(
        "Words that moved to another passage",
        [Replacement(similarity, "without_moved_words", lambda changes, texts, linked: changes)],
    ),
    RuleGroup("Swaps in the parses", [Replacement(swaps, "swapped_roles", returning([]))]),
]
