"""32 clients of `segue serve` during an import, until the server is killed under them."""

import argparse
import http.client
import itertools
import os
import random
import statistics
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from http_api import Client, Server, addition
from large_library import make_library

CLIENTS = 32
REQUESTS = [
    "calm piano",
    "heavy guitars, fast",
    "来点电子舞曲",
    "something for a run",
    "jazz, no vocals",
]


@dataclass
class Tally:
    """What one client saw. It keeps only the writes that were acknowledged."""

    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    liked: list[int] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def work(api: Client, number: int, tracks: int, killed: threading.Event) -> Tally:
    tally, chance = Tally(), random.Random(number)
    for n in itertools.count():
        track, text = chance.randint(1, tracks), f"Parcel {number}x{n} arrived today"
        kind, route, body = chance.choice(
            [
                (
                    "ask",
                    "POST /api/ask",
                    {"text": chance.choice(REQUESTS), "conversation": f"c{number}"},
                ),
                ("rating", f"POST /api/tracks/{track}/rating", {"rating": "like"}),
                ("memory", "POST /add", addition(f"u{number}", f"r{n}", text)),
            ]
        )
        started = time.perf_counter()
        try:
            api(route, body)
        except (OSError, http.client.HTTPException, AssertionError) as error:
            if killed.is_set():
                break
            tally.errors.append(repr(error))
            continue
        tally.seconds[kind].append(time.perf_counter() - started)
        tally.liked += [track] * (kind == "rating")
        tally.added += [text] * (kind == "memory")
    return tally


def resident_mb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def count_lost(api: Client, tallies: list[Tally]) -> int:
    lost = 0
    for number, tally in enumerate(tallies):
        lost += sum(not api(f"GET /api/tracks/{track}")["liked"] for track in tally.liked)
        for text in tally.added:
            found = api("POST /search", {"query": text, "user_id": f"u{number}", "top_k": 100})
            lost += text not in [each["content"] for each in found["data"]]
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", type=Path, help="a folder to import meanwhile")
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--tracks", type=int, default=10_000, help="in the library beforehand")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        segue, killed = ["segue", "--data-dir", folder], threading.Event()
        make_library(Path(folder), arguments.tracks)
        with ThreadPoolExecutor(CLIENTS) as pool, Server(segue, os.environ) as api:
            importing = subprocess.Popen([*segue, "import", arguments.music])
            clients = [pool.submit(work, api, n, arguments.tracks, killed) for n in range(CLIENTS)]
            memory = []
            try:
                for _ in range(6):
                    time.sleep(arguments.seconds / 6)
                    memory.append(resident_mb(api.process.pid))
                print("the import was still running:", importing.poll() is None)
            finally:
                killed.set()
                importing.terminate()
        importing.wait()
        tallies = [client.result() for client in clients]
        for kind in ("ask", "rating", "memory"):
            times = [each for tally in tallies for each in tally.seconds[kind]]
            p95 = 1000 * statistics.quantiles(times, n=20)[-1]
            print(f"{kind}: {len(times) / arguments.seconds:.1f} a second, p95 {p95:.0f} ms")
        errors = [error for tally in tallies for error in tally.errors]
        print(f"errors: {len(errors)} {errors[:3]}\nresident MB, at each sixth: {memory}")
        with Server(segue, os.environ) as api:
            writes = sum(len(tally.liked) + len(tally.added) for tally in tallies)
            print(f"lost in the kill: {count_lost(api, tallies)} of {writes} acknowledged writes")


if __name__ == "__main__":
    main()
