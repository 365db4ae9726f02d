"""The Portuguese words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="el[ae]s?",
    numbered_parts="artigo cláusula",
    cited_parts="artigos? sec?ç(?:ão|ões) cláusulas?",
    annexes="anexo apêndice",
    of_a_text="d[oa]",
    this_text="presente",
    laws="lei código regulamento diretiva",
    relative_words="que cujo cuja",
    conjunctions="e ou mas nem",
    measures="milh(?:ão|ões)",
    takes_a_value="intervalos? listas?",
    page="página",
    of_pages="de",
)
