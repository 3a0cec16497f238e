"""The layers that transformers share, with their matrices in int8."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from .graph import Floats, Graph, ints

# A processor without VNNI sums pairs of products in 16 bits, which full-range weights overflow.
REDUCED_RANGE, FULL_RANGE = 63, 127
LEAST_SCALE = 1e-12


@dataclass
class Layers:
    graph: Graph
    weight: Callable[[str], Floats]
    heads: int
    width: int
    epsilon: float

    def attend(self, query: str, key: str, value: str) -> str:
        op = self.graph.op

        def by_head(tensor: str, order: list[int]) -> str:
            return op("Transpose", op("Reshape", tensor, ints(0, 0, self.heads, -1)), perm=order)

        scaled = op("Mul", query, np.array((self.width / self.heads) ** -0.5))
        scores = op("MatMul", by_head(scaled, [0, 2, 1, 3]), by_head(key, [0, 2, 3, 1]))
        mixed = op("MatMul", op("Softmax", scores), by_head(value, [0, 2, 1, 3]))
        return op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), ints(0, 0, self.width))

    def linear(self, tensor: str, name: str) -> str:
        return self.graph.op("Add", self.product(tensor, name), self.weight(f"{name}.bias"))

    def product(self, tensor: str, name: str) -> str:
        """A linear layer that has no bias."""
        op = self.graph.op
        matrix, scales = quantise(self.weight(f"{name}.weight"), REDUCED_RANGE)
        levels, scale, zero = self.graph.multi_op("DynamicQuantizeLinear", 3, tensor)
        product = op("Cast", op("MatMulInteger", levels, matrix.T, zero), to=TensorProto.FLOAT)
        return op("Mul", product, op("Mul", scale, scales))

    def gelu(self, tensor: str) -> str:
        op = self.graph.op
        gate = op("Add", op("Erf", op("Div", tensor, np.array(2**0.5))), np.array(1.0))
        return op("Mul", op("Mul", tensor, gate), np.array(0.5))

    def norm(self, tensor: str, name: str) -> str:
        scale, shift = (self.weight(f"{name}.{part}") for part in ("weight", "bias"))
        return self.graph.op("LayerNormalization", tensor, scale, shift, epsilon=self.epsilon)


def quantise(matrix: Floats, limit: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers within `limit`, and the scale of each row."""
    scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), LEAST_SCALE) / limit
    levels = matrix / scales[:, None]
    return np.rint(levels, out=levels).astype(np.int8), scales
