"""paraphrase-multilingual-MiniLM-L12-v2 (Apache-2.0): a BERT with mean pooling, in int8."""

from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from .graph import Graph, ints
from .layers import FULL_RANGE, Layers, quantise
from .pieces import write_pieces

LAYERS, HEADS, WIDTH = 12, 12, 384
# The reader takes each token's state from these layers. The last alone has lost most of the grammar.
READ_LAYERS = (3, 7, 12)
MAX_TOKENS = 128
EPSILON = 1e-12


def convert(sources: Path, output: Path) -> None:
    write_pieces(sources / "tokenizer.json", output)
    graph = Graph()
    ids = graph.input("input_ids", np.int64, [1, "tokens"])
    with safe_open(sources / "model.safetensors", "np") as weights:
        bert = Bert(graph, weights.get_tensor, HEADS, WIDTH, EPSILON)
        hidden = bert.embeddings(ids)
        layers = []
        for number in range(LAYERS):
            hidden = bert.layer(hidden, f"encoder.layer.{number}")
            layers.append(hidden)
    graph.output("embedding", graph.op("ReduceMean", hidden, axes=[1], keepdims=0), [1, WIDTH])
    states = graph.op("Concat", *(layers[number - 1] for number in READ_LAYERS), axis=2)
    graph.output("states", states, [1, "tokens", WIDTH * len(READ_LAYERS)])
    graph.save(output / "model.onnx")


class Bert(Layers):
    def embeddings(self, ids: str) -> str:
        op = self.graph.op
        table, scales = quantise(self.weight("embeddings.word_embeddings.weight"), FULL_RANGE)
        rows = op("Cast", op("Gather", table, ids), to=TensorProto.FLOAT)
        words = op("Mul", rows, op("Gather", scales[:, None], ids))
        positions = self.weight("embeddings.position_embeddings.weight")[:MAX_TOKENS]
        positions = positions + self.weight("embeddings.token_type_embeddings.weight")[0]
        used = op("Slice", positions, ints(0), op("Shape", ids, start=1))
        return self.norm(op("Add", words, used), "embeddings.LayerNorm")

    def layer(self, hidden: str, name: str) -> str:
        attended = self._attention(hidden, f"{name}.attention.self")
        hidden = self._residual(attended, hidden, f"{name}.attention.output")
        expanded = self.gelu(self.linear(hidden, f"{name}.intermediate.dense"))
        return self._residual(expanded, hidden, f"{name}.output")

    def _attention(self, hidden: str, name: str) -> str:
        parts = (self.linear(hidden, f"{name}.{part}") for part in ("query", "key", "value"))
        return self.attend(*parts)

    def _residual(self, tensor: str, skipped: str, name: str) -> str:
        summed = self.graph.op("Add", self.linear(tensor, f"{name}.dense"), skipped)
        return self.norm(summed, f"{name}.LayerNorm")
