"""People's own words: posted requests, and conversations. Only their names are labelled."""

import csv
import json
import re
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

from .corpus import ACTS, PARTS, Clause, Message, Piece

# The ends of these sets are never trained on. `scripts/bench understanding` scores them.
HELD_OUT_POSTS = 300
HELD_OUT_CONVERSATIONS = 10

NOT_A_NAME = tuple(part for part in PARTS if part not in ("artist", "song", "album"))
LABELS = {"Artist": ("artist",), "WoA": ("song", "album")}

# Which name a character is in, counted from 1, and that name's label. Outside names it is 0.
Place = tuple[int, str]


def labelled_posts(data: Path) -> list[tuple[str, str]]:
    """Each post as it was written, with its block of `word<tab>label` lines.

    The two files of a set are not in one order, so they are paired by their words.
    """
    labelled = []
    for suffix in ("", "-2"):
        with (data / "requests" / f"queries{suffix}.csv").open(encoding="utf-8") as file:
            rows = csv.DictReader(file)
            originals = {_letters(row["preprocessed"]): row["original"] for row in rows}
        truth = (data / "requests" / f"ground-truth{suffix}.bio").read_text(encoding="utf-8")
        for block in truth.strip().split("\n\n"):
            if original := originals.get(_letters(_plain(block)[0])):
                labelled.append((original, block))
    return labelled


def posts(data: Path) -> list[Message]:
    """Each post as it was written, and in lower case with no punctuation."""
    messages = []
    for original, block in labelled_posts(data)[:-HELD_OUT_POSTS]:
        plain, places = _plain(block)
        messages += [_post(plain, places), _post(original, _aligned(original, plain, places))]
    return messages


def conversations(data: Path, artists: list[str]) -> list[Message]:
    """The turns that name one of the artists in full. Nothing is said of their other words."""
    names = sorted((name for name in artists if " " in name), key=len, reverse=True)
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b", re.IGNORECASE)
    lines = (data / "talk" / "cpcd-conversations.jsonl").read_text(encoding="utf-8").splitlines()
    messages = []
    for line in lines[:-HELD_OUT_CONVERSATIONS]:
        for turn in json.loads(line)["turns"]:
            runs = enumerate(pattern.split(turn["said"]))
            pieces = tuple(Piece(run, ("artist",) if at % 2 else tuple(PARTS)) for at, run in runs)
            if len(pieces) > 1:
                messages.append(Message((Clause(tuple(ACTS), pieces),), is_divided=False))
    return messages


def names(data: Path) -> dict[str, list[str]]:
    """The artists, songs and albums of the conversations' tracks, less their subtitles."""
    found: dict[str, set[str]] = {"artist": set(), "song": set(), "album": set()}
    for line in (data / "talk" / "cpcd-tracks.jsonl").read_text(encoding="utf-8").splitlines():
        track = json.loads(line)
        found["artist"].update(track["artists"])
        for part, field in (("song", "title"), ("album", "album")):
            found[part].add(re.split(r" [-(\[]", track[field])[0])
    return {
        part: sorted(name for name in known if name.isascii() and 0 < len(name.split()) <= 5)
        for part, known in found.items()
    }


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _plain(block: str) -> tuple[str, list[Place]]:
    text = ""
    places: list[Place] = []
    count = 0
    for line in block.splitlines():
        word, tag = line.split("\t")
        count += tag.startswith("B-")
        written = f"{'.' if word == '|' else word} "
        text += written
        places += [(0, "") if tag == "O" else (count, tag[2:])] * len(written)
    return text, places


def _aligned(original: str, plain: str, places: list[Place]) -> list[Place]:
    lowered = [character.lower()[0] for character in original]
    matched: dict[int, Place] = {}
    for start, at, size in SequenceMatcher(None, lowered, plain, False).get_matching_blocks():
        matched.update((start + step, places[at + step]) for step in range(size))
    # A mark that the plain form dropped goes with the character before it.
    aligned: list[Place] = []
    for at in range(len(original)):
        aligned.append(matched.get(at, aligned[-1] if aligned else (0, "")))
    return aligned


def _post(text: str, places: list[Place]) -> Message:
    pieces = []
    for (_, label), run in groupby(zip(text, places, strict=True), key=lambda pair: pair[1]):
        pieces.append(
            Piece("".join(character for character, _ in run), LABELS.get(label, NOT_A_NAME))
        )
    # Every post asks for music, and may tell of a taste on the way.
    tells_taste = re.search(r"\bi (really )?(love|like)\b", text, re.IGNORECASE)
    acts = ("ask", "taste") if tells_taste else ("ask",)
    return Message((Clause(acts, tuple(pieces)),), is_divided=False)
