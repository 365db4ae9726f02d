"""French: its parser and its negators. Its words for quantities are in `numerals.py`."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import spacy_model
from semsim.lang.fr.numerals import NUMERALS
from semsim.lang.fr.structure import STRUCTURE_WORDS


class French(UniversalLanguage):
    name = "fr-1"
    code = "fr"
    title = "French"
    parser = spacy_model(
        "fr_core_news_md",
        size=39_895_842,
        checksum="39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab",
        contents="a2a2506570e9a8c52a0a42434869555b244e2ce0e36015ba51cb69aef729d963",
    )
    fused = "aux?|du|des"
    numerals = NUMERALS
    structure_words = STRUCTURE_WORDS
    negators = Negators(
        words="ne n' pas non jamais rien aucun aucune ni sans nul nulle guère",
        idioms=(
            r"(ne |n')(\w+ )?pas (seulement|que)|(non|pas) seulement|ou (non|pas)|non ?[,.]|"
            r"sans (doute|cesse)|n'importe|n'est-ce pas|(un|le|les|des|premiers?|faux|"
            r"de) pas(?! de)|(à|que|si) jamais"
            # By itself ne denies nothing: ne … que means only.
            r"|n(?=(e |')(?!([^ ,.;]+ ){0,4}(plus|personne)\b))(?<!personne n)"
            r"(e|')"
        ),
        agree=True,
    )
