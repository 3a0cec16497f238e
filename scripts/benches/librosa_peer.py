"""The usual pipeline: librosa for tempo and key, and musicnn over the whole track."""

import subprocess
import sys
from pathlib import Path

import librosa
import numpy as np
import onnxruntime

from convert import musicnn
from stand_ins import Floats, unit

RATE = 16_000
NOTES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
KRUMHANSL = {
    "major": [6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88],
    "minor": [6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17],
}


def load(path: Path) -> Floats:
    return np.array(librosa.load(path, sr=RATE)[0])


def tempo_and_key(samples: Floats) -> tuple[float, str]:
    chroma = librosa.feature.chroma_stft(y=samples, sr=RATE).mean(1)
    fits = {
        f"{note} {mode}": np.corrcoef(chroma, np.roll(profile, tonic))[0, 1]
        for mode, profile in KRUMHANSL.items()
        for tonic, note in enumerate(NOTES)
    }
    tempo = librosa.beat.beat_track(y=samples, sr=RATE)[0]
    return float(np.ravel(tempo)[0]), max(fits, key=fits.__getitem__)


class WholeMusicnn:
    """Both models in floats, with none of their filters pruned, on one thread."""

    def __init__(self, folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        subprocess.run([*pip, "musicnn==0.1.0", "--dest", str(folder)], check=True)
        musicnn.ALIVE = -1.0
        musicnn.convert(folder, folder)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(folder / "model.onnx", options)

    def embed(self, samples: Floats) -> Floats:
        power = librosa.feature.melspectrogram(
            y=samples, sr=RATE, n_fft=512, hop_length=256, n_mels=96
        )
        levels = np.log10(1 + 1e4 * power.T)
        patches = levels[: len(levels) // 187 * 187].reshape(-1, 1, 187, 96)
        rows = [
            self.session.run(["msd_embedding", "mtt_embedding"], {"patches": each})
            for each in patches
        ]
        return unit(unit(np.mean(rows, axis=0)).ravel())
