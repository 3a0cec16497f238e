"""M2D-CLAP 2025, whose text side is a BERT. It needs portable_m2d.py of nttcslab/m2d on the path."""

import argparse
from pathlib import Path

import torch
from portable_m2d import PortableM2D

from .folder import Tower, write_manifest


def export(checkpoint: Path, folder: Path) -> None:
    model = PortableM2D(str(checkpoint), flat_features=True)
    model.get_clap_text_encoder()
    projection, tokenizer = model.backbone.audio_proj, model.text_encoder.tokenizer

    def sound(log_mel: torch.Tensor) -> torch.Tensor:
        patches = model.encode_lms(model.normalize_batch(log_mel))
        return projection(patches if hasattr(projection, "dont_average") else patches.mean(-2))

    def text(ids: torch.Tensor) -> torch.Tensor:
        first = model.text_encoder.text_encoder(input_ids=ids)[0][:, 0]
        return getattr(model.backbone, "text_proj", torch.nn.Identity())(first)

    ids = tokenizer("calm piano music", return_tensors="pt").input_ids
    Tower(model, sound).write(
        folder / "sound.onnx", torch.zeros(1, 1, 80, 1001), ("log_mel", "embedding")
    )
    Tower(model, text).write(folder / "text.onnx", ids, ("input_ids", "embedding"))
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    write_manifest("m2d-clap", folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="in the folder that it was published in")
    parser.add_argument("folder", type=Path)
    export(**vars(parser.parse_args()))
