"""WordNet, and what is known of English names, as the difference finder asks for them."""

from semsim.core.cues import Dictionary
from semsim.lang.en import esa, names
from semsim.lang.en.wordnet import opposites, relatives


class EnglishDictionary(Dictionary):
    are_synonyms = staticmethod(relatives.are_synonyms)
    are_related = staticmethod(relatives.are_related)
    are_opposites = staticmethod(opposites.are_opposites)
    may_be_opposites = staticmethod(opposites.may_be_opposites)
    is_kind_of = staticmethod(relatives.is_kind_of)
    stem = staticmethod(esa.term)
    same_name = staticmethod(names.same_name)
    spelt_out = staticmethod(names.spelt_out)
