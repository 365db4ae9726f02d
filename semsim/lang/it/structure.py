"""The Italian words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="lui lei egli ess[aie] loro",
    numbered_parts="articolo",
    cited_parts="articol[oi] sezion[ei] clausol[ae]",
    annexes="allegato appendice",
    of_a_text="del(?:la)?",
    this_text="presente",
    laws="legge codice regolamento direttiva",
    relative_words="che cui",
    conjunctions="e ed o ma né",
    measures="milion miliard",
    takes_a_value="intervallo list[ae]",
    page="pagina",
    of_pages="di",
)
