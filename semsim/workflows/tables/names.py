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
CHATS = {"messages", "conversation", "conversations", "chat"}
QUESTION_RANKS = _ranks(
    "question questions", "query queries userinput userquery", "input inputs prompt instruction"
)
"""The last may also be a text to translate or to summarise."""
QUESTIONS = QUESTION_RANKS[0] | QUESTION_RANKS[1]
INPUTS = set().union(*QUESTION_RANKS)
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
SYSTEM_OR_ITS_NAME = {"system", "model", "llm", "bot", "agent", "run", "release"}
"""Such a column holds either outputs, or the name of what made a row's output."""
_DESCRIBING = ABOUT.union(JUDGING, *GOLD) - SYSTEM_OR_ITS_NAME | set(
    "id ids idx index uuid uid key hash number name title url link path file filename "  # noqa: SIM905
    "type kind class group tag tags subject section area theme intent task dataset subset fold "
    "difficulty level priority locale region country channel product department team author user "
    "reviewer judge grader grade status error errors reason rationale explanation feedback remarks "
    "version modelversion promptversion description metadata meta info provider seed temperature "
    "epoch order rank weight reviewed approved tier severity segment scenario sentiment persona "
    "market customer owner ticket case "
    "date time timestamp at year month day latency duration ms seconds sec cost usd tokens usage "
    "count length len words chars scores confidence prob probability accuracy precision recall f1 "
    "bleu chrf rouge comet wer em match faithfulness relevance relevancy correctness fluency "
    "adequacy quality helpful hallucination hallucinated success valid winner preference".split()
)
"""The last words of the names of ids, labels, judgements and measurements."""
_OF_CODES_AND_TIMES = set(
    "sku code isbn ean doi guid sha commit serial slug nr num no ref email phone ip request "  # noqa: SIM905
    "trace span session thread job batch item sample example test doc qid "
    "created updated modified started finished ended start end sent received logged when ts "
    "datetime on utc".split()
)
"""More last words of the names of ids and times. They count only above codes or times."""
_SYSTEM_WORDS = set(
    "old new before after current previous baseline candidate ours prod production "  # noqa: SIM905
    "staging release run system model bot chatbot assistant agent llm rag mt finetuned "
    "gpt chatgpt claude gemini llama mistral qwen deepseek deepl".split()
)
NEVER_TEXTS = ABOUT.union(*GOLD) - {"gold", "human", "groundtruth"}
_REMARKS = _ranks("systemprompt error errormessage reason reasoning rationale feedback metadata")
NEVER_OUTPUTS = INPUTS.union(*SOURCES, REFERENCES[1], ABOUT, *_REMARKS)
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
    """Return the name in lower case and without punctuation, as the lists above have it."""
    return re.sub(r"[\W_]", "", name.lower())


def _letter_runs(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.lower())


def words(name: str) -> list[str]:
    """Return the words and numbers of a name, such as "run", "2" and "id" for "run2Id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def describes(name: str) -> bool:
    """Whether it is named like "category", "latency_ms" or "is_correct", and so is no output."""
    parts = [word for word in words(name) if word.isalpha()]
    if is_id(name) or plain(name) in _DESCRIBING:
        return True
    return bool(parts) and (
        parts[-1] in _DESCRIBING - {"version"} or parts[0] in ("is", "has", "num", "human")
    )


def names_codes_or_times(name: str) -> bool:
    """Whether it is named like "sku" or "created", which explains cells that are codes or times."""
    return not _OF_CODES_AND_TIMES.isdisjoint(words(name)[-1:])


def names_a_system(name: str) -> bool:
    """Whether it is named like "new", "bot_b", "v2" or "GPT-4 answer"."""
    is_version = bool(re.search(r"(?<![a-z])v\d", name.lower()))
    return is_version or suggests_outputs(name) or not _SYSTEM_WORDS.isdisjoint(_letter_runs(name))


def is_text_name(name: str) -> bool:
    return len(name) < 40 and plain(name) in _TEXTS


def is_usual(name: str) -> bool:
    """Whether a cell is made only of words that headers use, as "Model A output" is."""
    if len(name) > 40 or name.rstrip().endswith(("!", "?")):
        return False
    words = _letter_runs(name)
    return plain(name) in _KNOWN or (bool(words) and all(map(_is_header_word, words)))


def _is_header_word(word: str) -> bool:
    return word in _KNOWN or word in _EVERYDAY


def is_telling(name: str) -> bool:
    """Return whether it is a usual name that, unlike "Right" or "No", is hardly a text."""
    return is_usual(name) and not set(_letter_runs(name)) <= _EVERYDAY


def is_plural(name: str) -> bool:
    """Return whether it is the name of several references or passages."""
    is_for_a = plain(name) in set().union(*SOURCES, *REFERENCES, *EITHER)
    return is_for_a and plain(name).endswith(("s", "evidence"))


def suggests_outputs(name: str) -> bool:
    """Return whether it is named like "system_b" or "GPT output", unlike "output_id"."""
    words = [word for word in _letter_runs(name) if len(word) > 1]
    return bool(words) and words[-1] in {"system", "model", "baseline", *OUTPUTS[1]}


def is_id(name: str) -> bool:
    return plain(name) in _IDS or name.lower().endswith(("_id", " id"))
