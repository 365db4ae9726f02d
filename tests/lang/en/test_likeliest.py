import pytest

from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.likeliest import likeliest_senses
from semsim.lang.en.wordnet.senses import find_sense

# Two nouns, and a piece of the definition of the sense that each is meant in. Model-labelled.
CHOSEN_ON = [
    ("king", "queen", "male sovereign", "female sovereign"),
    ("queen", "cup", "female sovereign", "small open"),
    ("coffee", "cup", "beverage", "small open"),
    ("queen", "bee", "fertile female", "insect"),
    ("tiger", "lion", "feline", "feline"),
    ("bank", "money", "financial inst", "medium of exchange"),
    ("bank", "river", "sloping", "stream"),
    ("plant", "tree", "botany", "woody"),
    ("mouse", "keyboard", "electronic", "keys"),
    ("mouse", "rat", "rodent", "rodent"),
    ("cat", "dog", "feline mammal", "Canis"),
    ("apple", "orange", "fruit", "fruit"),
    ("car", "automobile", "motor veh", "motor veh"),
    ("violin", "guitar", "bowed", "stringed"),
    ("doctor", "nurse", "medical pract", "skilled in caring"),
    ("star", "planet", "celestial", "celestial"),
    ("table", "chair", "furniture", "seat for one"),
    ("bat", "ball", "club", "round object"),
    ("book", "magazine", "written work", "periodic"),
    ("spring", "summer", "season of growth", "warmest"),
    ("crane", "bird", "wading", "vertebrates"),
    ("teacher", "student", "occupation", "learner"),
    ("house", "school", "dwelling", "educational inst"),
    ("man", "woman", "adult person", "adult female"),
    ("chicken", "horse", "domestic fowl", "quadruped"),
]
HELD_OUT = [
    ("queen", "woman", "female sovereign", "adult female"),
    ("queen", "president", "female sovereign", "chief exec"),
    ("queen", "banana", "female sovereign", "fruit"),
    ("wolf", "fox", "canine", "carnivorous"),
    ("plant", "factory", "industrial", "plant consisting"),
    ("plant", "flower", "botany", "plant cultivated"),
    ("coast", "shore", "shore of a sea", "land along"),
    ("pen", "pencil", "writing", "writing"),
    ("train", "bus", "locomotive", "many passengers"),
    ("bread", "butter", "dough", "emulsion"),
    ("cell", "tissue", "biology", "aggregate of cells"),
    ("court", "judge", "conduct judicial", "public official"),
    ("piano", "drum", "keyboard instr", "percussion"),
    ("sun", "moon", "star that", "natural satellite of the Earth"),
    ("pig", "cow", "swine", "female of domestic"),
    ("knife", "fork", "edge tool", "cutlery"),
    ("boy", "girl", "youthful male", "youthful female"),
    ("ship", "boat", "vessel", "small vessel"),
    ("seal", "whale", "marine", "cetacean"),
    ("bass", "trout", "fish", "fish"),
    ("tea", "milk", "beverage", "white nutritious"),
    ("computer", "phone", "machine for", "electronic equip"),
    ("city", "village", "densely", "smaller than a town"),
    ("shirt", "tie", "garment", "neckwear"),
    ("tiger", "table", "feline", "furniture"),
]


@pytest.mark.parametrize(
    ("pairs", "right", "right_by_order"), [(CHOSEN_ON, 46, 40), (HELD_OUT, 45, 38)]
)
def test_it_beats_wordnets_order(pairs, right, right_by_order):
    net = wordnet()
    found = []
    first = []
    for a, b, *pieces in pairs:
        for word, name, piece in zip((a, b), likeliest_senses(a, b), pieces, strict=True):
            found.append(piece in net.definition(find_sense(name)))
            first.append(piece in net.definition(net.senses(word, "n")[0]))
    assert (sum(found), sum(first)) == (right, right_by_order)


@pytest.mark.parametrize("other", ["king", "cup", "queen", "quickly", "zorblat"])
def test_a_queen_is_a_sovereign(other):
    assert likeliest_senses("queen", other)[0] == "queen#n#2"


def test_beside_a_bee_she_is_an_insect():
    assert likeliest_senses("bee", "queen")[1] == "queen#n#1"
