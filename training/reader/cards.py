"""The cards of the models that run a cross-encoder."""

from dataclasses import replace

from semsim.lang.registry import MAIN_LANGUAGES
from semsim.pipeline.alignment.sources import NARROW, WIDE
from semsim.pipeline.scoring.models.cards import Card

_DATA = (
    "Labelled by people: MQM of WMT 2020 (Freitag et al. 2021) and of WMT 2023, RAGTruth (Niu et "
    "al. 2024), DeFacto (Liu et al. 2023), BUMP (Ma et al. 2023), FRANK (Pagnoni et al. 2021), "
    "BEGIN (Dziri et al. 2022), ExpertQA (Malaviya et al. 2024), Fool Me Twice (Eisenschlos et al. "
    "2021), FEVER Symmetric (Schuster et al. 2019), EVOUNA (Wang et al. 2023), NQ301 (Kamalloo et "
    "al. 2023), arXivEdits (Jiang et al. 2022), IteraTeR (Du et al. 2022), STS-B (Cer et al. "
    "2017), PAWS (Zhang et al. 2019), DEMETR (Karpinska et al. 2022), counterfactual NLI (Kaushik "
    "et al. 2020), NLI on Wikipedia (Bowman et al. 2020; Vania et al. 2020), iSTS (Agirre et al. "
    "2016) and MultiMWA (Lan et al. 2021). Made by a model or by rule: FactCG (Lei et al. 2025), "
    "SemAntoNeg (Vahtola et al. 2022), and the project's own edits, claims and model-labelled "
    "pairs, replies and answers"
)
_DISTILLED_DATA = (
    "Distilled from the large network, on the following, on variants of it made by rule, and on "
    "unlabelled pairs from APT (Nighojkar and Licato 2021), SemRel (Ousidhoum et al. 2024), "
    f"ParaSCI (Dong et al. 2021) and WMT 2021's translations. {_DATA}"
)
_MULTILINGUAL_DATA = (
    f"{_DATA}. In other languages: MQM against the source, SwissGov-RSD (Wastl et al. 2025), "
    "PAWS-X (Yang et al. 2019), DEMETR's sources, Philip May's machine translations of STS-B, the "
    "project's own model-labelled translations, and NTREX (Federmann et al. 2022) and Tatoeba "
    "with the network's own word links. The linker's ten weights were calibrated on people's links "
    "(Mihalcea and Pedersen 2003, Neubig 2011, Liu and Sun 2015) and on MultiMWA's dev part"
)

_LICENCES = (
    "The weights: CC BY-SA 4.0, which grants no rights in the training texts. No text is part of "
    "the model. Some texts are for research or non-commercial use only: those of MS MARCO and Yelp "
    "in RAGTruth, WMT's news in MQM and DEMETR, Opusparcus in SemAntoNeg, Microsoft Research's in "
    "STS-B, and SAMSum in SummEdits, which calibrates the model support. The articles of the BBC, "
    "CNN and the Daily Mail state no licence. NOTICE.md has the terms of every data set."
)
_LARGE_BACKBONE = (
    "DeBERTa-v3-large-mnli-fever-anli-ling-wanli (MIT), which learnt from MultiNLI, FEVER-NLI, "
    "ANLI (CC BY-NC 4.0), LingNLI and WANLI"
)
_SMALL_BACKBONE = (
    "nli-deberta-v3-xsmall (Apache 2.0), which learnt from SNLI (CC BY-SA 4.0) and MultiNLI"
)
_LARGE_LICENCES = f"{_LICENCES} The backbones are {_LARGE_BACKBONE}, and {_SMALL_BACKBONE}."
_SMALL_LICENCES = (
    f"{_LICENCES} The backbone is {_SMALL_BACKBONE}. Its teacher's backbone is {_LARGE_BACKBONE}."
)
_MULTILINGUAL_LICENCES = (
    f"{_LICENCES} "
    "The backbones are mDeBERTa-v3-base-xnli-multilingual-nli-2mil7 (MIT), which learnt "
    "from XNLI and ANLI (both CC BY-NC 4.0), MultiNLI, FEVER-NLI, LingNLI and WANLI, and "
    "paraphrase-multilingual-MiniLM-L12-v2 (Apache 2.0), whose paper uses TED talks (CC BY-NC-ND) "
    "among other parallel texts. The parsers have terms of their own."
)

_MAIN_TITLES = ", ".join(language.title for language in MAIN_LANGUAGES.values())
_MULTILINGUAL = Card(
    title="Multilingual",
    summary=f"For {_MAIN_TITLES}, each with itself or with another. "
    "A multilingual cross-encoder gives each word a cost, as the reader does.",
    training_data=_MULTILINGUAL_DATA,
    licence=_MULTILINGUAL_LICENCES,
    limits="Misses many errors that translators find, and doubts some free translations. For "
    "English alone, the reader is better.",
)


def _english_cards(words_of_evidence: int) -> dict[str, Card]:
    """Return what each English model does, whichever network it runs."""
    return {
        "reader": Card(
            title="Reader",
            summary="A cross-encoder reads both texts together and gives each word a cost. Links, "
            "parses and rules gather the words into differences and name them. The score is 5 less "
            "the costs.",
            limits="Misses some of the errors that translators find in real translations, and "
            "takes some free rewordings and rare idioms for changes. Knows little of the world.",
        ),
        "support": Card(
            title="Support",
            summary="Finds each sentence's evidence in the source, and reads the two together. The "
            "score is 5 times the probability that a sentence is wholly backed; the words in doubt "
            "pay the rest.",
            limits=f"Reads up to {words_of_evidence} words of evidence for a claim, so it cannot "
            "count or sum up across a long source. Misses slight distortions, and doubts claims "
            "that need inference or knowledge of the world.",
        ),
        "answer": Card(
            title="Answer",
            summary="Reads the reply's final answer and the reference after the question. The "
            "score is 5 times the probability that the reply gives that answer.",
            limits="Knows little of the world: a true answer that the reference does not name, or "
            "another name for the same thing, often counts as wrong. Made for short references.",
        ),
    }


def multilingual_card(name: str) -> Card:
    """Return the card of `multilingual`, or of `support` or `answer` on its network."""
    if name == "multilingual":
        return _MULTILINGUAL
    english = _english_cards(NARROW.words)[name]
    return replace(
        english,
        summary=f"{english.summary} It runs the multilingual network.",
        training_data=_MULTILINGUAL_DATA,
        licence=_MULTILINGUAL_LICENCES,
        limits=f"{english.limits} It learnt this task in English only.",
    )


def card(name: str, is_fast: bool = False) -> Card:
    """Return the card of `reader`, `support` or `answer` in English."""
    if not is_fast:
        large = _english_cards(WIDE.words)[name]
        large = replace(large, training_data=_DATA, licence=_LARGE_LICENCES)
        if name == "answer":
            return large
        summary = f"{large.summary} A small network reads first, and settles the clear cases."
        return replace(large, summary=summary)
    small = _english_cards(NARROW.words)[name]
    summary = f"{small.summary} It runs the small network, which is faster and less accurate."
    return replace(small, summary=summary, training_data=_DISTILLED_DATA, licence=_SMALL_LICENCES)
