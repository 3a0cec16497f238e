"""Writes NOTICES.txt into a staging folder: the licences of all that an installer carries."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
INTRODUCTION = """Segue is under the MIT licence. It carries the following work of others.

The source of each Rust crate, the MPL-2.0 ones among them, is published under the name and
version given here. The text model is paraphrase-multilingual-MiniLM-L12-v2 of
sentence-transformers, under Apache-2.0 (below), converted to an int8 ONNX graph. The sound model
is musicnn, by Jordi Pons and Xavier Serra, converted and pruned. Sung languages are told by a
part of OpenAI's Whisper base, under Apache-2.0, converted to an int8 ONNX graph."""


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout


def shipped_crates() -> dict[str, Path]:
    """Each one's folder, by its name, version and licence."""
    tree = cargo(
        "tree",
        "-p",
        "segue-cli",
        "-p",
        "segue-desktop",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
    )
    shipped = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return {
        f"{each['name']} {each['version']} ({each['license']})": Path(each["manifest_path"]).parent
        for each in json.loads(cargo("metadata", "--format-version=1"))["packages"]
        if each["source"] and (each["name"], f"v{each['version']}") in shipped
    }


def main(stage: Path) -> None:
    models = {folder.name: folder for folder in (stage / "models").iterdir() if folder.is_dir()}
    holders: dict[str, list[str]] = defaultdict(list)
    for name, folder in (models | shipped_crates()).items():
        files = [
            path
            for path in sorted(folder.iterdir())
            if LICENCE_FILE.search(path.name) and path.is_file()
        ]
        texts = [path.read_text("utf-8", "replace").strip() for path in files]
        for text in texts or ["Published without a licence file, under the licence named above."]:
            holders[text].append(name)
    sections = ["\n".join([*names, "", text]) for text, names in holders.items()]
    interface = (ROOT / "ui" / "dist" / "licences.md").read_text("utf-8")
    (stage / "NOTICES.txt").write_text(
        f"\n\n{'=' * 100}\n".join([INTRODUCTION, *sections, interface]), "utf-8"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
