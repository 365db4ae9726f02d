"""The options of a multiple-choice question, and those that a text chooses."""

import re
from itertools import pairwise
from typing import NamedTuple

from semsim.core.cues import AnswerCues
from semsim.tasks.answering.excerpt import Excerpt, stems_of

_LABEL = re.compile(r"(?<![^\s:;,?])(?:\*\*)?[(\[]?([A-Ja-j1-9])([.):\]])(?:\*\*)?\s+")
_LONGEST_TEXT = 4
"""The content words of a sentence that may be no more than an option's text."""


class Option(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label} (“{self.text}”)"


class Question(NamedTuple):
    stem: str
    options: list[Option]


class Choice(NamedTuple):
    by_label: frozenset[Option]
    by_text: frozenset[Option]
    clause: Excerpt

    @property
    def options(self) -> frozenset[Option]:
        return self.by_label | self.by_text

    @property
    def is_mismatched(self) -> bool:
        """One option's letter with another's text."""
        return len(self.by_label) == len(self.by_text) == 1 and self.by_label != self.by_text


def multiple_choice(question: str) -> Question | None:
    """The last run of labels that count up in one style. Statements may be numbered before it."""
    runs: list[list[re.Match[str]]] = []
    for match in _LABEL.finditer(question):
        if match[1] in "Aa1":
            runs.append([match])
        for run in runs:
            if ord(match[1]) == ord(run[-1][1]) + 1 and match[2] == run[-1][2]:
                run.append(match)
    run = max(runs, key=lambda run: (len(run) > 1, run[0][1] != "1", run[0].start()), default=[])
    if len(run) < 2:
        return None
    ends = [match.start() for match in run[1:]] + [len(question)]
    lines = (question[m.end() : end].partition("\n")[0] for m, end in zip(run, ends, strict=True))
    texts = [re.sub(r"(?:,? or|[\s,;.?])+$", "", line) for line in lines]
    options = [Option(match[1].upper(), text) for match, text in zip(run, texts, strict=True)]
    return Question(question[: run[0].start()].strip(), options) if all(texts) else None


def choice(text: Excerpt, question: Question) -> Choice | None:
    """What is announced or concluded, or stated and no more, or the only option that is named."""
    cues = text.cues
    is_inverted = bool(re.search(cues.asks_for_exception, question.stem, re.IGNORECASE))
    named = [
        own
        for clause in _clauses(text)
        if (own := _named(clause, question)).options
        and (len(own.by_text) < 2 or _is_bare(own, question))
        and not clause.find(cues.rejection)
        and (is_inverted or not own.clause.is_negated)
    ]
    for announced in reversed(text.announced()):
        if (own := _named(_clauses(announced)[0], question)).options:
            return own
    for cue in (cues.approval, cues.conclusion):
        if marked := [own for own in named if own.clause.find(cue)]:
            return marked[-1]
    bare = [own for own in named if _is_bare(own, question)]
    for candidates in (bare, named):
        if len({own.options for own in candidates}) == 1:
            return candidates[0]
    return None


def is_stated(text: Excerpt, question: Question) -> bool:
    """Whether it opens by choosing an option, and says no more of it than the question does."""
    own = choice(text.sentences[0], question)
    return bool(own and _is_bare(own, question))


def _is_bare(own: Choice, question: Question) -> bool:
    options = (f"{option.label} {option.text}" for option in question.options)
    return not own.clause.beyond(stems_of(" ".join([question.stem, *options])))


def _clauses(text: Excerpt) -> list[Excerpt]:
    """The parser ends a sentence at the stop of `B. Mercury`, so that is undone."""
    ends = {own.positions[0] for own in text.find(rf";|, (?={text.cues.contrast}|not )")}
    for sentence, following in pairwise(text.sentences):
        is_a_label = re.search(r"(?<!\w)[A-J][.)]$", sentence.string) and not _marker(following)
        if not (is_a_label and len(following.content) <= _LONGEST_TEXT):
            ends.add(sentence.positions[-1])
    bounds = pairwise([-1, *sorted(ends), text.positions[-1]])
    return [own for last, end in bounds if (own := text.after(last).before(end + 1))]


def _named(clause: Excerpt, question: Question) -> Choice:
    """The options in a clause's main part, or failing that anywhere in it."""
    for part in (clause.main_part(clause.cues.reason), clause):
        string, by_text = part.string, set()
        for option in sorted(question.options, key=lambda option: -len(option.text)):
            string, count = _pattern(option.text).subn("\0", string)
            by_text.update([option] * count)
        labels = _labels(f"{_marker(part)} {string}".strip(), clause.cues)
        by_label = frozenset(option for option in question.options if option.label in labels)
        if by_label or by_text:
            break
    return Choice(by_label, frozenset(by_text), part)


def _pattern(text: str) -> re.Pattern[str]:
    words = re.sub(r"^(?:an?|the) ", "", text, flags=re.IGNORECASE).split()
    phrase = r"\s*".join(map(re.escape, words))
    return re.compile(rf"(?<![\w-])(?<!\d[.,]){phrase}s?(?!\w|[.,]\d)", re.IGNORECASE)


def _labels(string: str, cues: AnswerCues) -> set[str]:
    """A capital needs a telling neighbour, and a small letter or a digit more than that."""
    capital = rf"([B-H]\b|A(?! (?!(?:{cues.after_letter})\b)[\w\0]))"
    patterns = (
        r"^\W*(\w)\W*$|\((\w)\)|^(\w)[.):](?!\d)",
        rf"(?i:\b(?:{cues.option})(?: is|:)? (\w)(?=\W*$| ?[^\w\s]))",
        rf"(?i:\b(?:{cues.option})s?) ([A-J1-9])\b",
        rf"(?:^|[:,{{\[—–]|(?i:\b(?:{cues.before_letter}))) ?\b{capital}",
    )
    found = (match for pattern in patterns for match in re.finditer(pattern, string))
    return {match[match.lastindex or 0].upper() for match in found}


def _marker(clause: Excerpt) -> str:
    """A line that opens with an option's label is read as a list's item. Steps are numbered too."""
    blocks = clause.text.blocks
    marker = next((own.marker for own in blocks if own.words.start == clause.positions[0]), "")
    is_a_step = any(map(str.isdigit, marker)) and sum(bool(own.marker) for own in blocks) > 1
    return marker if any(map(str.isalnum, marker)) and not is_a_step else ""
