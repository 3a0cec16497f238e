"""No export destroys something else, and other accounts can read only what is meant for them."""

import os
import shutil
import stat

import pytest

from data_folder import open_to_others
from programs import Segue
from sounds import tone

JOURNEY = ("journey", "--curve", "0.2,0.9", "--minutes", 1, "--export")
# Each command, with the extension that it writes.
EXPORTS = {
    "backup": (("backup",), "db"),
    "memory": (("memory", "export"), "yaml"),
    "history": (("history", "export"), "csv"),
    "collection": (("playlist", "export", "Saved"), "m3u8"),
    "journey": (JOURNEY, "m3u8"),
    "mix": (JOURNEY, "wav"),
}


@pytest.fixture(autouse=True)
def usual_mask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_replaces_only_its_own_kind(analysed, music, tmp_path, export):
    command, extension = EXPORTS[export]
    analysed("rate", 1, "save")
    analysed("memory", "add", "I love jazz")
    other = Segue(tmp_path / "other")
    other("tracks")
    song = tone(music / "song.mp3")
    (music / "notes.txt").write_text("mine")
    (music / f"link.{extension}").symlink_to(analysed.data_dir / "memory.db")
    (music / f"hard.{extension}").hardlink_to(analysed.data_dir / "library.db")
    kept = [
        song,
        tone(music / "song.wav"),
        shutil.copy(song, music / f"misnamed.{extension}"),
        music / "notes.txt",
        other.data_dir / "library.db",
    ]
    live = [analysed.data_dir / name for name in ("library.db", "memory.db", "library.db-wal")]
    before = [path.read_bytes() for path in kept]

    for target in [*kept, *live, music / f"link.{extension}", music / f"hard.{extension}", music]:
        refused = analysed.run(*command, target)
        assert refused.returncode == 1 and target.name in refused.stderr, target

    assert [path.read_bytes() for path in kept] == before
    assert analysed("doctor")["ok"] and analysed("memory", "list")["memories"]
    for _ in range(2):
        analysed(*command, music / f"new.{extension}")
    assert mode(music / f"new.{extension}") == (0o600 if export in ("backup", "memory") else 0o644)
    assert list(music.glob(".*")) == []


def test_a_new_data_folder_is_private_and_accepted_music_elsewhere_is_not(segue, music, tmp_path):
    segue("import", tone(music / "a.flac"))
    segue("ask", "I love jazz")
    for n, folder in enumerate([None, music / "accepted"]):
        if folder:
            segue("config", "set", "library.managed_folder", folder)
        [item] = segue("staging", "add", tone(tmp_path / f"{n}.flac", 500 + 90 * n))["items"]
        segue("staging", "accept", item["id"])
    assert open_to_others(segue.data_dir) == []
    assert {mode(path) for path in (music / "accepted").rglob("*")} == {0o644, 0o755}


def test_an_existing_data_folder_is_made_private_and_nothing_else_is(analysed, music):
    song = tone(music / "a.flac")
    (analysed.data_dir / "music").symlink_to(music)
    for path in [analysed.data_dir, *analysed.data_dir.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    own = analysed.data_dir / "the listener's own.txt"
    own.write_text("mine")
    analysed("tracks")
    assert open_to_others(analysed.data_dir) == [own]
    assert (mode(music), mode(song)) == (0o755, 0o644)
