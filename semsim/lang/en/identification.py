"""Whether a text is English."""

from semsim.core.text import Text
from semsim.lang.common.identification import MARGIN, identifier
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet

# Frequent in English, and not words of its neighbours (so not: a, in, is, no, was).
_ENGLISH_MARKERS = frozenset(
    {"the", "and", "with", "that", "this", "you", "they", "she", "were", "have", "from", "it"}
)


def looks_foreign(text: Text) -> bool:
    """Whether the text is probably not English."""
    letters = [c for c in text.string if c.isalpha()]
    if sum(c > "\u024f" and not "\u1e00" <= c <= "\u1eff" for c in letters) > len(letters) / 3:
        return True  # another script
    forms = [word.lower for word in text.words if word.form.isalpha()]
    if len(forms) < 2 or sum(form in _ENGLISH_MARKERS for form in forms) >= len(forms) / 15:
        return False
    if not _has_foreign_words(text):
        return False
    ranking = dict(identifier().rank(" ".join(forms[:100])))
    return max(ranking.values()) - ranking["en"] > MARGIN


def _has_foreign_words(text: Text) -> bool:
    """Names prove nothing, and a few letters can mislead the identifier, so ask the dictionary."""
    plain = [word.form for word in text.words if word.form.isalpha() and word.form.islower()]
    plain = [form for form in plain if form not in _PARTICLES]
    unknown = [
        form for form in plain if frequency.share(form) < 1e-5 and not wordnet().is_common(form)
    ]
    return len(unknown) > len(plain) / 3


_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "der", "di", "dos", "du", "la", "van", "von", "y"}
)
