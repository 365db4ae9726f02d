"""The cards of the four models that run a cross-encoder."""

from dataclasses import replace

from semsim.lang.registry import LANGUAGES
from semsim.models.cards import Card

_ENGLISH = Card(
    training_data="Labelled by people: MQM of WMT 2020 (Freitag et al. 2021), RAGTruth (Niu et al. "
    "2024), DeFacto (Liu et al. 2023), EVOUNA (Wang et al. 2023), NQ301 (Kamalloo et al. 2023), "
    "arXivEdits (Jiang et al. 2022), IteraTeR (Du et al. 2022), STS-B (Cer et al. 2017), PAWS "
    "(Zhang et al. 2019), DEMETR (Karpinska et al. 2022), counterfactual NLI (Kaushik et al. "
    "2020), iSTS (Agirre et al. 2016) and MultiMWA (Lan et al. 2021). Also edits and claims made "
    "by rule, and the project's own model-labelled pairs",
    licence="The weights: CC BY-SA 4.0. "
    "MQM, EVOUNA and IteraTeR: Apache 2.0. RAGTruth, DeFacto, NQ301 and DEMETR: MIT, with "
    "source texts under their own terms. STS-B: scores CC BY-SA 4.0, texts mixed. PAWS: free for "
    "any use. Counterfactual NLI: Apache 2.0, texts CC BY-SA 4.0. iSTS: mixed. arXivEdits and "
    "MultiMWA: none stated. The backbone is nli-deberta-v3-xsmall (Apache 2.0). No text is part "
    "of the model.",
)
CARDS = {
    "reader": replace(
        _ENGLISH,
        title="Reader",
        summary="A cross-encoder reads both texts together and gives each word a cost. Links, "
        "parses and rules gather the words into differences and name them. The score is 5 less "
        "the costs.",
        limits="Misses some of the errors that translators find in real translations, and takes "
        "some free rewordings and rare idioms for changes. Knows little of the world.",
    ),
    "support": replace(
        _ENGLISH,
        title="Support",
        summary="Finds each sentence's evidence in the source, and reads the two together. The "
        "score is 5 times the probability that a sentence is wholly backed; the words in doubt "
        "pay the rest.",
        limits="Reads up to 130 words of evidence for a claim, so it cannot count or sum up across "
        "a source. Misses slight distortions, and doubts claims that need inference or knowledge "
        "of the world.",
    ),
    "answer": replace(
        _ENGLISH,
        title="Answer",
        summary="Reads the reply's final answer and the reference after the question. The score is "
        "5 times the probability that the reply gives that answer.",
        limits="Knows little of the world: a true answer that the reference does not name, or "
        "another name for the same thing, often counts as wrong. Made for short references.",
    ),
    "multilingual": Card(
        title="Multilingual",
        summary=f"For {', '.join(own.title for own in LANGUAGES.values())}, each with itself or "
        "with another. A multilingual cross-encoder gives each word a cost, as the reader does.",
        training_data="Labelled by people: MQM of WMT 2020 (Freitag et al. 2021), SwissGov-RSD "
        "(Wastl et al. 2025), STS-B (Cer et al. 2017) with Philip May's machine translations of "
        "it, PAWS-X (Yang et al. 2019), DEMETR (Karpinska et al. 2022), counterfactual NLI "
        "(Kaushik et al. 2020), iSTS (Agirre et al. 2016) and MultiMWA (Lan et al. 2021). Also "
        "edits made by rule, and the project's own model-labelled pairs",
        licence="The weights: CC BY-SA 4.0. MQM: Apache 2.0. SwissGov-RSD: labels CC BY. "
        "The rest as for the reader. The "
        "backbones are mDeBERTa-v3-base-xnli-multilingual-nli-2mil7 (MIT) and "
        "paraphrase-multilingual-MiniLM-L12-v2 (Apache 2.0), and the parsers have terms of their "
        "own. No text is part of the model.",
        limits="Misses many errors that translators find, and doubts some free translations. For "
        "English alone, the reader is better and faster.",
    ),
}
