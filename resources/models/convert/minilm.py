"""paraphrase-multilingual-MiniLM-L12-v2 (Apache-2.0): a BERT with mean pooling, in int8."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from .graph import Floats, Graph, ints
from .pieces import write_pieces

LAYERS, HEADS, WIDTH = 12, 12, 384
# The reader takes each token's state from these layers. The last alone has lost most of the grammar.
READ_LAYERS = (3, 7, 12)
MAX_TOKENS = 128
EPSILON = 1e-12
# A processor without VNNI sums pairs of products in 16 bits, which full-range weights overflow.
REDUCED_RANGE, FULL_RANGE = 63, 127


def convert(sources: Path, output: Path) -> None:
    write_pieces(sources / "tokenizer.json", output)
    graph = Graph()
    ids = graph.input("input_ids", np.int64, [1, "tokens"])
    with safe_open(sources / "model.safetensors", "np") as weights:
        bert = Bert(graph, weights.get_tensor)
        hidden = bert.embeddings(ids)
        layers = []
        for number in range(LAYERS):
            hidden = bert.layer(hidden, f"encoder.layer.{number}")
            layers.append(hidden)
    graph.output("embedding", graph.op("ReduceMean", hidden, axes=[1], keepdims=0), [1, WIDTH])
    states = graph.op("Concat", *(layers[number - 1] for number in READ_LAYERS), axis=2)
    graph.output("states", states, [1, "tokens", WIDTH * len(READ_LAYERS)])
    graph.save(output / "model.onnx")


@dataclass
class Bert:
    graph: Graph
    weight: Callable[[str], Floats]

    def embeddings(self, ids: str) -> str:
        op = self.graph.op
        table, scales = _quantise(self.weight("embeddings.word_embeddings.weight"), FULL_RANGE)
        rows = op("Cast", op("Gather", table, ids), to=TensorProto.FLOAT)
        words = op("Mul", rows, op("Gather", scales[:, None], ids))
        positions = self.weight("embeddings.position_embeddings.weight")[:MAX_TOKENS]
        positions = positions + self.weight("embeddings.token_type_embeddings.weight")[0]
        used = op("Slice", positions, ints(0), op("Shape", ids, start=1))
        return self._norm(op("Add", words, used), "embeddings")

    def layer(self, hidden: str, name: str) -> str:
        attended = self._attention(hidden, f"{name}.attention.self")
        hidden = self._residual(attended, hidden, f"{name}.attention.output")
        expanded = self._gelu(self._linear(hidden, f"{name}.intermediate.dense"))
        return self._residual(expanded, hidden, f"{name}.output")

    def _attention(self, hidden: str, name: str) -> str:
        op = self.graph.op

        def heads(part: str, order: list[int]) -> str:
            split = op("Reshape", self._linear(hidden, f"{name}.{part}"), ints(0, 0, HEADS, -1))
            return op("Transpose", split, perm=order)

        scores = op("MatMul", heads("query", [0, 2, 1, 3]), heads("key", [0, 2, 3, 1]))
        shares = op("Softmax", op("Mul", scores, np.array((WIDTH / HEADS) ** -0.5)))
        mixed = op("MatMul", shares, heads("value", [0, 2, 1, 3]))
        return op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), ints(0, 0, WIDTH))

    def _residual(self, tensor: str, skipped: str, name: str) -> str:
        summed = self.graph.op("Add", self._linear(tensor, f"{name}.dense"), skipped)
        return self._norm(summed, name)

    def _linear(self, tensor: str, name: str) -> str:
        op = self.graph.op
        matrix, scales = _quantise(self.weight(f"{name}.weight"), REDUCED_RANGE)
        levels, scale, zero = self.graph.multi_op("DynamicQuantizeLinear", 3, tensor)
        product = op("Cast", op("MatMulInteger", levels, matrix.T, zero), to=TensorProto.FLOAT)
        return op("Add", op("Mul", product, op("Mul", scale, scales)), self.weight(f"{name}.bias"))

    def _gelu(self, tensor: str) -> str:
        op = self.graph.op
        gate = op("Add", op("Erf", op("Div", tensor, np.array(2**0.5))), np.array(1.0))
        return op("Mul", op("Mul", tensor, gate), np.array(0.5))

    def _norm(self, tensor: str, name: str) -> str:
        scale, shift = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.graph.op("LayerNormalization", tensor, scale, shift, epsilon=EPSILON)


def _quantise(matrix: Floats, limit: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers within `limit`, and the scale of each row."""
    scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), EPSILON) / limit
    levels = matrix / scales[:, None]
    return np.rint(levels, out=levels).astype(np.int8), scales
