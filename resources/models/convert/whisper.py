"""Whisper base (Apache-2.0), cut down to telling a language: its encoder, and one decoder step."""

from pathlib import Path

import numpy as np
from safetensors import safe_open

from .graph import Graph, ints
from .layers import Layers

LAYERS, HEADS, WIDTH = 6, 8, 512
BANDS, FRAMES = 80, 3000
EPSILON = 1e-5
# The token that starts a transcript. One for each language follows it.
START = 50258
LANGUAGES = 99


def convert(sources: Path, output: Path) -> None:
    graph = Graph()
    levels = graph.input("patches", np.float32, [1, BANDS, FRAMES])
    with safe_open(sources / "whisper-base.safetensors", "np") as weights:
        whisper = Whisper(
            graph, lambda name: weights.get_tensor(f"model.{name}"), HEADS, WIDTH, EPSILON
        )
        state = whisper.first_step(whisper.encode(levels))
        tokens = whisper.weight("decoder.embed_tokens.weight")[START + 1 :][:LANGUAGES]
    graph.output("state", state, [1, WIDTH])
    graph.output(
        "languages", graph.op("Softmax", graph.op("MatMul", state, tokens.T)), [1, LANGUAGES]
    )
    graph.save(output / "model.onnx")


class Whisper(Layers):
    def encode(self, levels: str) -> str:
        op = self.graph.op
        # Whisper hears the loudest 80 dB, scaled to about -1 to 1.
        floor = op("Sub", op("ReduceMax", levels), np.array(8.0))
        hidden = op("Div", op("Add", op("Max", levels, floor), np.array(4.0)), np.array(4.0))
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            kernel, bias = (self.weight(f"{name}.{part}") for part in ("weight", "bias"))
            hidden = self.gelu(op("Conv", hidden, kernel, bias, pads=[1, 1], strides=[stride]))
        hidden = op("Transpose", hidden, perm=[0, 2, 1])
        hidden = op("Add", hidden, self.weight("encoder.embed_positions.weight"))
        for number in range(LAYERS):
            name = f"encoder.layers.{number}"
            normed = self.norm(hidden, f"{name}.self_attn_layer_norm")
            hidden = op("Add", hidden, self._attention(normed, normed, f"{name}.self_attn"))
            hidden = self._feed_forward(hidden, name)
        return self.norm(hidden, "encoder.layer_norm")

    def first_step(self, heard: str) -> str:
        """The decoder's state after the token that starts a transcript."""
        op = self.graph.op
        token = self.weight("decoder.embed_tokens.weight")[START]
        start = token + self.weight("decoder.embed_positions.weight")[0]
        hidden = op("Identity", start[None, None])
        for number in range(LAYERS):
            name = f"decoder.layers.{number}"
            # A lone token attends only to itself, so it needs no query and no key.
            normed = self.norm(hidden, f"{name}.self_attn_layer_norm")
            value = self.linear(normed, f"{name}.self_attn.v_proj")
            hidden = op("Add", hidden, self.linear(value, f"{name}.self_attn.out_proj"))
            normed = self.norm(hidden, f"{name}.encoder_attn_layer_norm")
            hidden = op("Add", hidden, self._attention(normed, heard, f"{name}.encoder_attn"))
            hidden = self._feed_forward(hidden, name)
        return op("Reshape", self.norm(hidden, "decoder.layer_norm"), ints(1, WIDTH))

    def _attention(self, asking: str, source: str, name: str) -> str:
        query = self.linear(asking, f"{name}.q_proj")
        key = self.product(source, f"{name}.k_proj")
        value = self.linear(source, f"{name}.v_proj")
        return self.linear(self.attend(query, key, value), f"{name}.out_proj")

    def _feed_forward(self, hidden: str, name: str) -> str:
        normed = self.norm(hidden, f"{name}.final_layer_norm")
        expanded = self.gelu(self.linear(normed, f"{name}.fc1"))
        return self.graph.op("Add", hidden, self.linear(expanded, f"{name}.fc2"))
