"""Writes this folder's fixture with the programs that `programs.BUILT` names. See README.md."""

import json
import shutil
import subprocess
import tarfile
from pathlib import Path

from http_api import Server
from programs import Segue
from sink import no_sound
from sounds import beat, drone, tune
from window.desktop import Desktop
from window.driving import Window

HERE = Path(__file__).parent
HOME = Path("/tmp/segue-release")
SMALL = ["-ac", "1", "-c:a", "libopus", "-b:a", "6k"]
PROFILES = ("Default", "Guest")


def make_music():
    sources = HOME / "sources"
    for n in range(4):
        tags = {"artist": f"Forge {'AB'[n % 2]}", "date": 1990 + 3 * n, "genre": "Techno"}
        beat(sources / f"beat{n}.flac", 118 + 6 * n, 24, title=f"Anvil {n}", **tags)
        tags = {"artist": "Marigold Vane", "album": "Still Water", "genre": "Ambient"}
        drone(sources / f"drone{n}.flac", 160 + 31 * n, 24, title=f"Lull {n}", **tags)
    tune(sources / "harbour.flac", 0, 24, title="Harbour", artist="Tin Harbor", genre="Folk")
    tune(sources / "tower.flac", 2, 24, title="風中的燈塔", artist="陳遠山", genre="Jazz")
    (HOME / "music").mkdir()
    for source in sources.iterdir():
        small = HOME / "music" / f"{source.stem}.opus"
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, *SMALL, small], check=True)


def serve(segue, profile):
    return Server(segue.command("--profile", profile), {**segue.env, **no_sound(HOME)})


def use(segue):
    segue("import", HOME / "music")
    ids = {track["title"]: track["id"] for track in segue("tracks")["tracks"]}
    for title, rating in {"Anvil 1": "like", "Lull 2": "save", "Anvil 3": "dislike"}.items():
        segue("rate", ids[title], rating)
    segue("rate", ids["Harbour"], "like", "--profile", "Guest")
    segue("config", "set", "playback.crossfade_s", 3)

    with serve(segue, "Default") as api:
        in_order = [ids[title] for title in ("Lull 3", "Anvil 0", "風中的燈塔")]
        api("POST /api/playlists", {"name": "Road trip", "tracks": in_order})
        preferences = [
            {"subject": {"kind": "artist"}, "value": "Marigold Vane", "stance": "want"},
            {"subject": {"kind": "note"}, "value": "nothing too loud", "stance": "want"},
        ]
        api("PUT /api/profile", {"preferences": preferences})

    segue("ask", "I can't stand folk because it reminds me of Gwendolyn", "--conversation", "taste")
    segue("ask", "some techno", "--conversation", "evening")
    segue("ask", "slower", "--conversation", "evening")
    segue("ask", "I failed the exam, play something calm", "--conversation", "exam")
    segue("ask", "我很喜欢爵士", "--conversation", "中文")
    segue("memory", "add", "I can't write with techno on")
    segue("memory", "add", "My father played the cello on Sundays")
    segue("ask", "I love folk", "--conversation", "visit", "--profile", "Guest")
    segue("memory", "add", "The tax return is due in April", "--space", "notes")
    segue("journey", "a calm morning, then a run", "--minutes", 2, "--seed", 1)
    segue("journey", "--curve", "0.9,0.1", "--minutes", 2, "--seed", 1, "--profile", "Guest")

    # Only the window makes a live collection.
    plan = segue("ask", "some ambient", "--dry-run")["plan"]
    with Desktop() as desktop, Window(desktop, segue.data_dir) as window:
        window.invoke("create_live_collection", name="Always ambient", plan=plan)


def describe(segue, profile):
    """What the release itself says that a profile holds."""
    with serve(segue, profile) as api:
        playlists = api("GET /api/playlists")["playlists"]
        journeys = api("GET /api/journeys")["journeys"]
        return {
            "preferences": api("GET /api/profile")["preferences"],
            "tracks": [
                {key: track[key] for key in ("id", "title", "artists", "liked", "disliked", "bpm")}
                for track in segue("tracks", "--profile", profile)["tracks"]
            ],
            "playlists": {
                each["name"]: [
                    t["title"] for t in api(f"GET /api/playlists/{each['id']}")["tracks"]
                ]
                for each in playlists
            },
            "journeys": {
                each["title"]: [
                    [track["title"] for track in stage["tracks"]]
                    for stage in api(f"GET /api/journeys/{each['id']}")["stages"]
                ]
                for each in journeys
            },
            "statements": [
                each["content"]
                for each in segue("memory", "list", "--profile", profile)["memories"]
            ],
        }


def anonymous(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return None if {"webview", "logs"} & set(Path(member.name).parts) else member


def main():
    shutil.rmtree(HOME, ignore_errors=True)
    make_music()
    segue = Segue(HOME / "data")
    use(segue)
    held = {profile: describe(segue, profile) for profile in PROFILES}
    segue("backup", HOME / "backup.db")
    (HERE / "0.1.0.json").write_text(json.dumps(held, ensure_ascii=False, indent=1) + "\n", "utf-8")
    with tarfile.open(HERE / "0.1.0.tar.xz", "w:xz") as archive:
        for name in ("backup.db", "data", "music"):
            archive.add(HOME / name, name, filter=anonymous)


if __name__ == "__main__":
    main()
