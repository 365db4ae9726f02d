"""The facts that a click on a word in the picture shows."""

from collections.abc import Sequence

from semsim.core.alignment import Alignment
from semsim.core.link import Link, mirror
from semsim.core.passage import Passage
from semsim.core.text import Text, Word
from semsim.render.scene import Scene
from semsim.render.typography import shorten, signed

# A card has room for this many linked words, and this many that came close.
_MOST_PARTNERS = 8
_MOST_RUNNERS_UP = 3
# A lower weight would be shown as 0.00.
_LEAST_WEIGHT = 0.005

# Each fact as its label and its value.
WordCard = list[tuple[str, str]]


def cards(scene: Scene, alignment: Alignment, passage: Passage) -> dict[str, WordCard]:
    """Return the card of each word in the passage, by the word's name, such as a12."""
    by_name = {}
    for side, text, other, positions, links in (
        ("a", scene.a, scene.b, passage.a, scene.links),
        ("b", scene.b, scene.a, passage.b, mirror(scene.links)),
    ):
        for position in positions:
            name = f"{side}{position}"
            word = text.words[position]
            partners = _partners(links, position)
            runners_up = _runners_up(alignment, side, position, partners)
            unlinked = "collapsed into an arc" if position in text.collapsed else "nothing"
            card = [
                ("Word", shorten(word.form)),
                ("Lemma", shorten(word.lemma)),
                ("Tag", _tag(word)),
                ("Linked to", _listed(other, partners, _MOST_PARTNERS) or unlinked),
                ("Runners-up", _listed(other, runners_up, _MOST_RUNNERS_UP) or "none"),
            ]
            if name in scene.effects:
                card.append(("Adds or costs", signed(scene.effects[name])))
            by_name[name] = card
    return by_name


def _partners(links: Sequence[Link], position: int) -> dict[int, float]:
    """Return the weights of a word's links, by the position of the word at their other end."""
    return {link.b: link.weight for link in links if link.a == position}


def _runners_up(
    alignment: Alignment, side: str, position: int, partners: dict[int, float]
) -> dict[int, float]:
    """Return the weights of the most similar words that a word is not linked to, best first."""
    candidates = alignment.candidates(side, position, len(partners) + _MOST_RUNNERS_UP)
    return {
        candidate: weight
        for candidate, weight in candidates
        if candidate not in partners and weight >= _LEAST_WEIGHT
    }


def _tag(word: Word) -> str:
    """Return the word's part-of-speech tag, with its meaning if spaCy knows it."""
    from spacy.glossary import GLOSSARY

    return f"{word.tag} ({GLOSSARY[word.tag]})" if word.tag in GLOSSARY else word.tag


def _listed(text: Text, weights: dict[int, float], most: int) -> str:
    shown = list(weights.items())[:most]
    return ", ".join(
        f"{shorten(text.words[position].form)} {weight:.2f}" for position, weight in shown
    )
