"""Finds out whether a document is an agreement, and which terms it defines."""

import re
from collections import Counter
from collections.abc import Sequence

from semsim.core.parts import Language
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.exact import substance
from semsim.workflows.documents.signs import Conventions

_LEAST_SHARE_OF_OBLIGATIONS = 1 / 8
"""Real agreements have one in a quarter of their sentences or more, and papers in a fiftieth."""

# These numbers are chosen, not fitted.
_LEAST_USES_OF_A_TERM = 5
"""How often a term that is not defined in quotes must have its capital within a sentence."""
_USES_TO_OUTWEIGH_LOWER_CASE = 4
"""How many more such uses it needs for each use without the capital."""

_DEFINITION = re.compile(r"[\"“‘]((?:[A-ZÀ-Ý][\w-]+ ?){1,4})[\"”’]")


def conventions_of(old: Document, new: Document, language: Language) -> Conventions:
    words = language.structure_words
    terms = set() if words.capitalises_nouns else _defined_terms((old, new))
    prose = " ".join(paragraph.text for paragraph in old.paragraphs if not paragraph.level)
    capitalised = set(filter(str.istitle, re.findall(r"\w{4,}", prose)))
    return Conventions(words, terms, capitalised, _is_an_agreement((old, new), language))


def _is_an_agreement(versions: Sequence[Document], language: Language) -> bool:
    """Return whether many sentences state an obligation."""
    binds = [
        not language.cues.obligations.isdisjoint(substance(document.quote(sentence.words)))
        for document in versions
        for sentence in document.sentences
    ]
    return sum(binds) >= _LEAST_SHARE_OF_OBLIGATIONS * len(binds)


def _defined_terms(versions: Sequence[Document]) -> set[str]:
    """Return the words that are capitalised in quotes, or nearly always within a sentence."""
    uses: Counter[str] = Counter()
    terms = set()
    for document in versions:
        terms.update(" ".join(_DEFINITION.findall(document.text)).casefold().split())
        for sentence in document.sentences:
            paragraph = document.paragraphs[sentence.paragraph]
            if not (paragraph.level or paragraph.cells):
                uses.update(re.findall(r"\w{3,}", document.quote(sentence.body[1:])))
    for word, count in uses.items():
        least = _LEAST_USES_OF_A_TERM + _USES_TO_OUTWEIGH_LOWER_CASE * uses[word.lower()]
        if word.istitle() and count >= least:
            terms.add(word.casefold())
    return terms
