"""The Dutch words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="hij zij ze",
    numbered_parts="artikel",
    cited_parts="artikel(?:en)?",
    measures="miljoen miljard",
    takes_a_value="interval",
    page="pagina",
    of_pages="van",
)
