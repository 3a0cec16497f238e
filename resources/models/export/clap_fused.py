"""LAION's clap-htsat-fused (Apache-2.0), with its fusion of long sounds switched off."""

import argparse
from pathlib import Path

import torch
from transformers import AutoTokenizer, ClapModel

from .folder import Tower, write_manifest

REPOSITORY = "laion/clap-htsat-fused"
REVISION = "365dea6ef167def6676140ed93bbc43f84dabb28"


def export(folder: Path) -> None:
    model = ClapModel.from_pretrained(REPOSITORY, revision=REVISION)
    tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
    # Fusion changes nothing for a window of ten seconds.
    encoder = model.audio_model.audio_encoder
    encoder.enable_fusion = False
    encoder.patch_embed.enable_fusion = False

    def sound(levels: torch.Tensor) -> torch.Tensor:
        return model.audio_projection(model.audio_model(input_features=levels).pooler_output)

    def text(ids: torch.Tensor) -> torch.Tensor:
        return model.text_projection(model.text_model(input_ids=ids).pooler_output)

    ids = tokenizer("calm piano music", return_tensors="pt").input_ids
    Tower(model, sound).write(
        folder / "sound.onnx", torch.zeros(1, 1, 1001, 64), ("levels", "embedding")
    )
    Tower(model, text).write(folder / "text.onnx", ids, ("input_ids", "embedding"))
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    write_manifest("clap-fused", folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    export(parser.parse_args().folder)
