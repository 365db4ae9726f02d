"""The Portuguese words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="el[ae]s?",
    numbered_parts="artigo cláusula",
    cited_parts="artigos? sec?ç(?:ão|ões) cláusulas?",
    measures="milh(?:ão|ões)",
    takes_a_value="intervalos? listas?",
    page="página",
    of_pages="de",
)
