"""Encoders with the right tensors and made-up weights, and what they should compute."""

import hashlib
import sqlite3
import subprocess
import tomllib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers.audio_utils import mel_filter_bank, spectrogram, window_function

Floats = NDArray[Any]
MANIFESTS = Path(__file__).parent.parent / "resources" / "models" / "encoders"
# From each model's published source: the FFT, hop, bands, lowest and highest Hz, and the logarithm.
FRONT_ENDS: dict[str, tuple[int, int, int, int, int, Callable[[Floats], Floats]]] = {
    "clap": (1024, 480, 64, 50, 14_000, lambda power: 10 * np.log10(np.maximum(power, 1e-10))),
    "m2d-clap": (400, 160, 80, 50, 8000, lambda power: np.log(power + 1.1920929e-7)),
    "omar-rq": (
        512,
        256,
        96,
        0,
        8000,
        lambda power: (np.log10(1 + 1e4 * power) - 2.06756) / 1.26829,
    ),
}


def trial_sounds(rate: int, seconds: int = 10) -> dict[str, Floats]:
    """Like those of Segue's known-answer check, by their captions."""
    t = np.arange(rate * seconds) / rate
    turn, beat, noise = 2 * np.pi * t, t % 0.5, np.random.default_rng(0).uniform(-1, 1, len(t))
    return {
        "white noise, a hiss of static": 0.3 * noise,
        "a high-pitched electronic beep": np.clip(20 * np.sin(2 * turn), 0, 1)
        * 0.3
        * np.sin(3000 * turn),
        "a siren wailing": 0.3 * np.sin(950 * turn + 700 * np.sin(turn / 2)),
        "a clock ticking": 0.6 * noise * np.exp(-400 * beat),
        "a deep bass drum beat": 0.8
        * np.sin(2 * np.pi * (50 * beat - 3 * np.exp(-30 * beat)))
        * np.exp(-9 * beat),
    }


def samples_of(path: Path, rate: int) -> Floats:
    command = [
        "ffmpeg",
        "-v",
        "error",
        "-i",
        str(path),
        "-ac",
        "1",
        "-ar",
        str(rate),
        "-f",
        "f32le",
        "-",
    ]
    return np.frombuffer(
        subprocess.run(command, capture_output=True, check=True).stdout, np.float32
    )


def stored_vectors(data_dir: Path, encoder: str) -> dict[Path, Floats]:
    query = "SELECT path, vector FROM embeddings JOIN listed_tracks ON id = track_id WHERE encoder LIKE ?"
    with closing(sqlite3.connect(data_dir / "library.db")) as db:
        return {
            Path(path): np.frombuffer(vector, np.float32)
            for path, vector in db.execute(query, [encoder + "%"])
        }


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def write_checksums(folder: Path, names: list[str]) -> None:
    """As set-up leaves them beside a part's files."""
    (folder / "SHA256SUMS").write_text(
        "".join(f"{sha256(folder / name)}  {name}\n" for name in names)
    )


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


class StandIn:
    """Its sound graph projects each band's mean level. Its text graph adds a vector for each word."""

    def __init__(self, name: str) -> None:
        self.name, self.text = name, (MANIFESTS / f"{name}.toml").read_text("utf-8")
        self.manifest = tomllib.loads(self.text)
        self.sound, self.rate = self.manifest["sound"], self.manifest["front_end"]["rate"]
        shape = self.manifest["front_end"]["bands"], self.sound["embeddings"][0]["size"]
        weights = np.random.default_rng(1).normal(size=shape)
        self.weights = (weights - weights.mean(0)).astype(np.float32)

    def hear(self, samples: Floats) -> Floats:
        fft, hop, *bands, log = FRONT_ENDS[self.name]
        filters = mel_filter_bank(fft // 2 + 1, *bands, self.rate, "slaney", "slaney")
        power = spectrogram(
            samples, window_function(fft), fft, hop, power=2, mel_filters=filters, mel_floor=0
        )
        return unit(log(power).mean(1) @ self.weights)

    def write(self, folder: Path, words: dict[str, Floats] | None = None) -> Path:
        """With `words`, a joint one knows those and the trial's. Without, its words mean nothing."""
        folder.mkdir(parents=True)
        axes, front_end = self.sound["axes"], self.manifest["front_end"]
        sizes = {
            "batch": "N",
            "channel": 1,
            "frames": self.sound["frames"],
            "bands": front_end["bands"],
        }
        pooled = [at for at, axis in enumerate(axes) if axis in ("channel", "frames")]
        source, output = self.sound["input"], self.sound["embeddings"][0]["output"]
        body = f"mean = ReduceMean <axes = {pooled}, keepdims = 0> ({source}) {output} = MatMul(mean, weights)"
        shape = ",".join(str(sizes[axis]) for axis in axes)
        save(
            folder / self.sound["graph"],
            f"(float[{shape}] {source}) => (float[N,D] {output}) {{ {body} }}",
            self.weights,
        )
        if "text" in self.manifest:
            self._write_text(folder, words)
        sums = "".join(f'"{path.name}" = "{sha256(path)}"\n' for path in sorted(folder.iterdir()))
        (folder / "encoder.toml").write_text(f"{self.text}\n[checksums]\n{sums}", "utf-8")
        return folder

    def _write_text(self, folder: Path, words: dict[str, Floats] | None) -> None:
        known = {
            caption.split()[-1]: self.hear(sound)
            for caption, sound in trial_sounds(self.rate).items()
        }
        known |= words or {}
        table = np.array([np.zeros(self.weights.shape[1]), *known.values()], np.float32)
        table = (
            table if words else np.random.default_rng(2).normal(size=table.shape).astype(np.float32)
        )
        tokenizer = Tokenizer(
            models.WordLevel({word: n for n, word in enumerate(["?", *known])}, "?")
        )
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        text = self.manifest["text"]
        tokenizer.save(str(folder / text["tokenizer"]))
        body = f"rows = Gather(weights, input_ids) {text['output']} = ReduceMean <axes = [1], keepdims = 0> (rows)"
        save(
            folder / text["graph"],
            f"(int64[N,T] input_ids) => (float[N,D] {text['output']}) {{ {body} }}",
            table,
        )


def save(path: Path, graph: str, weights: Floats) -> None:
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 13]> g {graph}')
    model.graph.initializer.append(onnx.numpy_helper.from_array(weights, "weights"))
    onnx.save(model, path)
