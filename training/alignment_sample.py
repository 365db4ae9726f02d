"""Makes the two systems' links in the sample of the Alignments page."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.alignments import aligning, sample
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.links import Links, SentenceLinks
from semsim.workflows.alignments.texts import read_texts


def baseline_links(a: Sequence[str], b: Sequence[str]) -> SentenceLinks:
    """Link each word of A to the word of B that is most alike in spelling and in place."""

    def likeness(in_a: int, in_b: int) -> float:
        spelling = SequenceMatcher(None, a[in_a].lower(), b[in_b].lower()).ratio()
        distance = abs((in_a + 0.5) / len(a) - (in_b + 0.5) / len(b))
        return spelling**2 - distance

    links = set()
    for in_a in range(len(a)):
        likenesses = [likeness(in_a, in_b) for in_b in range(len(b))]
        links.add((in_a, likenesses.index(max(likenesses))))
    return SentenceLinks(frozenset(links))


def build() -> None:
    texts = read_texts(sample.TEXTS)
    corpus = Corpus.of(texts)
    baseline = Links.from_sentences(baseline_links(a, b) for a, b in corpus.pairs)
    sample.BASELINE.write_text(baseline.to_pharaoh(), "utf-8", newline="\n")

    model = models.load(language=sample.LANGUAGE)
    linked = aligning.link_corpus(corpus, model, batch.Execution(jobs=1))
    treebank = "".join(aligning.as_conllu(texts, aligning.linked_pairs_of(linked)))
    sample.BY_SEMSIM.write_text(treebank, "utf-8", newline="\n")
