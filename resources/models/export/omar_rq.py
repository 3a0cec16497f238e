"""One of OMAR-RQ's mel models. It needs the authors' package, omar-rq."""

import argparse
from pathlib import Path

import torch
from omar_rq import get_model

from .folder import Tower, write_manifest


def export(model: str, folder: Path, layer: int) -> None:
    module = get_model(model_id=model)

    def sound(log_mel: torch.Tensor) -> torch.Tensor:
        patches, _ = module.vit_tokenization(log_mel, module.input_rep)
        return module.net(module.embedding_layer(patches), layers={layer}).mean(1)

    Tower(module, sound).write(
        folder / "sound.onnx", torch.zeros(1, 96, 1876), ("log_mel", "embedding")
    )
    write_manifest("omar-rq", folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="such as mtg-upf/omar-rq-multicodebook")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--layer", type=int, default=6, help="of the conformer, to pool over time")
    export(**vars(parser.parse_args()))
