"""Breaks in the sound while analysis keeps every core busy, counted in a recording of it."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from sink import RATE, Samples, Sink

HZ = 997
Command = list[str | Path]


def breaks(sound: Samples) -> int:
    """Each sample of a sine follows from the two before it; where one does not, it broke."""
    inner = sound[RATE // 10 : -RATE // 10]
    surprise = inner[2:] - 2 * np.cos(2 * np.pi * HZ / RATE) * inner[1:-1] + inner[:-2]
    moments = np.flatnonzero(np.abs(surprise) > 0.001)
    return int(np.count_nonzero(np.diff(moments, prepend=-RATE) > RATE // 100))


def cpu_ticks() -> tuple[int, int]:
    """Idle, and all."""
    ticks = [int(word) for word in Path("/proc/stat").read_text().split()[1:9]]
    return ticks[3] + ticks[4], sum(ticks)


def play_beside(loads: list[Callable[[], Command]], tone: Path) -> str:
    """Plays the tone to its end, and starts each load again whenever it finishes."""
    with Sink(tone.parent) as sink:
        play: Command = ["segue", "--data-dir", tone.parent / "data", "--json", "play", tone]
        quiet, before = subprocess.DEVNULL, cpu_ticks()
        env = {**os.environ, **sink.env}
        player = subprocess.Popen(play, env=env, stdout=subprocess.PIPE, stderr=quiet)
        running: dict[int, subprocess.Popen[bytes]] = {}
        try:
            while player.poll() is None:
                for place, load in enumerate(loads):
                    if place in running and running[place].poll():
                        raise SystemExit(f"{running[place].args!r} failed")
                    if place not in running or running[place].poll() == 0:
                        running[place] = subprocess.Popen(load(), stdout=quiet, stderr=quiet)
                time.sleep(0.1)
        finally:
            for process in [*running.values(), player]:
                process.kill()
                process.wait()
        idle, total = (now - then for now, then in zip(cpu_ticks(), before, strict=True))
        reported = json.loads(player.communicate()[0])["dropouts"]
        sound = sink.sound()
    return f"{1 - idle / total:.0%} | {len(sound) / RATE:.2f} | {breaks(sound)} | {reported}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", type=Path, help="a folder to analyse meanwhile")
    parser.add_argument("--seconds", default="60", help="how long each run plays")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tone = folder / "tone.flac"
        source = ["-f", "lavfi", "-i", f"sine={HZ}:sample_rate=44100", "-t", arguments.seconds]
        subprocess.run(["ffmpeg", "-v", "error", *source, "-ac", "2", tone], check=True)
        add: Command = ["segue", "--data-dir", folder / "data", "import", tone, "--no-analyse"]
        subprocess.run(add, check=True, stdout=subprocess.DEVNULL)

        def analysis() -> Command:
            return ["segue", "--data-dir", tempfile.mkdtemp(dir=folder), "import", arguments.music]

        def spinning() -> Command:
            return [sys.executable, "-c", "while True: pass"]

        cores = len(os.sched_getaffinity(0))
        runs: dict[str, list[Callable[[], Command]]] = {
            "Nothing": [],
            "Analysis": [analysis],
            "Analysis, and two busy loops a core": [analysis, *[spinning] * 2 * cores],
        }
        print("| Beside | Processor busy | Seconds heard | Breaks recorded | Dropouts reported |")
        print("|---|---|---|---|---|")
        for label, loads in runs.items():
            print(f"| {label} | {play_beside(loads, tone)} |", flush=True)


if __name__ == "__main__":
    main()
