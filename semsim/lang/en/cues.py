"""The English words that signal a kind of difference."""

from semsim.core.cues import Cues
from semsim.lang.common.negation import Negators
from semsim.lang.en.answers import ANSWER_CUES
from semsim.lang.en.replies import REPLY_CUES


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_PRONOUNS = {
    "i": "i me my mine myself",
    "you": "you your yours yourself",
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "we": "we us our ours ourselves",
    "they": "they them their theirs themselves",
}
_NEGATING_VERBS = "fail refuse decline unable neglect unwilling"
_IMPLICIT_NEGATIVES = """lack absent absence miss deny reject forbid prohibit ban bar prevent avoid
    stop cease quit forget ignore exclude omit skip refrain free empty silent few little zero only
    except instead rather unless until yet still off out closed shut cancel doubt optional against
    alone wrong false too devoid failure refusal remain stay keep away abstain withhold oppose"""

NEGATORS = Negators(
    words="not n't nt never no nobody noone nothing none nowhere neither nor without cannot non "
    "hardly scarcely barely rarely seldom",
    idioms=r"\w*not (only|just|merely)|or not|no (doubt|matter|sooner|wonder)|no ?[.,] |"
    r"nothing but|none other|(no|\w*not) (more|less|fewer|later|earlier) than|"
    r"without (a )?(doubt|fail|delay)|\w*n't (i|you|he|she|it|we|they|there) ?\?",
    implicit="|".join(f"{_NEGATING_VERBS} {_IMPLICIT_NEGATIVES}".split()),
    verbs=_NEGATING_VERBS,
    phrases=("no one", "no longer", "no -"),
    prefixes="non",
    continuations="nor",
)

CUES = Cues(
    articles=_words("a an the"),
    partitives=_words("of"),
    copulas=_words("be"),
    titles=_words("mr mrs ms miss dr sir lady lord"),
    yes_and_no=_words("yes no"),
    quantifiers=_words(
        """all some any every each most many much few several little both either neither none no
        only always usually often sometimes occasionally rarely seldom never ever frequently half
        majority minority everyone everybody everything everywhere someone somebody something
        somewhere anyone anybody anything anywhere nobody nothing nowhere lot plenty handful entire
        whole full partly partially fully completely entirely mostly almost nearly exclusively
        solely couple"""
    ),
    modality_words=_words(
        """must may might can could should shall ought would need allow permit require oblige have
        obligatory mandatory compulsory optional possibly probably certainly definitely perhaps
        maybe likely surely possible certain sure allegedly reportedly supposedly apparently seem
        appear try attempt manage plan intend hope want expect able recommend advise free welcome
        suppose claim bound"""
    ),
    necessity_modals=_words("must shall should ought will"),
    possibility_modals=_words("may might can could"),
    obligations=_words("shall must may agree agrees agreement liable entitled"),
    tense_words=_words(
        """will shall have be do go use about to already yet still once formerly former now soon
        long currently previously future anymore no"""
    ),
    relation_words=_words(
        """front top back left right next near close far inside outside side least most more less
        few instead rather than because due beneath underneath behind ahead prior"""
    ),
    sequence_words=_words("before after"),
    bounds=frozenset({"at least", "at most"}),
    comparisons=frozenset({"more than", "less than", "fewer than", "greater than"}),
    light_words=_words(
        """very really just also then there here so too quite rather well now actually currently
        already still even back up out away get go have do make take come give thing way able
        please kindly how when where ✓ ✗"""
    ),
    plain_negators=_words("not"),
    rhetorical_negators=_words("n't"),
    negation_supports=_words("do yes no any to still yet already ever"),
    weak_negatives=_words("still yet only too out off remain stay keep"),
    mutual_words=_words(
        """meet marry resemble equal match border date divorce adjoin neighbour neighbor collide
        merge agree talk chat differ similar same married identical equivalent different next near
        beside opposite alongside between versus vs"""
    ),
    joint_activities=_words("be play work live dance"),
    persons={form: person for person, forms in _PRONOUNS.items() for form in forms.split()},
    variants={"an": "a"},
    answers=ANSWER_CUES,
    replies=REPLY_CUES,
    periods={
        "hourly": "hour",
        "daily": "day",
        "nightly": "day",
        "weekly": "week",
        "fortnightly": "fortnight",
        "monthly": "month",
        "yearly": "year",
        "annual": "year",
        "annually": "year",
    },
    ordinals=("first", "second", "third", "fourth", "fifth"),
    request_for_help="Can you help me?",
    question_opening=(
        r"(?:\w+: )?(?:wh(?:o|at|en|ere|y|ich)|how)(?: \w+)?? "
        r"(?:is|are|was|were|do|does|did|can|could|will|would|should|may)\b"
    ),
    ignorance=(
        r"\b(?:I|me|my|AI|(?:un)?know\w*|(?:un)?(?:sure|certain|clear)|idea|unable|(?:un)?answer\w*"
        r"|informat\w+|details?|instructions|data|text|context|passages?"
        r"|documents?|sources?|articles?|records?"
        r"|(?:un)?(?:mention|specif|stat|indicat|determin|address|discuss|explain|describ)\w+"
        r"|mention|says?|said|tells?|given?|gives|listed|found|find|silent|omits?|help|assist)\b"
    ),
    modal_tags=_words("MD"),
    imperative_tags=_words("VB VBP"),
    pronoun_tags=_words("PRP"),
    possessive_tags=_words("POS"),
    degree_tags=_words("JJR JJS RBR RBS"),
    relating_tags=_words("JJR RBR RB WRB"),
    roles={
        "nsubj": "agent",
        "nsubjpass": "patient",
        "dobj": "patient",
        "prep_by": "means",
        "prep_with": "company",
        **dict.fromkeys(("dative", "prep_to", "prep_into"), "goal"),
        **dict.fromkeys(("poss", "prep_of"), "owner"),
        **dict.fromkeys(("prep_on", "prep_onto"), "surface"),
    },
)
