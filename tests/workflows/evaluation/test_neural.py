"""`--neural` on tiny models with random weights, against their forward pass in transformers."""

import json
from itertools import pairwise

import pytest
from scipy import stats

import semsim
from semsim.errors import ResourceError
from semsim.workflows.evaluation import neural
from tests.samples import write_tsv

pytestmark = [
    pytest.mark.torch,
    pytest.mark.skipif(not neural.is_available(), reason="the neural extra is not installed"),
]

HEADER = ("text_a", "text_b", "gold")
ROWS = [
    ("a dog runs", "a dog runs fast", 4.5),
    ("a cat sleeps", "", 3.0),  # unscored, and must not shift the scores after it
    ("a cat sleeps", "the dog runs", 1.0),
    ("the cat runs fast", "a cat runs", 4.0),
    ("the dog sleeps", "a cat sleeps", 2.0),
]
USABLE = [row for row in ROWS if row[1]]


def build(folder, architecture, labels=1):
    """Saves a one-layer BERT, and returns its forward pass."""
    import torch
    import transformers

    folder.mkdir()
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    words += ["a", "the", "dog", "cat", "runs", "sleeps", "fast"]
    (folder / "vocab.txt").write_text("\n".join(words))
    tokenizer = transformers.BertTokenizer.from_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=8,
        initializer_range=0.5,
        num_labels=labels,
    )
    torch.manual_seed(0)
    network = getattr(transformers, architecture)(config).eval().requires_grad_(False)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return lambda *texts: network(**tokenizer(*texts, return_tensors="pt"))


def check(run, folder, expected):
    name, file = str(folder), write_tsv(folder.with_suffix(".tsv"), ROWS, HEADER)
    assert min(abs(x - y) for x, y in pairwise(expected)) > 1e-4
    scores = semsim.evaluate(file, neural=name).to_frame()[name]
    assert scores.isna().tolist() == [False, True, False, False, False]
    assert scores.dropna().tolist() == pytest.approx(expected, abs=1e-5)
    status, out, _ = run("evaluate", file, "--neural", name, "--json")
    r = stats.pearsonr(expected, [gold for *_, gold in USABLE])[0]
    assert status == 0 and json.loads(out)["systems"][name]["pearson"] == pytest.approx(r, abs=1e-3)


def test_a_bi_encoder_gives_the_cosine_of_mean_vectors(run, tmp_path):
    forward, expected = build(tmp_path / "bi", "BertModel"), []
    for a, b, _ in USABLE:
        x, y = (forward(text).last_hidden_state[0].mean(0) for text in (a, b))
        expected.append(float(x @ y / x.norm() / y.norm()))
    check(run, tmp_path / "bi", expected)


def test_a_cross_encoder_gives_the_sigmoid_of_its_logit(run, tmp_path):
    forward = build(tmp_path / "cross", "BertForSequenceClassification")
    check(run, tmp_path / "cross", [float(forward(a, b).logits.sigmoid()) for a, b, _ in USABLE])


def test_a_classifier_is_refused(tmp_path):
    build(tmp_path / "nli", "BertForSequenceClassification", labels=3)
    with pytest.raises(ResourceError, match="gives labels"):
        semsim.evaluate(USABLE, neural=str(tmp_path / "nli"))
