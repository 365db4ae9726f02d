"""The neural networks, run with ONNX Runtime."""
