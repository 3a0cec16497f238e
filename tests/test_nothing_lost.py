"""Moves, missing disks, kills, a full disk, and two processes at once."""

import contextlib
import json
import random
import resource
import shutil
import signal
import sqlite3
import time

import pytest
from mutagen.flac import FLAC

from sounds import tone, tune


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    for n in range(40):
        tone(folder / f"{n}.flac", 200 + 10 * n, 8)
    return folder


def query(segue, sql):
    with contextlib.closing(sqlite3.connect(next(segue.data_dir.glob("*.db")))) as database:
        return database.execute(sql).fetchall()


def assert_whole(segue, count):
    tracks = segue("tracks")["tracks"]
    assert len(tracks) == count and all(track["energy"] is not None for track in tracks)
    assert query(segue, "PRAGMA integrity_check") == [("ok",)]


def test_everything_follows_a_file_that_is_moved_renamed_and_retagged(segue, music):
    path = tune(music / "a.flac", 1, title="Before")
    tone(music / "b.flac")
    segue("import", music)
    before = segue("rate", path, "like")["track"]
    segue("rate", path, "save")
    (music / "new").mkdir()
    moved = FLAC(path.rename(music / "new" / "z.flac"))
    moved.update(title="After", comment="x" * 50_000)
    moved.save()
    report = segue("import", music, "--no-analyse")
    assert (report["moved"], report["added"]) == (1, 0)
    [after] = segue("tracks", "--liked")["tracks"]
    assert (after["id"], after["title"], after["energy"]) == (
        before["id"],
        "After",
        before["energy"],
    )
    assert segue("playlist", "list")["playlists"][0]["tracks"] == 1


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_a_folder_that_goes_is_offline_and_comes_back_whole(
    segue, music, tmp_path, leaves_mount_point
):
    segue("import", tone(music / "a.flac", title="Harbour", artist="Anchor Trio").parent)
    segue("rate", music / "a.flac", "like")
    away = music.rename(tmp_path / "away")
    if leaves_mount_point:
        music.mkdir()
    assert segue.titles("ask", "Anchor Trio") == []
    segue("folders", "rescan")
    assert [(t["available"], t["liked"]) for t in segue("tracks")["tracks"]] == [(False, True)]
    segue("folders", "relocate", music, away)
    assert [(t["available"], t["liked"]) for t in segue("ask", "Anchor Trio")["tracks"]] == [
        (True, True)
    ]


def test_a_kill_at_any_moment_leaves_a_library_that_resumes(segue, many):
    moments = random.Random(1)
    for attempt in range(12):
        with segue.start("import", many) as process:
            time.sleep(moments.uniform(0, 0.02 * 1.5**attempt))
            process.kill()
    segue("import", many)
    assert_whole(segue, 40)


def test_a_full_disk_is_reported_and_the_import_resumes(segue, many):
    def fill_up():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (120_000, 120_000))

    segue("tracks")
    result = segue.run("import", many, preexec_fn=fill_up, restore_signals=False)
    assert result.returncode == 1 and "disk" in result.stderr
    segue("import", many)
    assert_whole(segue, 40)


def test_two_processes_share_the_analysis_and_hear_no_track_twice(segue, many):
    segue("import", many, "--no-analyse")
    both = [segue.start("--json", "analyse") for _ in range(2)]
    assert sum(json.loads(process.communicate()[0])["analysed"] for process in both) == 40
    assert_whole(segue, 40)


def test_a_backup_round_trips_even_over_a_damaged_library(analysed, tmp_path):
    analysed("rate", 1, "like")
    analysed("config", "set", "playback.crossfade_s", 3)
    before = analysed("tracks")
    analysed("backup", tmp_path / "kept")
    for database in analysed.data_dir.glob("*.db*"):
        database.write_bytes(b"damaged" * 999)
    assert "restore" in analysed.run("tracks").stderr
    analysed("restore", tmp_path / "kept")
    assert analysed("tracks") == before
    assert analysed("config", "get", "playback.crossfade_s")["value"] == 3


def test_a_file_that_is_gone_during_analysis_is_tried_again(segue, music, tmp_path):
    tone(music / "b.flac", 500)
    path = tone(music / "a.flac")
    segue("import", music, "--no-analyse")
    shutil.move(path, tmp_path / "a.flac")
    assert [failure["path"] for failure in segue("analyse")["failed"]] == [str(path)]
    shutil.move(tmp_path / "a.flac", path)
    report = segue("analyse")
    assert (report["analysed"], report["failed"]) == (1, [])
    assert_whole(segue, 2)
