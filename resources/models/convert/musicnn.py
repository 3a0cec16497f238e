"""musicnn (Pons and Serra, ISC licence): its MSD and MTT models as one pruned graph.

Most filters of the five first convolutions died in training, and give a constant whatever they
hear. They are dropped, and their constants folded into the biases of the layers that read them.
"""

from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from .checkpoint import read_checkpoint
from .graph import Floats, Graph, ints

FRAMES, BANDS = 187, 96
EPSILON = 0.001
ALIVE = 0.001
FRONT_LAYERS, MID_LAYERS = range(5), range(5, 8)
INPUT_NORM, POOL_NORM, EMBEDDING_NORM = 0, 9, 10


def convert(sources: Path, output: Path) -> None:
    graph = Graph()
    patches = graph.input("patches", np.float32, ["batch", FRAMES, BANDS])
    image = graph.op("Unsqueeze", patches, ints(1))
    with ZipFile(sources / "musicnn-0.1.0-py3-none-any.whl") as wheel:
        for name in ("msd", "mtt"):
            folder = f"musicnn/{name.upper()}_musicnn"
            index, data = (wheel.read(f"{folder}/.{f}") for f in ("index", "data-00000-of-00001"))
            embedding, tags = _network(graph, image, Weights(read_checkpoint(index, data)))
            graph.output(f"{name}_embedding", embedding, ["batch", 200])
            graph.output(f"{name}_tags", tags, ["batch", 50])
        (output / "LICENSE").write_bytes(wheel.read("musicnn-0.1.0.dist-info/LICENSE.md"))
    graph.save(output / "model.onnx")


@dataclass
class Weights:
    """A checkpoint's layers, by the numbers that TensorFlow gave them."""

    tensors: dict[str, Floats]

    def get(self, layer: str, number: int, part: str) -> Floats:
        suffix = f"_{number}" if number else ""
        return self.tensors[f"{layer}{suffix}/{part}"].astype(np.float64)

    def conv(self, number: int) -> tuple[Floats, Floats]:
        """The kernel as (filter, time, width), and the bias."""
        kernel = self.get("conv2d", number, "kernel")[:, :, 0].transpose(2, 0, 1)
        return kernel, self.get("conv2d", number, "bias")

    def dense(self, number: int) -> tuple[Floats, Floats]:
        return self.get("dense", number, "kernel"), self.get("dense", number, "bias")

    def norm(self, number: int) -> tuple[Floats, Floats]:
        """Batch normalisation as a scale and a shift."""
        gamma, beta, mean, variance = (
            self.get("batch_normalization", number, part)
            for part in ("gamma", "beta", "moving_mean", "moving_variance")
        )
        scale = gamma / np.sqrt(variance + EPSILON)
        return scale, beta - mean * scale


@dataclass
class Features:
    """Channels over time. Only the living ones are in `tensor`; the dead have `constants`."""

    tensor: str
    alive: NDArray[np.bool_]
    constants: Floats


def _network(graph: Graph, image: str, weights: Weights) -> tuple[str, str]:
    image = _affine(graph, image, *weights.norm(INPUT_NORM))
    front = _join(graph, [_front_layer(graph, image, weights, n) for n in FRONT_LAYERS])
    layers = [front]
    for number in MID_LAYERS:
        layer = _mid_layer(graph, layers[-1], weights, number)
        if layers[-1] is not front:
            layer.tensor = graph.op("Add", layer.tensor, layers[-1].tensor)
        layers.append(layer)
    hidden = graph.op("Relu", _pooled_dense(graph, _join(graph, layers), weights))
    embedding = _affine(graph, hidden, *weights.norm(EMBEDDING_NORM))
    return embedding, graph.op("Sigmoid", graph.op("Gemm", embedding, *weights.dense(1)))


def _front_layer(graph: Graph, image: str, weights: Weights, number: int) -> Features:
    kernel, bias = weights.conv(number)
    scale, shift = weights.norm(number + 1)
    alive = np.abs(scale) * np.sqrt((kernel**2).sum(axis=(1, 2))) > ALIVE
    constants = np.where(alive, 0, scale * np.maximum(bias, 0) + shift)
    kernel, bias, scale, shift = kernel[alive], bias[alive], scale[alive], shift[alive]

    # The maximum over frequency is taken first, which leaves far less to rectify and normalise.
    # Under a negative scale it is the minimum that wins, so those filters are negated around it.
    sign = np.sign(scale)
    peaks = _peaks(graph, image, kernel * sign[:, None, None])
    rectified = graph.op("Relu", _affine(graph, peaks, _column(sign), _column(bias)))
    return Features(_affine(graph, rectified, _column(scale), _column(shift)), alive, constants)


def _peaks(graph: Graph, image: str, kernel: Floats) -> str:
    """Each filter's greatest response over frequency, as (batch, filter, time, 1)."""
    _, frames, bands = kernel.shape
    pads = [(frames - 1) // 2, 0, frames // 2, 0]
    responses = graph.op("Conv", image, kernel[:, None], pads=pads)
    return graph.op("MaxPool", responses, kernel_shape=[1, BANDS - bands + 1])


def _mid_layer(graph: Graph, below: Features, weights: Weights, number: int) -> Features:
    kernel, bias = weights.conv(number)
    filters, frames, _ = kernel.shape
    reach = frames // 2
    # The padding is zero, not the dead channels' constant, so their share differs at the edges.
    inside = np.lib.stride_tricks.sliding_window_view(np.pad(np.ones(FRAMES), reach), frames)
    bias_by_frame = bias[:, None] + (kernel @ below.constants) @ inside.T
    living = kernel[:, :, below.alive].transpose(0, 2, 1)[..., None]
    summed = graph.op("Conv", below.tensor, living, pads=[reach, 0, reach, 0])
    rectified = graph.op("Relu", graph.op("Add", summed, bias_by_frame[..., None]))
    scale, shift = weights.norm(number + 1)
    tensor = _affine(graph, rectified, _column(scale), _column(shift))
    return Features(tensor, np.ones(filters, np.bool_), np.zeros(filters))


def _pooled_dense(graph: Graph, features: Features, weights: Weights) -> str:
    scale, shift = weights.norm(POOL_NORM)
    matrix, bias = weights.dense(0)
    # The checkpoint interleaves each channel's maximum and mean.
    bias = bias + (np.repeat(features.constants, 2) * scale + shift) @ matrix
    matrix = (matrix * scale[:, None])[np.repeat(features.alive, 2)]
    pools = [graph.op(pool, features.tensor) for pool in ("GlobalMaxPool", "GlobalAveragePool")]
    interleaved = graph.op("Flatten", graph.op("Concat", *pools, axis=2))
    return graph.op("Gemm", interleaved, matrix, bias)


def _join(graph: Graph, parts: list[Features]) -> Features:
    return Features(
        graph.op("Concat", *(part.tensor for part in parts), axis=1),
        np.concatenate([part.alive for part in parts]),
        np.concatenate([part.constants for part in parts]),
    )


def _affine(graph: Graph, tensor: str, scale: Floats, shift: Floats) -> str:
    return graph.op("Add", graph.op("Mul", tensor, scale), shift)


def _column(per_channel: Floats) -> Floats:
    return per_channel[:, None, None]
