import json
import pickle
import re

import conllu
import pytest

import semsim
from semsim.errors import InputError
from semsim.pipeline.scoring.comparison import Comparison
from semsim.workflows import batch
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.texts import read_texts


def with_tabs(text):
    return re.sub(r"(?m)^\d.*", lambda line: line[0].replace(" ", "\t").replace("~", " "), text)


A = with_tabs("""\
# newdoc
# a remark without a value
# note = one
# note = two
# text = We cannot stay in New York. Go!
1 We we PRON PRP Case=Nom|Number=Plur 4 nsubj 4:nsubj _
2-3 cannot _ _ _ _ _ _ _ _
2 can can AUX MD _ 4 aux _ _
3 not not PART RB _ 4 advmod _ _
4 stay abide VERB VB _ 0 root _ Gloss=a|Gloss=b|Bare
4.1 stay stay VERB _ _ _ _ 4:conj CopyOf=4
5 in in ADP IN _ 6 case _ _
6 New~York New~York PROPN NNP _ 4 obl _ SpaceAfter=No
7 . . PUNCT . _ 4 punct _ _
8 Go go INTJ UH _ 4 parataxis _ _

""")
B = with_tabs("""\
1 We _ _ _ _ _ _ _ _
2 stay _ _ _ _ _ _ _ _
3 in _ _ _ _ _ _ _ _
4 New~York _ _ _ _ _ _ _ _

""")


def saved(folder, name, content):
    (folder / name).write_text(content, "utf-8")
    return folder / name


def test_the_pipeline_uses_the_given_words_and_parse_and_fills_the_gaps(tmp_path):
    ((a, b),) = Corpus.of(read_texts(saved(tmp_path, "both.txt", A + B))).pairs
    result = semsim.compare(a, b)
    assert result.words["a"] == ["We", "can", "not", "stay", "in", "New York", ".", "Go"]
    assert (result.lemmas["a"][3], result.pos["a"][7]) == ("abide", "INTJ")
    assert {(3, 5, "obl_in"), (3, 7, "parataxis")} <= set(result.dependencies["a"])
    assert "obl_in" in result.to_svg()
    assert result.pos["b"][:2] == ["PRON", "VERB"] and (1, 0, "nsubj") in result.dependencies["b"]
    text, _ = Comparison.of(a, b, semsim.load_model()).texts
    assert {word.sentence for word in text.words} == {0}

    work = batch.Work(semsim.load_model(), "align")
    assert work.key(batch.BatchItem(a, b)) != work.key(batch.BatchItem(tuple(a), b))
    assert pickle.loads(pickle.dumps(a)) == a != tuple(a)


def test_the_output_adds_only_links_and_is_read_again(run, tmp_path):
    files = saved(tmp_path, "a.conllu", A), saved(tmp_path, "b.conllu", B.replace("\n", "\r\n"))
    out, again = tmp_path / "out.conllu", tmp_path / "again.conllu"
    assert run("align", *files, "-o", out)[0] == run("align", out, "-o", again)[0] == 0
    written = out.read_text("utf-8")
    assert again.read_text("utf-8") == written
    assert re.sub(r"AlignedTo=[\d,]+", "_", re.sub(r"\|AlignedTo=[\d,]+", "", written)) == A + B
    assert conllu.parse(written)[0].filter(form="New York")[0]["misc"]["AlignedTo"] == "4"

    gold = saved(tmp_path, "gold", run("align", *files)[1])
    status, scores, _ = run("align", *files, "--gold", gold, "--system", out, "--json")
    assert (status, [system["aer"] for system in json.loads(scores)["systems"].values()]) == (
        0,
        [0, 0],
    )


def test_a_result_is_written_as_two_trees_with_its_links():
    result = semsim.compare("The ferry doesn’t run. It is late.", "The boat is late.")
    a, b = conllu.parse(result.to_conllu())
    assert [token["form"] for token in a] == result.words["a"]
    assert [token["upos"] for token in b] == result.pos["b"]
    assert result.lemmas["b"][1:3] == ["boat", "be"] and result.pos["b"][1:3] == ["NOUN", "AUX"]
    assert [token["head"] for token in a].count(0) == 1
    misc = [token["misc"] or {} for token in a]
    spaces = ["" if "SpaceAfter" in attributes else " " for attributes in misc]
    spelt = "".join(token["form"] + space for token, space in zip(a, spaces, strict=True))
    assert spelt.strip() == a.metadata["text"]
    links = {
        (position, int(partner) - 1)
        for position, attributes in enumerate(misc)
        for partner in filter(None, attributes.get("AlignedTo", "").split(","))
    }
    assert links and links == {(link.a, link.b) for link in result.links}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (A, "1 sentence, so"),
        (A + B.strip() + "\n" + B, "Line 21 of .* ID 1, where 5 is due"),
        (A.replace("6\tcase", "60\tcase") + B, "Line 12 of .* HEAD 60"),
        (A.replace("0\troot", "1\tccomp") + B, "line 6 of .* circle"),
        (A.replace("6\tcase", "six\tcase") + B, "Line 12 of .* no number"),
        (A + B.replace("\t", " "), "Line 17 of .* 1 column"),
        ("# global.columns = ID FORM\n1\tWe\n", "CoNLL-U Plus"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(tmp_path, content, expected):
    with pytest.raises(InputError, match=expected):
        read_texts(saved(tmp_path, "pairs.conllu", content))


@pytest.mark.parametrize("name", ["pairs.conllu", "pairs.txt"])
def test_other_commands_refuse_it_by_name(run, tmp_path, name):
    path = saved(tmp_path, name, B + A)
    for command in (
        ["score", path],
        ["score", path, path],
        ["evaluate", path],
        ["train", path, "-o", tmp_path / "model"],
        ["diff", path, path],
        ["align", path, saved(tmp_path, "lines.txt", "One.\nTwo.\n")],
    ):
        status, out, err = run(*command)
        assert (status, out, "holds CoNLL-U" in err) == (2, "", True), command
