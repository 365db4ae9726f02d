"""The groups of rules that `support` and `answer` apply beside their network."""

from benchmarks.rules.group import Replacement, RuleGroup, returning
from semsim.pipeline.tasks import claims
from semsim.pipeline.tasks.answer import exact, refusals, sides
from semsim.pipeline.tasks.answer import task as answer
from semsim.pipeline.tasks.support import task as support

SUPPORT = [
    RuleGroup("Citations", [Replacement(support, "citations", returning([]))]),
    RuleGroup(
        "A pass needs a statement", [Replacement(support, "draws_on_the_source", returning(True))]
    ),
    RuleGroup(
        "Misstated quantities, times and cells",
        [
            Replacement(claims, "misstates_a_quantity", returning(False)),
            Replacement(claims, "unbacked_limits", returning([])),
            Replacement(support, "invents_a_time", returning(False)),
            Replacement(support, "misquotes_a_cell", returning(False)),
        ],
    ),
    RuleGroup(
        "Invented addresses and signs", [Replacement(claims, "unbacked_literals", returning([]))]
    ),
    RuleGroup("Arithmetic", [Replacement(support, "with_workings", lambda texts, read: read)]),
]
ANSWER = [
    RuleGroup("Options", [Replacement(exact, "multiple_choice", returning(None))]),
    RuleGroup("Numbers", [Replacement(exact, "lone_number", returning(None))]),
    RuleGroup(
        "Made-up next turns",
        [Replacement(sides, "own_turn", lambda reply, *_: reply.without_traces())],
    ),
    RuleGroup(
        "Refusals",
        [Replacement(module, "refuses", returning(False)) for module in (answer, refusals)],
    ),
    RuleGroup(
        "A pass needs an answer",
        [
            Replacement(answer, "is_an_answer", returning(True)),
            Replacement(answer, "is_no_reply", returning(False)),
        ],
    ),
    RuleGroup("JSON by key", [Replacement(answer, "judged_by_key", returning(None))]),
]
