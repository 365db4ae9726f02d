"""Reads the options of a multiple-choice question, and the one that a bare answer names."""

import re
from typing import NamedTuple

from semsim.core.cues import AnswerCues

_LABEL = re.compile(r"(?<![^\s:;,?])(?:\*\*)?[(\[]?([A-Ja-j1-9])([.):\]])(?:\*\*)?\s+")
_ORNAMENTS = " \t\n*_`\"'“”.!:$"


class Option(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label} (“{self.text}”)"


class Question(NamedTuple):
    stem: str
    options: list[Option]


class Choice(NamedTuple):
    by_label: Option
    by_text: Option
    """Another than `by_label` where one option's letter stands with another's text."""


def multiple_choice(question: str) -> Question | None:
    """Return the last run of labels that count up in one style. Numbered statements may precede."""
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


def choice(answer: str, question: Question, cues: AnswerCues) -> Choice | None:
    """Return the option, if the answer is its text, its label or both, and nothing else."""
    by_text = {_plain(option.text): option for option in question.options}
    by_label = {option.label.casefold(): option for option in question.options}
    answer = _plain(answer)
    if answer in by_text:
        return Choice(by_text[answer], by_text[answer])
    labelled = re.fullmatch(
        rf"(?:(?:{cues.option}) )?[(\[]?(\w)(?:[.):\],]+|$| [-–—]?)(.*)", answer
    )
    if not labelled or labelled[1] not in by_label:
        return None
    option, rest = by_label[labelled[1]], _plain(labelled[2].strip(" ()"))
    if not rest:
        return Choice(option, option)
    if rest not in by_text:
        return None
    is_an_article = answer == f"{labelled[1]} {rest}"  # as in "a barometer"
    return Choice(by_text[rest] if is_an_article else option, by_text[rest])


def _plain(string: str) -> str:
    return " ".join(string.replace("**", "").casefold().split()).strip(_ORNAMENTS)
