"""The English phrases by which a reply gives, takes back or hedges its answer."""

import re

from semsim.core.cues import AnswerCues

_OPENS = r"(?:^|(?<=[.!?…,;:(\n—–-]))\s*(?:(?:but|oh|ah|hmm+|so|and|ok|okay),? )*"
_CLOSES = r"(?=\s*(?:[.!…,;:)\n—–-]|$))"
_OPENS_A_SENTENCE = r"(?:^|(?<=[.!?\n]))\s*"
_IS = r"(?:'s| is| was| would be| should be| must be| will be| has to be)"
_WRONG = (
    r"(?:wrong|incorrect|mistaken|false|an? (?:mistake|error)|not (?:quite )?(?:right|correct))"
)

_WRAPPED = AnswerCues(
    new_turn=r"""^\W*(?:q|(?:next )?question|problem|exercise|user|human|instruction|input)
        (?: ?\d+)? ?(?::|\|>)""",
    retraction=rf"""{_OPENS}(?:
        (?:(?:wait|actually|sorry|hold on|hang on|hmm+)\W+no|no\W+(?:wait|sorry|actually)|w?h?oops
        |correction|(?:my|our) (?:mistake|bad|error)|never ?mind|I stand corrected
        |(?:that|this){_IS} {_WRONG}|(?:that|this) (?:isn't|is not|can't be) (?:right|correct)
        ){_CLOSES}
        |(?:scratch|strike|make|ignore|disregard|forget) (?:that|what I (?:just )?said)
        |on second thoughts?|(?:on|upon|after) (?:further )?(?:reflection|reconsider\w+)
        |I (?:meant(?: to say)?|mis(?:spoke|read|calculated|counted|remembered)
        |take (?:that|it) back|was {_WRONG}|made an? (?:\w+ )?(?:mistake|error)
        |(?:got|had) (?:that|it) wrong|retract)
        |(?:let me|I (?:need to|should|must)) (?:correct|fix|revise|amend) (?:that|this|my ?\w+)
    )""",
    hesitation=rf"""{_OPENS}(?:actually|(?:wait|no|nope|sorry|hold on|hang on|hmm+|er+m?|um+|edit
        |update|(?:my )?apologies|I apologi[sz]e|rather){_CLOSES}|or rather|I mean
        |(?:now that I|come to) think \w+ it|thinking (?:about it )?(?:again|more)
        |(?:on|upon|after) (?:\w+ )?(?:checking|review|inspection|look|thought)(?: again)?
        |let me (?:re\w+|think|double-check|check)(?: that| this| again)*)""",
    announcement=rf"""(?<!short )(?<!long )(?<!wrong )(?<!common )(?<!possible )
        (?:answer|final result|(?:correct|right|best) (?:option|choice|one))
        (?: to (?:the|this|your) question| here)?(?:{_IS}(?! not|n't)|\s*[:=]|(?=\n))
        |I(?:'ll| will|'d| would|'m| am)? (?:go(?:ing)? with|choose|pick|settle on)""",
    conclusion=rf"""{_OPENS_A_SENTENCE}(?:so|therefore|thus|hence|altogether|overall|consequently
        |in (?:total|all|conclusion|summary|the end)|(?:that|this|which) (?:means|leaves))\b""",
    check=r"""\b(?:check(?:ing)?|verif\w+|confirm\w*|note|by the way|for (?:reference|comparison)
        |(?:plug|substitut)\w* (?:\S+ )?back|had (?:he|she|it|they|we|you)|would have
        |instead|let me know|(?:would you|you'd) like)\b""",
    aside=r"\(|[,;] (?:which|not|or|as|with|including|although|though|while|after|i\.e)\b"
    r"|\b(?:because|since|out of|rather than)\b",
    reason=r"\b(?:because|since|as|which|than|unlike)\b",
    operation=r"times|plus|minus|(?:multiplied|divided) by",
    equality=r"is|equals|makes|gives|leaves",
    filler=r"""answer|final|result|total|correct|right|option|choice|think|believe|say|mean|guess
        |actually|course|definitely|sorry|wait|okay|ok|hmm+|oh|yes|sure|need|leave|real|true""",
    alternative=r"or",
    addition=r"and|&",
    guess=r"""\b(?:either|maybe|perhaps|possibl[ey]|possibilities|probably|alternatively|guess(?:es)?
        |(?:could|might|may)(?: also| well)? (?:be|have been)|candidates
        |one of (?:these|the following)|(?:is|was|'s) one of(?! the)|take your pick
        |not (?:sure|certain))\b""",
    alias=r"""\b(?:known|called|named|termed|referred|spel[lt]\w*|simply|just|aka|a\.k\.a
        |abbreviat\w+|formerly|officially|precisely|specifically|respectively|depending
        |for short|in full)\b""",
    attempt=r"""\b(?:probably|likely|presumably|guess|believe|think|estimate|assume|answer is
        |I'd say)\b""",
    contrast=r"\b(?:but|however|though|although|that said|still)\b",
    option=r"option|choice|answer|letter|number",
    before_letter=r"either|is|be|'s|was|with|pick|choose|select|say|or|and|not|so|therefore|probably|maybe",
    after_letter=r"is|was|or|and|because|since|as|seems|would|fits",
    approval=r"(?:\bis|[:(—–-]) ?(?:the )?(?:correct|right|best)\b|[.,] Correct\b|[✓✔✅]",
    rejection=r"\b(?:wrong|incorrect|ruled? out|eliminated?|tempting)\b|[✗✘❌]",
    no_answer=r"""unanswerable|unknown|n/a|no[ _]answer|not (?:answerable|applicable|available|known
        |stated|given|mentioned|specified|provided|found)(?: in .*)?
        |(?:not enough|insufficient|no) (?:information|context|data)\b.*
        |(?:it |this )?can(?:no|')t be (?:determined|answered|known)\b.*
        |there is no (?:\w+ )?answer\b.*
        |(?:this|the) question (?:is unanswerable|has no answer)\b.*""",
    asks_openly=r"\b(?:who|whom|whose|what|which|when|where|how (?:many|much|long|old))\b",
    asks_for_several=r"""\b(?:(?:what|who|which|where) (?:are|were)|list|examples?|some|all|any
        |(?:name|give|which|what|the) (?:an?|two|three|four|five|six|seven|several|\d))\b""",
    asks_for_exception=r"\b(?:not|except|never|cannot)\b|n't",
    asks_for_a_sum=r"\b(?:how (?:many|much|long|far|old|fast)|what|calculate|compute|solve|find)\b",
)
ANSWER_CUES = AnswerCues(*(re.sub(r"\n *", "", pattern) for pattern in _WRAPPED))
