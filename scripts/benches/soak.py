"""The real window, playing, asking and rescanning for a long while."""

import argparse
import itertools
import subprocess
import tempfile
import time
from pathlib import Path

from sink import Sink
from window.desktop import Desktop
from window.driving import Window
from window_cost import memory_mb

REQUESTS = ["play calm piano", "something epic", "来点电子乐", "play something fast", "sad strings"]
VIEWS = ["tracks", "albums", "home", "history", "memory"]
STRETCHES = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", type=Path)
    parser.add_argument("--minutes", type=float, default=30)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Desktop() as desktop, Sink(Path(name)) as sink:
        data, rounds = Path(name) / "data", itertools.count()
        segue: list[str | Path] = ["segue", "--data-dir", data]
        subprocess.run([*segue, "import", arguments.music], check=True)
        with Window(desktop, data, env=sink.env) as window:
            print("| Minute | Rounds | Memory, MB | Player | Dropouts |\n|---|---|---|---|---|")
            started = time.monotonic()
            for stretch in range(1, STRETCHES + 1):
                minute = stretch * arguments.minutes / STRETCHES
                for n in rounds:
                    window.ask(REQUESTS[n % len(REQUESTS)])
                    window.go(VIEWS[n % len(VIEWS)])
                    window.invoke("add_music", paths=[str(arguments.music.resolve())])
                    time.sleep(10)
                    if time.monotonic() - started > 60 * minute:
                        break
                status = window.invoke("player_status")
                print(
                    f"| {minute:.0f} | {n + 1} | {memory_mb(window.pid)} | {status['state']} | {status['dropouts']} |",
                    flush=True,
                )
            print("faults in the page:", window.faults())


if __name__ == "__main__":
    main()
