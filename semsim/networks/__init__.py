"""The neural networks, run with ONNX Runtime. Parsed texts go in, and arrays come out.

There are two kinds. A bi-encoder (`minilm.py`, `multilingual.py`) reads one text and gives each
word a vector. The reader (`cross_encoder.py`) reads two texts together, and predicts which words
are linked and which have changed. `runner.py` runs any network that a manifest describes.

Read `predict` in `cross_encoder.py` first.
"""
