"""The Dutch words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="hij zij ze",
    numbered_parts="artikel",
    cited_parts="artikel(?:en)?",
    annexes="bijlage",
    of_a_text="van",
    this_text="deze dit",
    laws="wet wetboek verordening richtlijn",
    relative_words="die dat",
    conjunctions="en of maar noch",
    measures="miljoen miljard",
    takes_a_value="interval",
    page="pagina",
    of_pages="van",
)
