import pytest

from semsim import resources


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """Holds the backbone `tiny`: a random DeBERTa-v3 with the small reader's tokenizer."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from training.workspace import Workspace

    workspace = Workspace(tmp_path_factory.mktemp("workspace"))
    config = transformers.DebertaV2Config(
        vocab_size=128_100,
        hidden_size=16,
        pooler_hidden_size=16,
        intermediate_size=32,
        num_hidden_layers=3,
        num_attention_heads=2,
        relative_attention=True,
        position_buckets=256,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        initializer_range=0.2,
        id2label={0: "contradiction", 1: "entailment", 2: "neutral"},
        label2id={"contradiction": 0, "entailment": 1, "neutral": 2},
    )
    torch.manual_seed(0)
    folder = workspace.backbone("tiny")
    transformers.DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    tokenizer = resources.require(resources.SMALL_READER) / "tokenizer.json"
    (folder / "tokenizer.json").write_bytes(tokenizer.read_bytes())
    return workspace


@pytest.fixture(scope="session")
def examples():
    """Examples of unequal lengths, which between them have every kind of label."""
    from training.claims.example import CONTRADICTED, claim
    from training.reader.example import CHANGED, Example, LabelledSide

    old, new = (
        LabelledSide.of("Tickets cost 5 euros.", 0),
        LabelledSide.of("Tickets cost 9 euros.", 0),
    )
    old.mark([2], "number")
    new.mark([2], "number")
    dog, hound = LabelledSide.of("Dogs bark"), LabelledSide.of("Hounds bay loudly")
    dog.phrases = {0: (True, "equivalent", 5.0), 1: (True, "similar", 4.0)}
    hound.phrases = {0: (True, "equivalent", 5.0), 2: (True, "unaligned", 0.0)}
    source = LabelledSide.of("The museum, which is near the old harbour, is closed on Mondays.")
    listed = [
        Example(old, new, True, CHANGED, ("contradiction",) * 2),
        Example.same("He bought a car.", "He purchased an automobile last week."),
        Example(
            LabelledSide.of("A man sings."),
            LabelledSide.of("A woman plays chess."),
            score=(1.0, 1.0),
        ),
        Example(dog, hound, word_links={(0, 0), (1, 1)}, phrase_links={(0, 0), (1, 2)}),
        claim(source, LabelledSide.of("It opens daily.", 0), CONTRADICTED),
    ]
    return [example.plain() for example in listed]


@pytest.fixture
def new_network(workspace):
    """Makes the same untrained network at each call."""
    from training.reader import train
    from training.reader.recipes import NetworkRecipe

    return lambda: train.new_network(NetworkRecipe("tiny", 4, 1, ()), workspace)


@pytest.fixture
def batch_of(workspace):
    """Makes one batch of tensors, whose rows are sorted by length."""
    from training.devices import CPU
    from training.reader.batches import reading_batches
    from training.reader.forward import on_device

    def batch_of(examples):
        (batch,) = reading_batches(examples, workspace.backbone("tiny"), 1000)
        return on_device(batch, CPU)

    return batch_of


@pytest.fixture
def in_float32(monkeypatch):
    """Trains on the CPU, as one without bfloat16 would."""
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
