"""Libraries of names with no audio, each behind a running `segue serve`."""

import fcntl
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from http_api import Client, Server

REQUESTS = Path(__file__).parents[3] / "src-tauri" / "crates" / "bench" / "requests"

Json = dict[str, Any]


@dataclass
class Bench:
    segue: str
    settings: list[str]
    every: int
    scores_held_out: bool
    lists_misses: bool

    def halves(self) -> list[str]:
        return ["tuned", "held-out"] if self.scores_held_out else ["tuned"]

    def missed(self, half: str, text: str) -> None:
        """A held-out miss is never shown, so that nothing is tuned on it."""
        if self.lists_misses and half == "tuned":
            print(text, file=sys.stderr)

    @contextmanager
    def serving(self, tracks: list[Json], is_heard: bool = True) -> Iterator[Client]:
        with tempfile.TemporaryDirectory() as folder:
            names = Path(folder, "tracks.json")
            names.write_text(json.dumps(tracks))
            data = Path(folder, "data")
            heard = ["--heard"] if is_heard else []
            subprocess.run(["segue-bench", "stock", data, names, *heard], check=True)
            segue = [self.segue, "--data-dir", str(data)]
            for setting in self.settings:
                subprocess.run([*segue, "config", "set", *setting.split("=", 1)], check=True)
            # No file exists, so the background worker's scan would find every track missing.
            (data / "locks").mkdir(exist_ok=True)
            with (data / "locks" / "worker.lock").open("w") as worker:
                fcntl.flock(worker, fcntl.LOCK_EX)
                with Server(segue, os.environ) as server:
                    yield server


def catalogue(name: str) -> list[Json]:
    """A line is `artist | album | year | genre | title; title`."""
    tracks = []
    for artist, album, year, genre, titles in rows(name):
        for number, title in enumerate(titles.split(";"), 1):
            shared = {"artists": [artist], "album": album, "year": int(year), "genre": genre}
            tracks.append(shared | {"title": title.strip(), "track_no": number})
    return tracks


def rows(name: str) -> list[list[str]]:
    lines = (REQUESTS / name).read_text(encoding="utf-8").splitlines()
    kept = (line for line in lines if "|" in line and not line.startswith("#"))
    return [[field.strip() for field in line.split("|")] for line in kept]


def converse(client: Client, name: str, turns: list[str], limit: int | None = None) -> list[Json]:
    """The answer to each turn. What a conversation taught is then forgotten."""
    asked = {"conversation": name, "seed": 1, "limit": limit}
    answers = [client("POST /api/ask", asked | {"text": text}) for text in turns]
    # Releases before `conversations delete` have no such route.
    client.send(f"DELETE /api/conversations/{answers[0]['conversation']}")
    client.send("PUT /api/profile", {"preferences": []})
    return answers


def chips(answer: Json) -> str:
    plan = answer["plan"]
    absent = [f"absent:{missing['name']}" for missing in plan["missing"]]
    labels = [part["label"] for part in plan["parts"]] + absent
    return (
        f"{answer['intent']} {labels} {answer.get('command') or ''} {len(answer['tracks'])} tracks"
    )
