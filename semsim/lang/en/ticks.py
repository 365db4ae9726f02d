"""Reads ticks and crosses as yes and no, since the networks hardly know the marks."""

import re

_MARK = re.compile("[✓✗]")
"""Tidying has made every tick and cross one of these."""
_NEAR = 60
"""The characters on each side of a mark in which its label is sought."""
_END_OF_A_LABEL = re.compile(r"[✓✗,;|.!?]")
_MOST_WORDS_OF_A_LABEL = 3
"""More words beside a mark are taken for a sentence."""
_SAYS_NO_ITSELF = re.compile(
    r"\b(?:no|not|never|cannot|(?:un|in)\w+(?:able|ect|id)|fail\w*|error\w*|wrong|false|denied"
    r"|rejected|declined|cancell?ed|closed|missing|forbidden|prohibited|sold out)\b|n't",
    re.IGNORECASE,
)


def ticks_in_words(string: str) -> dict[int, str]:
    """Return yes or no by the offset of each mark that answers a label, as in `Pets: ✗`.

    Beside a sentence, as in `✗ Payment failed`, a mark only repeats what the words say.
    """
    marks = list(_MARK.finditer(string))
    marks_lead = bool(_MARK.match(string))
    answers_each_label = len(marks) > 1 and not marks_lead
    answers = {}
    for mark in marks:
        before = string[max(mark.start() - _NEAR, 0) : mark.start()]
        after = string[mark.end() : mark.end() + _NEAR]
        left = _END_OF_A_LABEL.split(before)[-1].strip()
        right = _END_OF_A_LABEL.split(after)[0].strip()
        label = right if marks_lead else left
        is_a_value = string == mark[0] or left.endswith((":", "="))
        if is_a_value:
            is_an_answer = answers_each_label or not _SAYS_NO_ITSELF.search(right)
        else:
            is_short = 0 < len(label.split()) <= _MOST_WORDS_OF_A_LABEL
            is_needed = mark[0] == "✗" or answers_each_label
            is_an_answer = is_short and is_needed and not _SAYS_NO_ITSELF.search(label)
        if is_an_answer:
            answers[mark.start()] = "yes" if mark[0] == "✓" else "no"
    return answers
