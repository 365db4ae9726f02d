import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import datasets
from semsim import resources
from semsim.core.checks import MAX_CHARACTERS, check
from semsim.core.text import Word
from semsim.errors import InputError
from semsim.lang.common import parser
from semsim.lang.en import relations
from semsim.lang.en.collapse import collapse
from semsim.lang.en.identification import looks_foreign
from semsim.lang.en.language import English
from semsim.lang.en.parser import SETTINGS
from semsim.runtime.background import Background
from tests.samples import parse


def edges(sentence):
    text = parse(sentence)
    return {
        f"{label}({text.words[head].form}, {text.words[dependent].form})"
        for head, dependent, label in text.graph.edges(data="label")
    }


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The tenant was sued by the landlord.", "nsubjpass(sued, tenant); agent(sued, landlord)"),
        (
            "The girls and the boys bought apples, pears or plums.",
            "conj_and(girls, boys); nsubj(bought, boys); conj_or(apples, pears); "
            "conj_or(apples, plums); dobj(bought, pears); dobj(bought, plums)",
        ),
        ("She opened the door and left.", "conj_and(opened, left); nsubj(left, She)"),
        ("The car was stolen and sold.", "nsubjpass(stolen, car); nsubjpass(sold, car)"),
        ("He robbed a bank and was arrested.", "nsubj(robbed, He); nsubjpass(arrested, He)"),
        ("I saw the man who loves you.", "relcl(man, loves); nsubj(loves, man)"),
        ("I read the book that she wrote.", "dobj(wrote, book); nsubj(wrote, she)"),
        ("The box in which she kept letters was stolen.", "prep_in(kept, box)"),
        ("The cat crawled out from under the bed.", "prep_from_under(crawled, bed)"),
        (
            "He stood in front of the house because of the rain.",
            "prep_in_front_of(stood, house); prep_because_of(stood, rain)",
        ),
        (
            "The key to the door of the shed is lost.",
            "prep_to(key, door); prep_of(door, shed)",
        ),
        (
            "They play in the house and on the roof.",
            "prep_in(play, house); prep_on(play, roof); conj_and(house, roof)",
        ),
        ("She walks to and from school.", "prep_to_and_from(walks, school)"),
        ("He left without paying.", "prepc_without(left, paying)"),
        ("Dogs bark.\n\nThe cats sleep.", "nsubj(sleep, cats)"),
    ],
)
def test_collapsed_dependencies(sentence, expected):
    assert set(expected.split("; ")) <= edges(sentence)


def test_collapsed_words_and_punctuation_are_not_nodes():
    text = parse("The cat sat on Ann's mat, and purred.")
    assert [word.form for word in text.nodes] == ["The", "cat", "sat", "Ann", "mat", "purred"]
    assert [text.words[position].form for position in sorted(text.collapsed)] == ["on", "'s", "and"]


def test_each_repeated_word_is_its_own_node():
    graph = parse("the cat and the dog and the bird").graph
    assert [word.form for _, word in graph.nodes(data="word")].count("the") == 3


def test_given_tokens_are_kept():
    assert [w.form for w in parse(["New York", "is", "n't", "small"]).words][::2] == [
        "New York",
        "n't",
    ]


@given(st.text(min_size=1, max_size=40).filter(str.split))
def test_words_point_into_the_string(string):
    words = parse(string).typed.words
    assert "".join(string[word.start : word.end] for word in words) == "".join(string.split())


@st.composite
def trees(draw):
    size = draw(st.integers(1, 9))
    order = draw(st.permutations(range(size)))
    heads = {order[0]: order[0]}
    heads |= {order[k]: order[draw(st.integers(0, k - 1))] for k in range(1, size)}
    kinds = st.sampled_from(
        [
            ("of", "IN"),
            ("out", "IN"),
            ("and", "CC"),
            ("who", "WP"),
            ("'s", "POS"),
            ("x", "NN"),
            (",", ","),
        ]
    )
    labels = st.sampled_from(["prep", "pobj", "pcomp", "conj", "cc", "relcl", "nsubj", "case"])
    return [
        Word(k, form, form, "VERB", tag, heads[k], draw(labels), "", 0, 0, False, tag == ",")
        for k, (form, tag) in enumerate(draw(st.lists(kinds, min_size=size, max_size=size)))
    ]


@settings(max_examples=600)
@given(trees())
def test_any_tree_collapses_to_edges_between_remaining_words(words):
    dependencies, collapsed = collapse(words)
    gone = collapsed | {word.position for word in words if word.is_punctuation}
    assert all(not {head, dependent} & gone for head, dependent, _ in dependencies)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Text B is empty"),
        (" \n\t\u200b", "Text B is empty"),
        ([], "Text B is empty"),
        (["a", " "], "empty token"),
        ("x" * (MAX_CHARACTERS + 1), "limit is 20,000"),
        (None, "not NoneType"),
        (b"bytes", "not bytes"),
        ("a\udcff", "invalid character"),
    ],
    ids=range(8),
)
def test_bad_text_names_its_side_and_fault(text, message):
    with pytest.raises(InputError, match=message):
        check(text, "B")


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Der Hund läuft schnell.", True),
        ("Le chat est sur la table.", True),
        ("El perro corre por el parque.", True),
        ("今天天气很好", True),
        ("שלום עולם", True),
        ("Dogs bark.", False),
        ("Wheat prices rose sharply in São Paulo", False),
        ("1.5", False),
    ],
)
def test_other_languages_are_noticed(text, foreign):
    assert looks_foreign(parse(text)) == foreign


def test_relation_hierarchy():
    assert relations.lineage("prep_in") == ("prep_in", "prep", "mod", "dep")
    assert relations.distance("nsubjpass", "dobj") == 6  # up three to arg, down three
    assert relations.distance("compound", "amod") == 2


def test_the_tuned_parser_agrees_with_spacy_as_it_ships():
    import spacy

    texts = [row[2] for row in datasets.minimal_pairs("train")[:60] if "'" not in row[2]]
    docs = spacy.load(resources.require(resources.PARSER)).pipe(texts)
    for text, doc in zip(English().parse(texts), docs, strict=True):
        analysis = [(word.tag, word.head, word.relation, word.entity) for word in text.words]
        assert analysis == [(t.tag_, t.head.i, t.dep_, t.ent_type_) for t in doc]
        assert [word.lemma for word in text.words] == [token.lemma_.lower() for token in doc]


def test_the_vocabulary_does_not_grow_without_end(monkeypatch):
    before = parse("Zorblat frimps the quoxes.")
    monkeypatch.setattr(parser, "_MOST_LEXEMES", len(English().parser().nlp.vocab) - 1)
    parse("A dog.")
    monkeypatch.undo()
    assert "Zorblat" not in English().parser().nlp.vocab
    assert parse(before.string).words == before.words


def test_a_short_text_does_not_wait_for_a_long_one():
    shared = parser.Parser(SETTINGS)
    shared.open_express_lane()
    with shared._lock:  # as while a long text is being parsed
        long, short = (
            Background(lambda _, n=n: shared.parse(["A dog ran. " * n])) for n in (150, 1)
        )
        assert short.result(60)[0].words == parse("A dog ran. ").words and not long.done()
    assert len(long.result()[0].words) == 600
