"""Analysis beside bliss and a librosa pipeline, on the same files as Vorbis, MP3 and FLAC."""

import argparse
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import librosa_peer
from stand_ins import stored_vectors

FORMATS = {"ogg": ["-c:a", "copy"], "mp3": ["-b:a", "192k"], "flac": ["-sample_fmt", "s16"]}


@dataclass
class Cost:
    cpu_s: float
    wall_s: float
    peak_mb: int


def cost_of(*command: str | Path) -> Cost:
    """Through GNU time, since a child's own peak would start from this process's size."""
    timed = ["/usr/bin/time", "-f", "%U %S %e %M", *map(str, command)]
    said = subprocess.run(timed, capture_output=True, text=True, check=True).stderr
    user, system, wall, peak = map(float, said.splitlines()[-1].split())
    return Cost(user + system, wall, int(peak) >> 10)


def import_with(workers: int, music: Path, data: Path) -> Cost:
    """The whole command: starting, reading tags, analysing and storing."""
    segue: list[str | Path] = ["segue", "--data-dir", data]
    subprocess.run(
        [*segue, "config", "set", "analysis.workers", str(workers)], capture_output=True, check=True
    )
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:workers]))
    return cost_of("taskset", "-c", cores, *segue, "import", music)


def whole_track_pipeline(files: list[Path], work: Path) -> tuple[float, float]:
    """CPU seconds a track, and the mean cosine of Segue's vectors to its own."""
    network, ours = librosa_peer.WholeMusicnn(work), stored_vectors(work / "one", "musicnn")
    # Its first call compiles.
    librosa_peer.tempo_and_key(librosa_peer.load(files[0])[:160_000])
    seconds, cosines = 0.0, []
    for file in files:
        started = time.process_time()
        samples = librosa_peer.load(file)
        librosa_peer.tempo_and_key(samples)
        measured = time.process_time()
        cosines.append(network.embed(samples) @ ours[file])
        # The usual pipeline runs only one of the two models.
        seconds += measured - started + (time.process_time() - measured) / 2
    return seconds / len(files), float(np.mean(cosines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", type=Path, help="a folder of full-length .ogg files")
    parser.add_argument("--every", type=int, default=4, help="librosa takes one file in so many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, threadpool_limits(1):
        work, files = Path(name), []
        (work / "music").mkdir()
        for n, source in enumerate(sorted(arguments.music.rglob("*.ogg"))):
            for suffix, options in FORMATS.items():
                files.append(work / "music" / f"{n}.{suffix}")
                subprocess.run(
                    ["ffmpeg", "-v", "error", "-i", source, "-vn", *options, files[-1]], check=True
                )
        one, two = (
            import_with(n, work / "music", work / data) for n, data in ((1, "one"), (2, "two"))
        )
        bliss = cost_of("bliss-peer", *files)
        usual, cosine = whole_track_pipeline(files[:: arguments.every], work)
    print(f"{len(files)} files\n| | CPU seconds a track | Segue is faster by |\n|---|---|---|")
    ours = one.cpu_s / len(files)
    for label, each in {
        "Segue": ours,
        "bliss": bliss.cpu_s / len(files),
        "librosa and musicnn": usual,
    }.items():
        print(f"| {label} | {each:.3f} | {each / ours:.1f} |")
    print(
        f"one worker {one.wall_s:.1f} s, two {two.wall_s:.1f} s: {one.wall_s / two.wall_s:.2f} times"
    )
    print(f"peak memory {two.peak_mb} MB; mean cosine to the whole track {cosine:.4f}")


if __name__ == "__main__":
    main()
