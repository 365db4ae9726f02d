"""The English words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="he she it they his her its their",
    empty_subjects="it",
    numbered_parts=r"section article art\. clause step",
    cited_parts=r"(?:sub-?)?(?:section|clause|paragraph)s? articles? art\.",
    annexes="schedule annex exhibit appendix attachment",
    of_a_text="of",
    this_text="this these the_agreement the_terms the_contract",
    laws="act code regulation directive convention treaty statute",
    relative_words="who whom whose which that where",
    conjunctions="and or but nor",
    pointing_back="that those such it they he she these(?!_terms) "
    "this(?!_(?:agreement|contract|lease|deed|policy|document|section|clause|paper))",
    the_above="the_(?:above|foregoing|former|latter) aforesaid",
    order="(?:following|this|that)_order in_order(?!_to) order_of priority precedence sequence "
    "steps procedure",
    negating_prefixes="un in im il ir non dis",
    adding_words="plus excluding",
    including_words="including",
    measures=r"million billion trillion thousand per\s?cent kilo liter litre",
    takes_a_value="(?:range|interval|list|array|vector|tuple|set|shape|value|point|coordinate)s? "
    "index indices (?:return|print|output|input|equal|give|yield|become)s? between within",
    abbreviations="inc ltd corp co nos? mrs? ms dr st art vs",
    page=r"page p\.",
    of_pages="of",
)
