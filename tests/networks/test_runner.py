import numpy as np
import pytest

from semsim import resources
from semsim.networks.manifest import Manifest
from semsim.networks.reader_input import Token, reader_input
from semsim.networks.reader_outputs import INFERENCES
from semsim.networks.runner import load_network
from semsim.networks.weights import quantise

SHIPPED = sorted(path.stem for path in resources.PACKAGE_DATA.glob("*.onnx"))
PREMISE = "A man is playing a guitar on the stage."
HYPOTHESES = {
    "entailment": "A man plays an instrument.",
    "contradiction": "Nobody is on the stage.",
    "neutral": "A man is playing a guitar for his daughter.",
}


def read(network, a, b):
    return reader_input(network.tokenizer, *([*map(Token, text.split())] for text in (a, b)))


def trained(name):
    from training.export import untrained

    manifest = Manifest.read(name)
    network = untrained(name, resources.CATALOGUE[manifest.backbone])
    network.load_adapter(resources.PACKAGE_DATA / manifest.adapter)
    return network.requires_grad_(False)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_manifest_names_the_revision_that_is_fetched(name):
    manifest = Manifest.read(name)
    assert manifest.revision == resources.CATALOGUE[manifest.backbone].source.revision


@pytest.mark.parametrize("name", SHIPPED)
def test_a_graph_holds_neither_weights_nor_stack_traces(name):
    graph = (resources.PACKAGE_DATA / Manifest.read(name).graph).read_bytes()
    assert len(graph) < 200_000 and b".py" not in graph


def test_quantised_weights_have_seven_bits_and_are_within_half_a_step():
    matrix = np.random.default_rng(0).normal(size=(5, 40)) * np.logspace(-2, 2, 5)[:, None]
    integers, scales = quantise(matrix)
    assert abs(integers).max(axis=0).tolist() == [63] * 5
    assert (abs(integers * scales - matrix.T) <= scales / 2).all()


@pytest.mark.parametrize(
    ("name", "label", "hypothesis"),
    [
        *(("reader", *case) for case in HYPOTHESES.items()),
        ("reader", "neutral", "The man is a famous Spanish singer."),
        *(("multilingual_reader", *case) for case in HYPOTHESES.items()),
    ],
)
def test_a_reader_tells_what_follows(name, label, hypothesis):
    network = load_network(name)
    ids, hints, pooling = read(network, PREMISE, hypothesis)
    forwards, _ = network.run(ids, hint_ids=hints, pooling=pooling)[3]
    assert INFERENCES[forwards.argmax()] == label


@pytest.mark.torch
def test_the_faster_attention_gives_what_transformers_gives_in_a_padded_batch():
    torch, _ = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from transformers import AutoModel

    from training.deberta import Deberta
    from training.downloads import backbone_folder
    from training.tensors import attention_padding

    ours = Deberta(backbone_folder(resources.SMALL_READER))
    theirs = ours.pretrained(AutoModel)
    for lengths in ([9, 14], [300]):  # distances beyond 128 share buckets
        ids = torch.from_numpy(
            np.random.default_rng(0).integers(9, 9000, (len(lengths), max(lengths)))
        )
        mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
        found = ours.hidden_states(ours.embed(ids), attention_padding(lengths))[-1]
        assert (found - theirs(ids, mask.long())[0])[mask].abs().max() < 1e-3


@pytest.mark.torch
@pytest.mark.parametrize("name", ["reader", "small_reader", "multilingual_reader"])
def test_a_reader_gives_what_pytorch_gives(name):
    torch, _ = pytest.importorskip("torch"), pytest.importorskip("onnxscript")
    network, twin = load_network(name), trained(name)
    ids, hints, pooling = read(network, PREMISE, HYPOTHESES["contradiction"])
    batch = [torch.tensor(values)[None] for values in (ids, hints, pooling)]
    expected = twin(twin.embed(batch[0]), *batch[1:])
    found = network.run(ids, hint_ids=hints, pooling=pooling)
    for logits, exact in zip(found, expected, strict=True):
        assert abs(logits - exact[0].numpy()).mean() < 0.15 * (
            exact.std() if exact.numel() > 1 else 3
        )  # quantisation


@pytest.mark.torch
def test_the_multilingual_encoder_gives_what_pytorch_gives():
    torch, _ = pytest.importorskip("torch"), pytest.importorskip("onnxscript")
    network, twin = load_network("multilingual"), trained("multilingual")
    tokenizer = network.tokenizer
    ids = [tokenizer.start, *tokenizer.encode("Ein Mann spielt Gitarre.")[0], tokenizer.end]
    for found, exact in zip(network.run(ids), twin(twin.embed(torch.tensor([ids]))), strict=True):
        assert torch.cosine_similarity(torch.tensor(found), exact[0]).min() > 0.98
