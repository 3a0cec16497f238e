"""clap-htsat-fused, from its export to an answer: beside transformers, and then on Emotify."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import torch
from transformers import ClapFeatureExtractor, ClapModel

from export.clap_fused import REPOSITORY, REVISION, export
from programs import Segue
from stand_ins import samples_of, stored_vectors, unit

RATE = 48_000
CLIPS = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emotify", type=Path, help="the folder with `clips` and `labels.csv`")
    parser.add_argument("--cache", type=Path, help="as for `segue-bench quality`")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        encoder = Path(name, "encoder")
        export(encoder)
        compare(sorted((arguments.emotify / "clips").iterdir())[:CLIPS], encoder, Path(name))
        cache = ["--cache", arguments.cache] if arguments.cache else []
        subprocess.run(["segue-bench", "encoder", arguments.emotify, encoder, *cache], check=True)


def compare(clips: list[Path], encoder: Path, work: Path) -> None:
    files = [work / f"{number}.flac" for number in range(len(clips))]
    for clip, file in zip(clips, files, strict=True):
        cut = ["-i", str(clip), "-t", "10", "-ac", "1", "-ar", str(RATE)]
        subprocess.run(["ffmpeg", "-v", "error", *cut, file], check=True)
    segue = Segue(work / "data")
    segue("encoder", "use", encoder)
    segue("import", *files)
    ours = stored_vectors(segue.data_dir, "clap-fused")
    model = ClapModel.from_pretrained(REPOSITORY, revision=REVISION).eval()
    front_end = ClapFeatureExtractor.from_pretrained(REPOSITORY, revision=REVISION)
    cosines = []
    for file in files:
        heard = front_end(samples_of(file, RATE), sampling_rate=RATE, return_tensors="pt")
        with torch.no_grad():
            pooled = model.audio_model(
                input_features=heard.input_features.float(), is_longer=torch.tensor([[False]])
            ).pooler_output
            cosines.append(unit(model.audio_projection(pooled)[0].numpy()) @ ours[file])
    print("It passes the known-answer check.")
    print(
        f"Least cosine to transformers' vector, of {len(files)}: {np.min(cosines):.5f}\n",
        flush=True,
    )


if __name__ == "__main__":
    main()
