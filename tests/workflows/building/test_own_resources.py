import bz2
import math
import shutil
import struct
from collections import Counter

import numpy as np
import pytest
from scipy import sparse

import semsim
from semsim.errors import InputError, ModelError
from semsim.lang.en.esa import ConceptSpace
from semsim.pipeline.scoring.models.vector_files import FORMS, load_vectors
from semsim.workflows.building import corpus, vectors
from tests.samples import graded_pairs, parse

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<page><title>Cat</title><ns>0</ns><revision><text>{{Box|{{inner}}}} The '''cat''' hunts
[[Mouse|mice]] and purrs.&lt;ref&gt;volcano&lt;/ref&gt;
[[File:x.png|a [[lava]] lamp]]</text></revision></page>
<page><title>Kitten</title><ns>0</ns><redirect title="Cat"/>
<revision><text>x</text></revision></page>
<page><title>Talk:Cat</title><ns>1</ns><revision><text>lava</text></revision></page>
<page><title>Volcano</title><ns>0</ns><revision><text>It spits [[lava]].</text></revision></page>
</mediawiki>"""


def cosine(model, a, b):
    return model.matrix(
        parse(f"The {a} sells a boat.").words[1:2], parse(f"The {b} sells a boat.").words[1:2]
    )[0, 0]


def test_window_counts_are_those_of_a_plain_loop():
    text = parse("The old dog saw the young cat near the house. It ran.")
    terms, positions = vectors.DESIGNS["window"].contexts(text)
    targets = sorted(set(terms))
    expected = Counter(
        (terms[i], terms[j])
        for i, first in enumerate(text.tokens)
        for j, second in enumerate(text.tokens)
        if 0 < abs(i - j) <= 4 and first.sentence == second.sentence
    )
    counts = vectors.count_contexts([(terms, positions)], targets).todok()
    assert {(targets[i], targets[j]): n for (i, j), n in counts.items()} == expected
    assert "dog_N" in targets


def test_log_likelihood_by_hand():
    scores = vectors.log_likelihood(sparse.csr_array([[3.0, 1], [1, 3]])).toarray()
    assert scores == pytest.approx(np.eye(2) * 2 * (3 * math.log(3 / 2) - 1))


@pytest.mark.parametrize(
    ("kind", "role"), [("window", "lemma-vectors"), ("dependency", "form-vectors")]
)
def test_built_vectors_serve_a_recipe_and_travel_with_it(run, tmp_path, kind, role):
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    (here / "corpus.txt").write_text("\n".join(a for a, _, _ in graded_pairs(200)))
    assert run("resources", "build", kind, here / "corpus.txt", "-o", here / "vectors")[0] == 0
    built = load_vectors(here / "vectors", FORMS)
    assert cosine(built, "farmer", "pilot") > cosine(built, "farmer", "lamp")

    semsim.train(graded_pairs(40), "semantiklue", resources={role: here / "vectors"}).save(
        here / "model"
    )
    shutil.move(here, there)
    result = semsim.compare("The farmer sings.", "The pilot sings.", there / "model")
    unknown = next(
        c for c in result.contributions if c.name == f"{role.split('-')[0]}_unknown_words"
    )
    assert unknown.value == 2 and role in result.signature
    (tmp_path / "alone").write_bytes((there / "model").read_bytes())
    with pytest.raises(ModelError, match="is missing"):
        semsim.load_model(tmp_path / "alone")


def test_esa_from_a_dump(run, tmp_path):
    (tmp_path / "wiki.xml.bz2").write_bytes(bz2.compress(DUMP.encode()))
    _, out, _ = run("resources", "build", "esa", tmp_path / "wiki.xml.bz2", "-o", tmp_path / "esa")
    assert "in 2 documents" in out
    space = ConceptSpace.load(tmp_path / "esa")
    assert space.cosine(parse("cats").words, parse("mouse").words) == pytest.approx(1)
    assert space.cosine(parse("cats").words, parse("lava").words) == 0
    model = semsim.train(graded_pairs(30), "ukp", resources={"esa-wikipedia": tmp_path / "esa"})
    values = {c.name: c.value for c in semsim.compare("volcano", "lava", model).contributions}
    assert values["esa_wikipedia"] == pytest.approx(1)


def test_passages_lose_nothing_of_a_long_line(tmp_path):
    (tmp_path / "a.txt").write_text("word " * 3000 + "x" * 5000)
    passages = list(corpus.passages([tmp_path]))
    assert max(map(len, passages)) <= 2000
    assert "".join(passages).replace(" ", "") == "word" * 3000 + "x" * 5000


@pytest.mark.parametrize("kind", ["window", "esa"])
def test_too_little_text(run, tmp_path, kind):
    (tmp_path / "a.txt").write_text("Hello there.")
    status, _, err = run("resources", "build", kind, tmp_path / "a.txt", "-o", tmp_path / "out")
    assert status == 2 and "Give " in err


GLOVE = b"Farmer 0 1\nfarmer 1 0\n. . . 1 1\npilot 0.6 0.8\n"
BINARY = b"2 2\nfarmer " + struct.pack("<2f", 1, 0) + b"\npilot " + struct.pack("<2f", 0.6, 0.8)


@pytest.mark.parametrize("content", [GLOVE, b"4 2\r\n" + GLOVE.replace(b"\n", b" \r\n"), BINARY])
def test_glove_and_word2vec_files(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    assert cosine(load_vectors(tmp_path / "vectors", FORMS), "farmer", "pilot") == pytest.approx(
        0.6
    )


@pytest.mark.parametrize(
    "content", [b"", BINARY[:-2], b"9 2\n" + GLOVE, GLOVE + b"x 1\n", b"some prose here"]
)
def test_damaged_vector_files(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match="word2vec or GloVe"):
        load_vectors(tmp_path / "vectors", FORMS)
