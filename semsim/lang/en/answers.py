"""The English phrases by which a reply marks its answer."""

import re

from semsim.core.cues import AnswerCues

# The patterns are wrapped to fit the page. Line breaks and indentation are no part of them.
_WRAPPED = AnswerCues(
    new_turn=r"""\W*(?:q|(?:next )?question|problem|exercise|user|human|instruction|input)
        (?: ?\d+)? ?(?::|\|>)""",
    announcement=r"""\b(?:answer|final result|(?:correct|right|best) (?:option|choice))
        (?: to (?:the|this|your) question| here)?\**(?: is\b:?|\s*[:=])""",
    option=r"option|choice|answer|letter|number",
    yes_or_no=r"""\W*(?:answer: )?(?:(?:unfortunately|sadly|sorry|(?:I'm )?afraid),? )?
        (?:(?:yes|yeah|yep|no|nope)(?=\s*(?:[.!…,;:)\n—–-]|$|(?:it|you|we|they)\b))
        |(?:(?:sure(?: thing)?|of course|certainly|absolutely|definitely)(?: not)?
        |not(?: at all| really| any ?more)?
        |true|false|never|(?:that's |that is )?(?:right|(?:in)?correct|not possible)
        )(?:, \w+)?\W*$
        |(?:of course )?(?:it|you|they|we|there|s?he) (?:is|are|was|were|do|does|did|can|will|may)
        (?:n?'t| ?not)?(?: any)?(?:[.,!]|$))""",
    guess=r"\b(?:probably|likely|presumably|guess|believe|think|estimate|assume|I'd say)\b",
    no_answer=r"""unanswerable|unknown|n/a|no[ _]answer|not (?:answerable|applicable|available|known
        |stated|given|mentioned|specified|provided|found)(?: in .*)?
        |(?:not enough|insufficient|no) (?:information|context|data)\b.*
        |(?:it |this )?can(?:no|')t be (?:determined|answered|known)\b.*
        |there is no (?:\w+ )?answer\b.*
        |(?:this|the) question (?:is unanswerable|has no answer)\b.*""",
)
ANSWER_CUES = AnswerCues(*(re.sub(r"\n *", "", pattern) for pattern in _WRAPPED))
