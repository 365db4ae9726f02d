"""English as a pipeline's language."""

from collections.abc import Sequence
from dataclasses import dataclass

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.lexicon import Lexicon
from semsim.core.parts import Encoder, Language
from semsim.core.text import Text, Word
from semsim.lang.common.language import ListedLanguage
from semsim.lang.common.parser import Parser
from semsim.lang.en import esa, frequency, identification, names, spelling, static
from semsim.lang.en.cues import CUES, NEGATORS
from semsim.lang.en.dictionary import EnglishDictionary
from semsim.lang.en.idioms import equal_idioms
from semsim.lang.en.numerals import NUMERALS
from semsim.lang.en.parser import SETTINGS
from semsim.lang.en.structure import STRUCTURE_WORDS
from semsim.lang.en.vectors import FormVectors, LemmaVectors
from semsim.lang.en.wordnet import opposites, relatives, senses, taxonomy
from semsim.runtime.caching import load_once


@dataclass(frozen=True)
class English(ListedLanguage):
    name = "en-1"
    code = "en"
    title = "English"
    downloads = ("parser",)
    sources = (f"parser:{resources.PARSER.version}", "wordnet:3.0")
    main_relations = tuple("ROOT nsubj nsubjpass dobj pobj compound prt neg poss case".split())  # noqa: SIM905
    passive_relation = "auxpass"
    probes = (
        ("The ferry leaves Dover at 9 on Sundays.", "The boat doesn't leave Calais at ten."),
        ("The landlord sued the angry tenant.", "The tenant sued the landlord."),
        ("Prices rose sharply, so Maria must sell.", "As costs fell, Susan may sell her flat."),
        ("**Do NOT** take 2 × 500mg\xa0pills!", "don´t take more than a gram of the pils"),
        ("TOM &amp; ANN WON’T PAY $1,200.50", "“Tom and Ann” can 't pay the cafÃ© by 03/04/2025."),
        ("Mail help@example.org :) 👍", "See https://example.org/help, or dial 555-0100."),
        (
            "1. Mix the flour.\n2. Bake it.",
            "- Bake for half an hour\n- Then mix the well-sifted flour",
        ),
        ("He kicked the bucket. It was sad.", "Sadly, the old man died."),
        ("Which river is longest?", "A child plays the violin in an empty hall."),
        ("Save", "Save changes"),
    )
    numerals = NUMERALS
    negators = NEGATORS
    cues = CUES
    dictionary = EnglishDictionary()
    structure_words = STRUCTURE_WORDS

    rarity = staticmethod(frequency.rarity)
    name_class = staticmethod(names.name_class)
    looks_foreign = staticmethod(identification.looks_foreign)
    expand = staticmethod(senses.expand)
    respell = staticmethod(spelling.respell)
    static_vectors = staticmethod(static.static_vectors)
    kinship = staticmethod(relatives.kinship)
    release_memory = staticmethod(static.release_vectors)

    @load_once
    def parser(self) -> Parser:
        return Parser(SETTINGS)

    def parse(self, texts: Sequence[RawText]) -> list[Text]:
        return self.parser().parse(texts)

    def is_content(self, word: Word) -> bool:
        return super().is_content(word) and word.lemma not in ("be", "not")

    def implies_negation(self, word: Word) -> bool:
        return super().implies_negation(word) or opposites.has_negative_affix(word)

    def equivalents(self, a: Text, b: Text, of_b: Language) -> list[tuple[range, range]]:
        equivalents = super().equivalents(a, b, of_b)
        if of_b == self:
            equivalents += equal_idioms(a, b)
        return equivalents

    def is_negator(self, word: Word) -> bool:
        return word.lemma in ("not", "no")

    @load_once
    def lexicon(self, encoder: Encoder) -> Lexicon:
        if encoder.is_multilingual:  # the lemma vectors are centred for another encoder
            return Lexicon()
        return Lexicon(
            {"lemma-vectors": LemmaVectors(encoder), "form-vectors": FormVectors()},
            taxonomy.BY_NAME,
            {"esa-wikipedia": esa.article_space, "esa-wiktionary": esa.entry_space},
        )
