"""Peak memory for a three-hour file beside a three-minute one, analysing and playing."""

import argparse
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from sink import Sink, pitch

SHORT_S = 180
FORMATS = ["mp3", "m4a", "opus", "flac"]
SOURCE = "sine=440:beep_factor=2:sample_rate=48000"


def ffmpeg(*words: str | Path) -> None:
    subprocess.run(["ffmpeg", "-v", "error", *words], check=True)


def make(folder: Path, suffix: str, times: int) -> tuple[Path, Path]:
    short, long = folder / f"short.{suffix}", folder / f"long.{suffix}"
    ffmpeg("-f", "lavfi", "-i", SOURCE, "-t", str(SHORT_S), "-ac", "2", short)
    # FLAC numbers its frames, so they cannot simply be repeated.
    encoding = ["-compression_level", "0"] if suffix == "flac" else ["-c", "copy"]
    ffmpeg("-stream_loop", str(times - 1), "-i", short, *encoding, long)
    return short, long


def start(command: str, file: Path, env: dict[str, str]) -> subprocess.Popen[bytes]:
    words = ["segue", "--data-dir", f"{file}.data", command, str(file)]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(words, env={**os.environ, **env}, stdout=quiet, stderr=quiet)


def peak_mb(process: subprocess.Popen[bytes], expected_exit: int) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != expected_exit:
        raise SystemExit(f"{process.args!r} ended with {process.returncode}")
    return usage.ru_maxrss / 1024


def playing_mb(file: Path, seconds: float) -> float:
    """The file has no loudness yet, so all of it is decoded and measured while it plays."""
    with Sink(file.parent) as sink:
        process = start("play", file, sink.env)
        time.sleep(seconds)
        heard = pitch(sink.latest(1))
        process.send_signal(signal.SIGINT)
        peak = peak_mb(process, 130)
    if heard != 440:
        raise SystemExit(f"{file.name} was not playing")
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=3)
    parser.add_argument("--seconds", type=float, default=30, help="how long each file plays")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    arguments = parser.parse_args()
    hours = f"{arguments.hours:g} h"
    print(f"| Peak MB | Analyse 3 min | Analyse {hours} | Play 3 min | Play {hours} |")
    print("|---|---|---|---|---|")
    for suffix in arguments.formats:
        with tempfile.TemporaryDirectory() as folder:
            files = make(Path(folder), suffix, round(arguments.hours * 3600 / SHORT_S))
            peaks = [peak_mb(start("import", file, {}), 0) for file in files]
            peaks += [playing_mb(file, arguments.seconds) for file in files]
        print(f"| {suffix} | {' | '.join(f'{peak:.1f}' for peak in peaks)} |", flush=True)


if __name__ == "__main__":
    main()
