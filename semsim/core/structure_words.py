"""The words of a language that show how a text is built."""

from typing import NamedTuple


class StructureWords(NamedTuple):
    """Each field but the last has patterns for words, in lower case, with spaces between them.

    Within a pattern, an underscore stands for a space.
    """

    third_person: str = ""
    """Pronouns that can point to an earlier sentence, as `we` and `you` cannot."""
    empty_subjects: str = ""
    """Those of them that may point to nothing, as in `It is wise to wait`."""
    numbered_parts: str = ""
    """What stands before the number that opens a clause, as in `Section 7.`"""
    cited_parts: str = ""
    """What stands before the numbers in a reference to clauses, as in `see sections 7 and 8`."""
    annexes: str = ""
    """What stands before the number of a part that is counted apart, as in `Schedule 2`."""
    of_a_text: str = ""
    """The word between a clause and its text in `section 7 of the Act`."""
    this_text: str = ""
    """What follows that word where a document means itself."""
    laws: str = ""
    """The names of kinds of law, beside which a clause's number is not the document's own."""
    relative_words: str = ""
    """Plain words that open a relative clause, whose meaning depends on a comma before them."""
    conjunctions: str = ""
    """Plain words that join the last item of a list."""
    pointing_back: str = ""
    """What opens a sentence that refers to the one before, as in `That sum`."""
    the_above: str = ""
    """What refers to earlier sentences wherever it stands."""
    order: str = ""
    """What says that the order of a list's items matters."""
    negating_prefixes: str = ""
    """Plain letters that turn a word into its opposite."""
    adding_words: str = ""
    including_words: str = ""
    """Plain words that say whether an amount comes on top of another, or is within it."""
    measures: str = ""
    """The starts of words after which a number is an amount, as in `2.5 Million`."""
    takes_a_value: str = ""
    """Words after which numbers in brackets are no citation, as in `the range [1, 5]`."""
    abbreviations: str = ""
    """Words whose full stop ends no sentence, though a capital follows."""
    page: str = ""
    """The word before the number in `Page 2 of 9`."""
    of_pages: str = ""
    """The word after that number."""
    capitalises_nouns: bool = False
    """Whether every noun has a capital, so that one does not mark a defined term."""
