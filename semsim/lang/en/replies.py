"""The English words by which the parts of a reply are told apart."""

from semsim.core.reply_cues import ReplyCues

REPLY_CUES = ReplyCues(
    consequence_words=frozenset({"so"}),
    contrast_words=frozenset({"but"}),
    negative_determiners=frozenset({"no"}),
    speakers=frozenset({"i", "you"}),
    passage_noun=r"(?:passage|document|doc|source|context|chunk|excerpt|ref|reference|cite)s?",
    number_joiner="and",
    definite_article="the",
    genitive="of",
)
