"""The German words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="er sie es seine? ihre?",
    empty_subjects="es",
    numbered_parts="artikel abschnitt",
    cited_parts="abschnitte?n? ziffern? absatz artikel(?:en)? paragraf",
    annexes="anlage anhang",
    of_a_text="de[rs]",
    this_text="vertrage?s vereinbarung",
    laws="gesetz verordnung richtlinie",
    conjunctions="und oder aber sowie",
    measures="milli billion tausend prozent kilo liter",
    takes_a_value="bereichs? intervall[es]? liste",
    abbreviations="nr dr art abs",
    page="seite",
    of_pages="von",
    capitalises_nouns=True,
)
