"""Messages as tensors: what Segue shows the tagger of each word, and the labels that it may give."""

import hashlib
import json
import subprocess
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from .corpus import ACTS, PARTS, STANCES, Message
from .library import ImaginedLibrary

# Of messages read at once, to bound memory.
CHUNK = 2000
UNKNOWN = -1.0

Example = dict[str, torch.Tensor]


@dataclass
class Features:
    """Runs `segue-bench features`, so that training and the product see words alike."""

    program: Path
    cache: Path
    library: ImaginedLibrary

    def examples(self, messages: list[Message]) -> list[Example]:
        examples = []
        for start in range(0, len(messages), CHUNK):
            chunk = messages[start : start + CHUNK]
            table = self._read([message.text for message in chunk])
            lengths = table.pop("lengths").flatten().tolist()
            columns = {name: values.split(lengths) for name, values in table.items()}
            for at, message in enumerate(chunk):
                if lengths[at]:
                    words = {name: values[at] for name, values in columns.items()}
                    starts = words["starts"].flatten().tolist()
                    matches = self.library.flags(message, starts).to(words["flags"].dtype)
                    words["flags"] = torch.cat([words["flags"], matches], 1)
                    examples.append(words | _labels(message, starts))
        return examples

    def _read(self, texts: list[str]) -> Example:
        written = json.dumps(texts)
        path = self.cache / f"{hashlib.sha256(written.encode()).hexdigest()[:16]}.safetensors"
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            source = path.with_suffix(".json")
            whole = path.with_suffix(".whole")
            source.write_text(written)
            subprocess.run([self.program, "features", source, whole], check=True)
            table = load_file(whole)
            save_file(table | {"states": table["states"].bfloat16()}, path)
            source.unlink()
            whole.unlink()
        return dict(load_file(path))


def _labels(message: Message, starts: list[int]) -> Example:
    """`starts` holds the byte at which each word begins."""
    offsets = []
    owners = []
    end = 0
    for at, (separator, clause) in enumerate(
        zip(message.separators(), message.clauses, strict=True)
    ):
        end += len(separator)
        for piece in clause.pieces:
            offsets.append(end)
            owners.append((at, clause, piece))
            end += len(piece.text.encode())
    places = [bisect_right(offsets, start) - 1 for start in starts]
    sizes = Counter(owners[place][0] for place in places)
    stances = list(STANCES.values())
    acts, parts, stance, begins, weights = [], [], [], [], []
    for word, place in enumerate(places):
        at, clause, piece = owners[place]
        before = places[word - 1] if word else None
        begins_clause = before is None or owners[before][0] != at
        is_talk = before is not None and piece.parts == owners[before][2].parts == ("talk",)
        begins_span = before != place and not is_talk
        is_span_known = len(piece.parts) <= 3
        acts.append([act in clause.acts for act in ACTS])
        parts.append([part in piece.parts for part in PARTS])
        stance.append(stances.index(piece.stance) if piece.stance else -1)
        begins.append(
            [
                float(begins_clause) if message.is_divided else UNKNOWN,
                float(begins_span) if is_span_known else UNKNOWN,
            ]
        )
        # A one-word command matters as much as a sentence, so a long clause's words count for less.
        weights.append(2 * sizes[at] ** -0.5)
    labels = {"acts": acts, "parts": parts, "stance": stance, "begins": begins, "weights": weights}
    return {name: torch.tensor(values) for name, values in labels.items()}
