import json

import pytest

from semsim.workflows.evaluation.neural import kind_of

CLASSIFIER = {"config.json": {"architectures": ["BertForSequenceClassification"]}}
MODULES = {"modules.json": [{"idx": 0, "path": ""}]}


def declaring(**content):
    return {"config_sentence_transformers.json": content}


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        (CLASSIFIER, "CrossEncoder"),
        ({"config.json": {"architectures": None}}, "SentenceTransformer"),
        (CLASSIFIER | MODULES | declaring(prompts={}), "SentenceTransformer"),
        (MODULES, "SentenceTransformer"),  # static vectors have no network
        (MODULES | declaring(model_type="CrossEncoder"), "CrossEncoder"),
        (MODULES | declaring(model_type="SparseEncoder"), "SparseEncoder"),
    ],
)
def test_a_models_kind_is_read_from_its_configuration(tmp_path, files, kind):
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    assert kind_of(str(tmp_path)) == kind
