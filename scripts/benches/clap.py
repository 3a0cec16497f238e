"""CLAP's whole path on seeded random weights of its real architecture, beside transformers."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from transformers import AutoTokenizer, ClapConfig, ClapFeatureExtractor, ClapModel

from export.folder import Tower
from stand_ins import (
    Floats,
    samples_of,
    stored_vectors,
    trial_sounds,
    unit,
    write_checksums,
)

RATE = 48_000
# HTSAT-base, as in larger_clap_music_and_speech. The text side is RoBERTa-base, the default.
SOUND = {"depths": [2, 2, 12, 2], "patch_embeds_hidden_size": 128, "hidden_size": 1024}
FRONT_END = ClapFeatureExtractor(
    frequency_min=50, frequency_max=14_000, truncation="rand_trunc", padding="repeatpad"
)
FILES = ["audio_model.onnx", "text_model.onnx", "tokenizer.json"]


class Reference:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self.model = ClapModel(ClapConfig(audio_config=SOUND)).eval()
        self.tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")

    def sound(self, features: torch.Tensor) -> torch.Tensor:
        return self.model.audio_projection(
            self.model.audio_model(input_features=features).pooler_output
        )

    def text(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model.text_projection(self.model.text_model(input_ids=ids).pooler_output)

    def hear(self, samples: Floats) -> Floats:
        features = FRONT_END(samples, sampling_rate=RATE, return_tensors="pt").input_features
        return unit(self.sound(features.float())[0].numpy())

    def ids(self, words: str) -> torch.Tensor:
        return self.tokenizer(words, return_tensors="pt").input_ids

    def teach(self, meanings: dict[str, Floats]) -> None:
        """Solves the text side's last layer, so that these words point at these vectors."""
        projection = self.model.text_projection
        pooled = torch.cat(
            [self.model.text_model(input_ids=self.ids(words)).pooler_output for words in meanings]
        )
        hidden = projection.activation(projection.linear1(pooled)).double().numpy()
        projection.linear2.weight.copy_(
            torch.tensor(np.linalg.lstsq(hidden, np.array(list(meanings.values())))[0].T)
        )
        projection.linear2.bias.zero_()

    def write(self, folder: Path) -> None:
        if not folder.exists():
            Tower(self.model, self.sound).write(
                folder / FILES[0], torch.zeros(1, 1, 1001, 64), ("input_features", "audio_embeds")
            )
        Tower(self.model, self.text).write(
            folder / FILES[1], self.ids("calm piano"), ("input_ids", "text_embeds")
        )
        self.tokenizer.backend_tokenizer.save(str(folder / FILES[2]))
        write_checksums(folder, FILES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", type=Path, help="a folder of .ogg files, of which it takes eight")
    sources = sorted(parser.parse_args().music.rglob("*.ogg"))[:8]
    with tempfile.TemporaryDirectory() as name, torch.no_grad():
        work, reference = Path(name), Reference()

        def segue(*words: str | Path) -> subprocess.CompletedProcess[str]:
            command = ["segue", "--json", "--data-dir", f"{name}/data", *map(str, words)]
            return subprocess.run(command, capture_output=True, text=True, check=False)

        shutil.copytree(json.loads(segue("setup").stdout)["folder"], work / "models")
        os.environ["SEGUE_MODELS_DIR"] = str(work / "models")
        files = [work / f"{n}.flac" for n in range(len(sources))]
        for source, file in zip(sources, files, strict=True):
            clip = ["-ss", "30", "-i", str(source), "-t", "10", "-ac", "1", "-ar", str(RATE)]
            subprocess.run(["ffmpeg", "-v", "error", *clip, file], check=True)
        segue("import", *files).check_returncode()
        reference.write(work / "models" / "clap-1")
        print("untaught:", segue("encoder", "clap").stderr.strip())

        expected = {file: reference.hear(samples_of(file, RATE)[: 10 * RATE]) for file in files}
        trial = {caption: reference.hear(sound) for caption, sound in trial_sounds(RATE).items()}
        centre, usual = (
            np.mean(list(trial.values()), axis=0),
            np.mean(list(expected.values()), axis=0),
        )
        meanings = {caption: unit(vector - centre) for caption, vector in trial.items()}
        reference.teach({**meanings, "harp": unit(expected[files[3]] - usual)})
        reference.write(work / "models" / "clap-1")

        def scores() -> dict[str, float]:
            tracks = json.loads(segue("ask", "来点竖琴", "--seed", "1", "--dry-run").stdout)[
                "tracks"
            ]
            return {Path(each["path"]).name: round(each["score"], 2) for each in tracks}

        before = scores()
        print("taught:", segue("encoder", "clap").stderr.strip() or "it passes the check")
        started = time.perf_counter()
        segue("analyse").check_returncode()
        print(f"{(time.perf_counter() - started) / len(files):.2f} s for each ten-second patch")
        ours = stored_vectors(work / "data", "clap")
        errors = [np.linalg.norm(ours[file] - expected[file]) for file in files]
        apart = np.mean([np.linalg.norm(vector - usual) for vector in expected.values()])
        print(
            f"furthest from transformers' vector: {max(errors):.6f}, where clips lie {apart:.3f} from their mean"
        )
        print(f"with 'harp' pointed at {files[3].name}: {scores()}\nwithout CLAP: {before}")


if __name__ == "__main__":
    main()
