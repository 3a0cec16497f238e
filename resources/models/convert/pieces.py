"""Rewrites a SentencePiece unigram tokenizer as a sorted table that is searched where it lies."""

import base64
import json
from pathlib import Path


def write_pieces(tokenizer_json: Path, output: Path) -> None:
    """Writes `pieces.tsv` (piece, id, log probability) and the normaliser's `characters.bin`."""
    tokenizer = json.loads(tokenizer_json.read_bytes())
    special = {token["id"] for token in tokenizer["added_tokens"]}
    rows = sorted(
        (piece, number, score)
        for number, (piece, score) in enumerate(tokenizer["model"]["vocab"])
        if number not in special
    )
    table = "".join(f"{piece}\t{number}\t{score:.9g}\n" for piece, number, score in rows)
    (output / "pieces.tsv").write_bytes(table.encode())
    characters = base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"])
    (output / "characters.bin").write_bytes(characters)
