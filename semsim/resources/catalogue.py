"""The resources that are too large to ship in the package."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from semsim.resources.sources import CondaPackage, HubFiles, Received


class DownloadSource(Protocol):
    """A place from which one resource can be downloaded."""

    def download(self, folder: Path, received: Received) -> None: ...

    def published(self, checksums: Mapping[str, str]) -> bool:
        """Return whether these are the checksums of all the files to keep, by their paths."""


@dataclass(frozen=True)
class Resource:
    """A folder of files that semsim downloads on first use."""

    name: str
    title: str
    version: str
    download_bytes: int
    source: DownloadSource
    landmarks: tuple[str, ...]
    """Paths by which the resource's top folder is recognised."""
    parts: tuple[str, ...] = ()
    """What to keep of that folder; empty means all of it."""
    python_package: str | None = None
    """A package that makes the download needless where it is installed."""
    restriction: str = ""
    """What its licence forbids, which the user is told before it is fetched."""
    alternative: str = ""
    """How to do without it, which the user is told before any download starts."""


PARSER = Resource(
    name="parser",
    title="English parser and word vectors (spaCy's en_core_web_lg)",
    version="en_core_web_lg-3.8.0",
    download_bytes=310_436_575,
    source=CondaPackage(
        "spacy-model-en_core_web_lg-3.8.0-pyhd8ed1ab_0.conda",
        "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
        contents="689d5426bb8a6fd8fff359d18673785180f60a9a9f37c423b246ffc2f14ff8fe",
    ),
    landmarks=("config.cfg", "vocab/vectors", "parser/model"),
    python_package="en_core_web_lg",
)

ENCODER = Resource(
    name="encoder",
    title="Sentence encoder (all-MiniLM-L6-v2)",
    version="all-MiniLM-L6-v2",
    download_bytes=91_099_267,
    source=HubFiles(
        "Xenova/all-MiniLM-L6-v2",
        {
            "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
            "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        },
        revision="751bff37182d3f1213fa05d7196b954e230abad9",
    ),
    landmarks=("tokenizer.json", "onnx/model.onnx"),
    parts=("tokenizer.json", "onnx/model.onnx"),
)

READER = Resource(
    name="reader",
    title="Large cross-encoder (DeBERTa-v3-large-mnli-fever-anli-ling-wanli)",
    version="DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    download_bytes=878_831_495,
    source=HubFiles(
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        {
            "model.safetensors": "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
            "tokenizer.json": "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
        },
        revision="b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    ),
    landmarks=("model.safetensors", "tokenizer.json"),
    parts=("model.safetensors", "tokenizer.json"),
    alternative=(
        "With --fast (fast=True in Python), semsim does without the large network of 879 MB. "
        "It is then faster, but wrong more often."
    ),
)

SMALL_READER = Resource(
    name="small-reader",
    title="Small cross-encoder (nli-deberta-v3-xsmall)",
    version="nli-deberta-v3-xsmall",
    download_bytes=292_009_796,
    source=HubFiles(
        "cross-encoder/nli-deberta-v3-xsmall",
        {
            "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
            "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        },
        revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    ),
    landmarks=("model.safetensors", "tokenizer.json"),
    parts=("model.safetensors", "tokenizer.json"),
)

MULTILINGUAL_READER = Resource(
    name="multilingual-reader",
    title="Cross-encoder for several languages (mDeBERTa-v3-base-xnli-multilingual-nli-2mil7)",
    version="mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    download_bytes=573_968_197,
    source=HubFiles(
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        {
            "model.safetensors": "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
            "tokenizer.json": "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
        },
        revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    ),
    landmarks=("model.safetensors", "tokenizer.json"),
    parts=("model.safetensors", "tokenizer.json"),
)

MULTILINGUAL_ENCODER = Resource(
    name="multilingual-encoder",
    title="Encoder for several languages (paraphrase-multilingual-MiniLM-L12-v2)",
    version="paraphrase-multilingual-MiniLM-L12-v2",
    download_bytes=479_723_118,
    source=HubFiles(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        {
            "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
            "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        },
        revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ),
    landmarks=("model.safetensors", "tokenizer.json"),
    parts=("model.safetensors", "tokenizer.json"),
)

JAPANESE_DICTIONARY = Resource(
    name="dictionary-ja",
    title="Dictionary for cutting Japanese into words (SudachiDict core)",
    version="sudachidict-core-20260116",
    download_bytes=53_857_899,
    source=CondaPackage(
        "sudachidict-core-20260116-pyhd8ed1ab_0.conda",
        "530337823df1a13b3330402d02b8e88ca171bcf40298fcc95d5a9d2b59598f96",
        contents="2cb3f3a5b8a67654d258813b292722911bffdbb2a8734b5f422bb3052ca0b8e1",
    ),
    landmarks=("system.dic",),
    parts=("system.dic",),
)

_NLTK_PARTS = ("corpora/wordnet", "corpora/wordnet_ic", "corpora/brown", "corpora/reuters")

CORPORA = Resource(
    name="nltk-data",
    title="NLTK's WordNet 3.0, Brown and Reuters, for tests and rebuilds",
    version="nltk_data-2019.07.04",
    download_bytes=448_990_513,
    source=CondaPackage(
        "nltk_data-2019.07.04-0.tar.bz2",
        "9342ff0a3de30dbb54591108ef26437fe9206f379875502b2400c505f49ca313",
        contents="1f10d895f218869e212dcff26f4566e5ddf9b8652e51520e2033ad63ba39e349",
        members=f"({'|'.join(_NLTK_PARTS)})/",
    ),
    landmarks=_NLTK_PARTS,
    parts=_NLTK_PARTS,
)

_ALL = (
    PARSER,
    ENCODER,
    READER,
    SMALL_READER,
    MULTILINGUAL_ENCODER,
    MULTILINGUAL_READER,
    JAPANESE_DICTIONARY,
    CORPORA,
)
CATALOGUE = {resource.name: resource for resource in _ALL}


def first_run(fast: bool) -> list[Resource]:
    """Return what the default model and the app need, in the order in which it is fetched."""
    for_fast_mode = [PARSER, ENCODER, SMALL_READER]
    return for_fast_mode if fast else [*for_fast_mode, READER]
