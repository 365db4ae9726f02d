"""The Spanish words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="él ell[ao]s?",
    numbered_parts="artículo cláusula",
    cited_parts="secci[oó]n(?:es)? cláusulas? artículos?",
    annexes="anexo apéndice",
    of_a_text="del?",
    this_text="este esta presente la_presente",
    laws="ley código reglamento directiva",
    relative_words="que quien quienes cuyo cuya",
    conjunctions="y e o u pero ni",
    measures="mill[oó]n",
    takes_a_value="intervalos? listas? rangos?",
    page="página",
    of_pages="de",
)
