"""What columns are usually called. In each list, an earlier rank wins over a later one."""

import re

Ranks = list[set[str]]


def _ranks(*lines: str) -> Ranks:
    return [set(line.split()) for line in lines]


_STEMS = "text sentence sent s question q phrase word string doc"
_FIRST = " ".join(f"{stem}a {stem}1" for stem in _STEMS.split())
_SECOND = " ".join(f"{stem}b {stem}2" for stem in _STEMS.split())

SOURCES = _ranks(
    "source sources sourcetext article document context contexts retrievedcontexts evidence "
    "passage passages documents retrievalcontext",
    "src",
)
REFERENCES = _ranks(
    f"{_FIRST} a",
    "reference references ref refs referencetext referenceanswer referencesummary groundtruth "
    "groundtruths expected expectedoutput expectedanswer goldanswer goldanswers correctanswer "
    "goldsummary ideal rightanswer rightanswers trueanswer correctanswers expectedanswers "
    "expectedresponse referenceanswers referenceoutput",
    "premise original left",
)
OUTPUTS = _ranks(
    f"{_SECOND} b",
    "hypothesis hypotheses hyp output outputs modeloutput actualoutput candidate candidates "
    "prediction predictions pred predicted predictedanswer modelanswer generated generatedtext "
    "generatedanswer generatedsummary generation completion response responses reply mt "
    "predictiontext",
    "claim paraphrase right",
)
EITHER = _ranks("target targets tgt answer answers summary highlights translation")
"""The reference where there is an output, else the output."""

GOLD = [
    {name}
    for name in "gold goldscore gs human humanscore humanrating groundtruth ytrue "  # noqa: SIM905
    "relatednessscore relatedness goldlabel truelabel humanlabel rating label labels "
    "entailmentjudgment isduplicate accepted supported faithful iscorrect similarityscore "
    "similarity score".split()
]
QUESTION_RANKS = _ranks(
    "question questions", "query queries userinput userquery", "input inputs prompt instruction"
)
"""The last may also be a text to translate or to summarise."""
QUESTIONS, INPUTS = QUESTION_RANKS[0] | QUESTION_RANKS[1], set().union(*QUESTION_RANKS)
JUDGING = set(
    "ok is human correct right accepted acceptable pass passed faithful supported "  # noqa: SIM905
    "judgement judgment judged verdict rating label gold".split()
)
"""With a system's name, these words name people's judgements of it."""
VAGUE_GOLD = {"score", "label", "labels", "rating", "similarity", "similarityscore"}
"""Such a column may just as well be another tool's."""
ABOUT = set(
    "category genre topic domain split system model language lang rater annotator "  # noqa: SIM905
    "note notes comment comments semsimnote semsimdifferences semsimexplanation".split()
)
"""Columns that describe a row."""
NEVER_TEXTS = ABOUT.union(*GOLD) - {"gold", "human", "groundtruth"}
NEVER_OUTPUTS = INPUTS.union(*SOURCES, REFERENCES[1], ABOUT)
EVIDENCE = SOURCES[0] - {"source", "sourcetext"}
"""Sources that suggest a check of support. The others may be a translation's."""

_IDS = {"id", "pairid", "idx", "index", "row", "rowid", "no", "year", "unnamed0"}
_TEXTS = set().union(*SOURCES, *REFERENCES, *OUTPUTS, *EITHER, INPUTS)
_KNOWN = _TEXTS.union(*GOLD, ABOUT, _IDS, {"text", "sentence", "phrase", "word"})
_EVERYDAY = set(
    "a b left right no first second old new before after good bad ours baseline "  # noqa: SIM905
    "english german french spanish en de fr es satz frase frage antwort referenz".split()
)


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.lower())


def is_text_name(name: str) -> bool:
    return len(name) < 40 and plain(name) in _TEXTS


def is_usual(name: str) -> bool:
    """Whether a cell is made only of words that headers use, as "Model A output" is."""
    if len(name) > 40 or name.rstrip().endswith(("!", "?")):
        return False
    words = _words(name)
    return plain(name) in _KNOWN or (bool(words) and all(map(_is_header_word, words)))


def _is_header_word(word: str) -> bool:
    return word in _KNOWN or word in _EVERYDAY


def is_telling(name: str) -> bool:
    """A usual name that, unlike "Right" or "No", is unlikely to be a short text."""
    return is_usual(name) and not set(_words(name)) <= _EVERYDAY


def is_plural(name: str) -> bool:
    """The name of several references or passages."""
    is_for_a = plain(name) in set().union(*SOURCES, *REFERENCES, *EITHER)
    return is_for_a and plain(name).endswith(("s", "evidence"))


def suggests_outputs(name: str) -> bool:
    """As "system_b" and "GPT output" do, but not "model version" or "output_id"."""
    words = [word for word in _words(name) if len(word) > 1]
    return bool(words) and words[-1] in {"system", "model", "baseline", *OUTPUTS[1]}


def is_id(name: str) -> bool:
    return plain(name) in _IDS or name.lower().endswith(("_id", " id"))
