"""The sung language of songs with no tags and no names, before and after the second pass."""

import argparse
import csv
import subprocess
import tempfile
import time
from pathlib import Path

from programs import Segue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", type=Path, help="with songs.csv, of `file` and `language`")
    folder = parser.parse_args().songs
    with (folder / "songs.csv").open(encoding="utf-8") as file:
        songs = list(csv.DictReader(file))
    with tempfile.TemporaryDirectory() as name:
        music = Path(name, "music")
        music.mkdir()
        languages = {}
        for number, song in enumerate(songs):
            bare = music / f"{number}{Path(song['file']).suffix}"
            copy = ["-i", folder / song["file"], "-map", "0:a", "-map_metadata", "-1", "-c", "copy"]
            subprocess.run(["ffmpeg", "-v", "error", *copy, bare], check=True)
            languages[str(bare)] = song["language"]
        segue = Segue(Path(name, "data"))
        segue("import", music, "--no-analyse")
        print("| After | Right | Wrong | Songs | Seconds a song |\n|---|---|---|---|---|")
        for command in ("analyse", "analyse --deep"):
            started = time.perf_counter()
            segue(*command.split())
            seconds = (time.perf_counter() - started) / len(songs)
            verdicts = []
            for language in sorted({"English", *languages.values()}):
                found = segue("ask", f"songs in {language}", "--limit", len(songs), "--dry-run")
                verdicts += [languages[track["path"]] == language for track in found["tracks"]]
            counts = f"{verdicts.count(True)} | {verdicts.count(False)} | {len(songs)}"
            print(f"| `{command}` | {counts} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
