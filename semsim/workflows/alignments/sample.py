"""The bundled sample, which opens with semsim's links and needs no network."""

from semsim import resources
from semsim.workflows.alignments import checks
from semsim.workflows.alignments.aligning import LinkedPair
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.link_files import read_links
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import SEMSIM
from semsim.workflows.alignments.store import SavedAlignments
from semsim.workflows.alignments.texts import read_texts

FOLDER = resources.PACKAGE_DATA / "samples" / "alignments"
TEXTS = FOLDER / "texts.txt"
GOLD = FOLDER / "gold.txt"
BASELINE = FOLDER / "baseline.txt"
BY_SEMSIM = FOLDER / "semsim.conllu"
"""The words with semsim's parses and links. `training/alignment_sample.py` writes it."""
LANGUAGE = "en,fr"

_NAME = "the English–French sample"
_CAVEAT = (
    "The sample is made up, and its gold links are model-labelled, so it is no benchmark. "
    "The baseline links words by their spelling and their place."
)


def saved_sample() -> SavedAlignments:
    """Return a new copy of the sample."""
    corpus = Corpus(_NAME, Corpus.of(read_texts(BY_SEMSIM)).pairs)
    board = Scoreboard.read(corpus, GOLD, {"baseline": BASELINE})
    saved = SavedAlignments.create(board, LANGUAGE, remark=_CAVEAT)
    links, _ = checks.checked_system(read_links(BY_SEMSIM, corpus, SEMSIM), corpus, board.gold)
    sentences = map(links.of_sentence, range(len(corpus)))
    saved.add_records(0, [LinkedPair(sorted(sure), None, "") for sure, _ in sentences])
    return saved
