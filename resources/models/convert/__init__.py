"""Turns the authors' published weights into ONNX graphs, without TensorFlow or torch."""
