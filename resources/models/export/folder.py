"""Writes graphs and their manifest."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import torch

MANIFESTS = Path(__file__).parent.parent / "encoders"
Forward = Callable[[torch.Tensor], torch.Tensor]


class Tower(torch.nn.Module):  # type: ignore[misc]
    """One path through a model, as a module of its own."""

    def __init__(self, model: torch.nn.Module, path: Forward) -> None:
        super().__init__()
        self.model, self.path = model.eval(), path

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        return self.path(values)

    def write(self, file: Path, example: torch.Tensor, names: tuple[str, str]) -> None:
        """`names` are its input's and its output's. Token ids may be of any length."""
        axes = {0: "batch"} if example.is_floating_point() else {0: "batch", 1: "tokens"}
        file.parent.mkdir(parents=True, exist_ok=True)
        with torch.no_grad():
            torch.onnx.export(
                self.eval(),
                (example,),
                file,
                input_names=names[:1],
                output_names=names[1:],
                dynamic_axes={names[0]: axes},
                dynamo=False,
            )


def write_manifest(name: str, folder: Path) -> None:
    text = (MANIFESTS / f"{name}.toml").read_text("utf-8") + "\n[checksums]\n"
    for path in sorted([*folder.glob("*.onnx"), *folder.glob("tokenizer.json")]):
        with path.open("rb") as file:
            text += f'"{path.name}" = "{hashlib.file_digest(file, "sha256").hexdigest()}"\n'
    (folder / "encoder.toml").write_text(text, "utf-8")
