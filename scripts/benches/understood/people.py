"""People's own words, judged against their labels, beside keyword search."""

import json
import re
import sqlite3
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from reader.real import HELD_OUT_CONVERSATIONS, HELD_OUT_POSTS, labelled_posts

from .libraries import Bench, Json, chips, converse

ANSWER = 15
NAMES = ("artist", "title", "album", "work", "like")


def run_posts(bench: Bench, data: Path) -> None:
    print("\n| Posts | Read by | Count | Gain a name | Real names linked | No name: five tracks |")
    print("|---|---|---|---|---|---|")
    tracks = _tracks(data)
    artists = {_folded(name) for track in tracks for name in track["artists"]}
    pieces = {_folded(track[field]) for track in tracks for field in ("title", "album")}
    keywords = _Keywords(tracks)
    posts = _posts(data)
    halves = {"tuned": posts[:-HELD_OUT_POSTS], "held-out": posts[-HELD_OUT_POSTS:]}
    with bench.serving(tracks) as client:
        for half in bench.halves():
            tallies: dict[str, Counter[str]] = {"Segue": Counter(), "Keywords": Counter()}
            for text, labels in halves[half][:: bench.every]:
                real = [
                    name
                    for kind, name in labels
                    if name in (artists if kind == "Artist" else pieces)
                ]
                said = [name for _, name in labels]
                answer = client("POST /api/ask", {"text": text, "seed": 1, "dry_run": True})
                wishes = [part["wish"] for part in answer["plan"]["parts"]]
                linked = [_folded(wish["name"]) for wish in wishes if wish["kind"] in NAMES]
                faults = _tally(tallies["Segue"], said, real, linked, len(answer["tracks"]))
                if faults:
                    bench.missed(half, f"{faults} {text} {said}\n    {chips(answer)}")
                found = _phrases(text) & (artists | pieces)
                _tally(tallies["Keywords"], said, real, list(found), len(keywords.search(text)))
            for reader, n in tallies.items():
                gained = f"{n['gained'] / n['posts']:.1%}"
                shares = f"{n['linked']} of {n['real']} | {n['served']} of {n['nameless']}"
                print(f"| {half} | {reader} | {n['posts']} | {gained} | {shares} |")


def run_conversations(bench: Bench, data: Path) -> None:
    print("\n| Conversations | Read by | Named artists in the answer | Empty answers |")
    print("|---|---|---|---|")
    tracks = _tracks(data)
    artists_of = {track["id"]: track["artists"] for track in tracks}
    keywords = _Keywords(tracks)
    lines = (data / "talk" / "cpcd-conversations.jsonl").read_text(encoding="utf-8").splitlines()
    halves = {"tuned": lines[:-HELD_OUT_CONVERSATIONS], "held-out": lines[-HELD_OUT_CONVERSATIONS:]}
    # Names alone: the tracks have no genres, no years and no analysis.
    with bench.serving(tracks, is_heard=False) as client:
        for half in bench.halves():
            tallies: dict[str, Counter[str]] = {"Segue": Counter(), "Keywords": Counter()}
            for conversation in map(json.loads, halves[half]):
                turns = conversation["turns"]
                judged = [track for turn in turns for track in turn["liked"] + turn["disliked"]]
                known = {_folded(name) for track in judged for name in artists_of.get(track, [])}
                answers = converse(client, conversation["id"], [turn["said"] for turn in turns])
                for turn, answer in zip(turns, answers, strict=True):
                    named = _phrases(turn["said"]) & known
                    lists = {"Segue": answer["tracks"], "Keywords": keywords.search(turn["said"])}
                    for reader, listed in lists.items() if named else []:
                        heard = {_folded(name) for track in listed for name in track["artists"]}
                        counts = {"named": len(named), "heard": len(named & heard)}
                        tallies[reader].update(counts, turns=1, empty=int(not listed))
                        if reader == "Segue" and named - heard:
                            bench.missed(
                                half, f"{named - heard} {turn['said']}\n    {chips(answer)}"
                            )
            for reader, n in tallies.items():
                heard_share = f"{n['heard']} of {n['named']} ({n['heard'] / n['named']:.2f})"
                print(f"| {half} | {reader} | {heard_share} | {n['empty']} of {n['turns']} |")


class _Keywords:
    """BM25 over each track's title, artists and album."""

    def __init__(self, tracks: list[Json]) -> None:
        self._tracks = tracks
        self._index = sqlite3.connect(":memory:")
        self._index.execute("CREATE VIRTUAL TABLE tracks USING fts5 (words)")
        words = ([" ".join([it["title"], *it["artists"], it["album"]])] for it in tracks)
        self._index.executemany("INSERT INTO tracks VALUES (?)", words)

    def search(self, text: str) -> list[Json]:
        query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text)) or '""'
        found = "SELECT rowid FROM tracks WHERE tracks MATCH ? ORDER BY rank LIMIT ?"
        return [self._tracks[row - 1] for (row,) in self._index.execute(found, (query, ANSWER))]


def _tally(
    tally: Counter[str], said: list[str], real: list[str], linked: list[str], tracks: int
) -> list[str]:
    """Counts one post, and gives its faults."""
    gained = [name for name in linked if not any(_is_same(name, other) for other in said)]
    lost = [name for name in real if not any(_is_same(name, other) for other in linked)]
    is_unserved = not said and tracks < 5
    tally.update(posts=1, gained=int(bool(gained)), real=len(real), linked=len(real) - len(lost))
    tally.update(nameless=int(not said), served=int(not said and not is_unserved))
    return [f"+{it}" for it in gained] + [f"-{it}" for it in lost] + ["short"] * is_unserved


def _is_same(a: str, b: str) -> bool:
    """A name is the same with a subtitle or a possessive, or with a slip in it."""
    return a.startswith(b) or b.startswith(a) or SequenceMatcher(None, a, b).ratio() >= 0.85


def _folded(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.lower()).replace("&", "and")
    return "".join(filter(str.isalnum, plain.removeprefix("the "))) or name


def _phrases(text: str) -> set[str]:
    """Every run of up to six words, folded. Runs of under four letters match too much to count."""
    words = re.findall(r"[\w'’$&]+", text)
    runs = (words[start : start + length] for start in range(len(words)) for length in range(1, 7))
    return {phrase for run in runs if len(phrase := _folded(" ".join(run))) > 3}


def _tracks(data: Path) -> list[Json]:
    lines = (data / "talk" / "cpcd-tracks.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _posts(data: Path) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each post, with the kind and the folded words of each name in it."""
    posts = []
    for original, block in labelled_posts(data):
        names: list[tuple[str, list[str]]] = []
        for word, tag in (line.split("\t") for line in block.splitlines()):
            if tag.startswith("B-"):
                names.append((tag[2:], []))
            if tag != "O" and names:
                names[-1][1].append(word)
        posts.append((original, [(kind, _folded(" ".join(words))) for kind, words in names]))
    return posts
