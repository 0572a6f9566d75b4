"""Writing a model for other programs: as an ONNX graph, or as numpy arrays."""
