import pytest

from semsim import resources

pytestmark = pytest.mark.torch


@pytest.mark.parametrize("has_outliers", [False, True])
def test_only_outliers_bring_a_scale_for_each_token(has_outliers):
    pytest.importorskip("transformers")
    pytest.importorskip("onnxscript")
    from training.export import untrained
    from training.quantisation import quantise_layers

    network = untrained("small_reader", resources.SMALL_READER)
    layers = network.deberta.encoder.layer
    for layer in layers if has_outliers else []:  # a huge activation that nothing reads
        layer.intermediate.dense.bias[0] = 1000
        layer.output.dense.weight[:, 0] = 0
    quantise_layers(network)
    assert layers[0].output.dense.per_token == has_outliers
