"""The words of a language that show how a text is built."""

from typing import NamedTuple


class StructureWords(NamedTuple):
    """Each field but the last has patterns for words, in lower case, with spaces between them."""

    third_person: str = ""
    """Pronouns that can point to an earlier sentence, as `we` and `you` cannot."""
    empty_subjects: str = ""
    """Those of them that may point to nothing, as in `It is wise to wait`."""
    numbered_parts: str = ""
    """What stands before the number that opens a clause, as in `Section 7.`"""
    cited_parts: str = ""
    """What stands before the numbers in a reference to clauses, as in `see sections 7 and 8`."""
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
