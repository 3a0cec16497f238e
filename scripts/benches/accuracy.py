"""Tempo and key beside librosa's, on MIDI files and Frets on Fire songs that state their own."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import mido

import librosa_peer

SECONDS = "60"
RELATED = (1, 2, 1 / 2, 3, 1 / 3)


def stated(path: Path) -> tuple[float | None, str | None]:
    """Each if there is only one. Editors write 120 BPM and C major unasked, so those say nothing."""
    events = [event for track in mido.MidiFile(path, clip=True).tracks for event in track]
    tempos = {round(mido.tempo2bpm(event.tempo)) for event in events if event.type == "set_tempo"}
    keys = {event.key for event in events if event.type == "key_signature"}
    key = keys.pop() if len(keys) == 1 and keys != {"C"} else None
    name = key and f"{key.rstrip('m')} {'minor' if key.endswith('m') else 'major'}"
    return tempos.pop() if len(tempos) == 1 and tempos != {120} else None, name


def pitch(key: str) -> tuple[int, str]:
    note, mode = key.split()
    return (librosa_peer.NOTES.index(note[0]) + note.count("#") - note.count("b")) % 12, mode


def signature(key: str) -> int:
    tonic, mode = pitch(key)
    return (tonic + 3 * (mode == "minor")) % 12


def render(midi: Path, to: Path) -> None:
    ending = ["-t", SECONDS, "-ac", "1", str(to)]
    if stems := sorted(midi.parent.glob("*.ogg")) if midi.name == "notes.mid" else []:
        inputs = [word for stem in stems for word in ("-i", str(stem))]
        subprocess.run(
            ["ffmpeg", "-v", "error", *inputs, "-filter_complex", f"amix={len(stems)}", *ending],
            check=True,
        )
        return
    play = ["fluidsynth", "-qni", "-r", "22050", "-T", "raw", "-F", "-", str(midi)]
    with subprocess.Popen(play, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as synth:
        raw = ["-f", "s16le", "-ar", "22050", "-ac", "2", "-i", "-"]
        subprocess.run(["ffmpeg", "-v", "error", *raw, *ending], stdin=synth.stdout, check=True)
        synth.kill()


def row(
    truths: dict[Path, tuple[float | None, str | None]], heard: dict[Path, tuple[float, str]]
) -> str:
    ratios = [heard[file][0] / tempo for file, (tempo, _) in truths.items() if tempo]
    keys = [(heard[file][1], key) for file, (_, key) in truths.items() if key]
    columns = [
        [abs(ratio - 1) <= 0.04 for ratio in ratios],
        [any(abs(ratio / by - 1) <= 0.04 for by in RELATED) for ratio in ratios],
        [bool(found) and pitch(found) == pitch(key) for found, key in keys],
        [bool(found) and signature(found) == signature(key) for found, key in keys],
    ]
    return " | ".join(f"{sum(each) / len(each):.0%} of {len(each)}" for each in columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", type=Path, help="a folder that holds them, at any depth")
    with tempfile.TemporaryDirectory() as name:
        music, truths = Path(name) / "music", {}
        music.mkdir()
        for n, midi in enumerate(sorted(parser.parse_args().music.rglob("*.mid"))):
            try:
                truth = stated(midi)
            except (OSError, EOFError, mido.KeySignatureError):
                continue
            if any(truth):
                render(midi, music / f"{n}.flac")
                truths[music / f"{n}.flac"] = truth
        segue = ["segue", "--json", "--data-dir", f"{name}/data"]
        subprocess.run([*segue, "import", music], capture_output=True, check=True)
        tracks = json.loads(
            subprocess.run([*segue, "tracks"], capture_output=True, check=True).stdout
        )["tracks"]
        ours = {Path(each["path"]): (each["bpm"] or 0.0, each["key"] or "") for each in tracks}
        theirs = {file: librosa_peer.tempo_and_key(librosa_peer.load(file)) for file in truths}
    print("| | Tempo within 4% | Or a multiple | Key | Key signature |\n|---|---|---|---|---|")
    print(f"| Segue | {row(truths, ours)} |\n| librosa | {row(truths, theirs)} |")


if __name__ == "__main__":
    main()
