"""Backups and restores, and databases that are missing or damaged."""

import json
import os
import random
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from data_folder import files_holding, spoil_table
from http_api import Server
from programs import Segue
from sink import no_sound, until
from sounds import tone

LOSSES = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"damaged" * 999),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
}


@pytest.fixture
def backup(analysed, tmp_path):
    """A backup of `analysed`, made once it has a like and a note."""
    analysed("rate", 1, "like")
    note(analysed, "first")
    analysed("backup", tmp_path / "kept.db")
    return tmp_path / "kept.db"


def note(segue, text):
    segue("memory", "add", f"lighthouse {text}", "--space", "notes")


def state(segue):
    """The liked tracks, which the library holds, and the notes, which memory holds."""
    notes = segue("memory", "search", "lighthouse", "--space", "notes")["memories"]
    return (
        sorted(track["id"] for track in segue("tracks", "--liked")["tracks"]),
        sorted(each["content"].removeprefix("lighthouse ") for each in notes),
    )


def failed_checks(segue):
    result = segue.run("--json", "doctor")
    checks = json.loads(result.stdout)["checks"]
    failed = [check["part"] for check in checks if check["required"] and not check["ok"]]
    assert result.returncode == bool(failed)
    return failed


def serving(segue, tmp_path):
    return Server(segue.command(), {**segue.env, **no_sound(tmp_path)})


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("part", ["library", "memory"])
def test_a_lost_database_is_noticed_and_costs_no_backup(analysed, backup, part, loss):
    good = backup.read_bytes()
    LOSSES[loss](analysed.data_dir / f"{part}.db")
    refused = analysed.run("memory", "search", "lighthouse", "--space", "notes")
    assert refused.returncode == 1 and "segue restore" in refused.stderr
    assert failed_checks(analysed) == [part]
    assert analysed.run("backup", backup).returncode == 1
    assert backup.read_bytes() == good
    analysed("restore", backup)
    assert state(analysed) == ([1], ["first"])
    assert failed_checks(analysed) == []


def test_damage_that_no_command_has_met_is_found_by_the_doctor(analysed, backup):
    spoil_table(analysed.data_dir / "library.db", "journeys")
    assert analysed("tracks")["tracks"]
    assert failed_checks(analysed) == ["library"]
    assert analysed.run("backup", backup).returncode == 1


def test_a_mistyped_data_folder_does_not_replace_a_backup(backup, tmp_path):
    good = backup.read_bytes()
    assert "no library" in Segue(tmp_path / "mistyped").run("backup", backup).stderr
    assert backup.read_bytes() == good


def test_a_sound_library_is_backed_up_without_its_damaged_memory(analysed, backup, tmp_path):
    LOSSES["overwritten"](analysed.data_dir / "memory.db")
    [notice] = analysed("backup", tmp_path / "alone.db")["notices"]
    assert "memory" in notice
    assert analysed("restore", tmp_path / "alone.db")["notices"]
    assert state(analysed) == ([1], [])


def test_a_plain_copy_of_the_library_restores_and_leaves_memory(analysed, backup, tmp_path):
    shutil.copy(analysed.data_dir / "library.db", tmp_path / "plain.db")
    analysed("rate", 2, "like")
    note(analysed, "second")
    assert analysed("restore", tmp_path / "plain.db")["notices"]
    assert state(analysed) == ([1], ["first", "second"])


def test_a_restore_can_be_taken_back_and_leaves_nothing_in_the_live_files(analysed, backup):
    analysed("rate", 2, "like")
    note(analysed, "quokka")
    analysed("ask", "music for a quokka")
    previous = analysed("restore", backup)["previous"]
    assert state(analysed) == ([1], ["first"])
    assert files_holding(analysed.data_dir, "quokka") == [Path(previous).name]
    analysed("restore", previous)
    assert state(analysed) == ([1, 2], ["first", "quokka"])


@pytest.mark.parametrize("spoilt", [None, ("library.db", "journeys"), ("memory.db", "requests")])
def test_a_running_server_follows_a_restore_and_loses_no_write(analysed, backup, tmp_path, spoilt):
    analysed("rate", 2, "like")
    analysed("config", "set", "playback.crossfade_s", 3)
    if spoilt:
        spoil_table(analysed.data_dir / spoilt[0], spoilt[1])
    with serving(analysed, tmp_path) as api:
        api("POST /search", {"query": "cello", "user_id": "u", "top_k": 5})
        assert Path(analysed("restore", backup)["previous"]).exists()
        until(lambda: api("GET /api/settings")["settings"]["playback.crossfade_s"] != 3, "the news")
        assert not api("GET /api/tracks/2")["liked"]
        api("POST /api/tracks/3/rating", {"rating": "like"})
        api("POST /api/playlists", {"name": "After", "tracks": [3]})
        said = {"request_id": "r", "user_id": "u", "session_id": "s"}
        api("POST /add", {**said, "messages": [{"role": "user", "content": "my cello"}]})
    assert state(analysed) == ([1, 3], ["first"])
    assert "After" in [each["name"] for each in analysed("playlist", "list")["playlists"]]
    assert analysed("memory", "search", "cello", "--user", "u")["memories"]
    assert failed_checks(analysed) == []


def test_a_file_that_a_server_has_open_is_never_swapped(analysed, backup, tmp_path):
    with serving(analysed, tmp_path):
        (analysed.data_dir / "library.db").unlink()
        refused = analysed.run("restore", backup)
        assert refused.returncode == 1 and "quit" in refused.stderr
    analysed("restore", backup)
    assert state(analysed) == ([1], ["first"])


def kill_at_random(segue, moments, longest, *arguments):
    with segue.start(*arguments) as process:
        time.sleep(moments.uniform(0, longest))
        process.kill()


def duration(segue, *arguments):
    started = time.monotonic()
    segue(*arguments)
    return time.monotonic() - started


def test_a_killed_restore_leaves_one_state_or_the_other(analysed, backup, tmp_path):
    analysed("rate", 2, "like")
    note(analysed, "second")
    analysed("backup", tmp_path / "later.db")
    states = {backup: ([1], ["first"]), tmp_path / "later.db": ([1, 2], ["first", "second"])}
    longest = duration(analysed, "restore", backup)
    moments = random.Random(1)
    now = state(analysed)
    for _ in range(15):
        [other] = [file for file, held in states.items() if held != now]
        kill_at_random(analysed, moments, longest, "restore", other)
        now = state(analysed)
        assert now in states.values()
    left = [path.name for path in analysed.data_dir.iterdir()]
    assert not [name for name in left if name.startswith(("scratch", "restored-", "."))]


def test_a_killed_backup_leaves_a_whole_file_or_none(analysed, backup, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    longest = duration(analysed, "backup", backup)
    moments = random.Random(1)
    for _ in range(15):
        kill_at_random(analysed, moments, longest, "backup", folder / "b.db")
        assert [path.stat().st_size for path in folder.glob("b.db")] in (
            [],
            [backup.stat().st_size],
        )
    analysed("backup", folder / "b.db")
    assert os.listdir(folder) == ["b.db"]
    assert not (analysed.data_dir / "scratch").exists()


def test_a_read_only_data_folder_is_backed_up(analysed, backup, tmp_path):
    paths = [analysed.data_dir, *analysed.data_dir.rglob("*")]
    for path in paths:
        path.chmod(0o500 if path.is_dir() else 0o400)
    # Permissions bind root only once it has given up its right to override them.
    as_others = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*as_others, *analysed.command("backup", tmp_path / "copy.db")]
    result = subprocess.run(command, env=analysed.env, capture_output=True, text=True, check=False)
    for path in paths:
        path.chmod(0o700)
    assert result.returncode == 0, result.stderr
    elsewhere = Segue(tmp_path / "elsewhere")
    elsewhere("restore", tmp_path / "copy.db")
    assert state(elsewhere) == ([1], ["first"])


def test_three_daily_backups_are_kept_and_the_newest_restores(analysed):
    def daily():
        return [each for each in analysed("backups")["backups"] if each["reason"] == "daily"]

    def let_a_day_pass():
        for each in reversed(daily()):
            path = Path(each["path"])
            path.rename(path.with_name(f"daily-{each['at'] - 86_400_000}.db"))

    analysed("rate", 1, "like")
    assert len(daily()) == 1
    for track in (2, 3, 4):
        let_a_day_pass()
        analysed("rate", track, "like")
    assert len(daily()) == 3
    (analysed.data_dir / "library.db").unlink()
    analysed("restore", daily()[0]["path"])
    assert state(analysed)[0] == [1, 2, 3, 4]


def test_a_server_makes_the_daily_backup(analysed, tmp_path):
    shutil.rmtree(analysed.data_dir / "backups")
    with serving(analysed, tmp_path):
        until(lambda: analysed("backups")["backups"], "a backup")


def test_a_staged_item_whose_file_has_gone_can_be_retried(segue, music, tmp_path):
    [item] = segue("staging", "add", tone(music / "a.flac", title="Sketch"))["items"]
    segue("backup", tmp_path / "kept.db")
    segue("staging", "reject", item["id"])
    segue("restore", tmp_path / "kept.db")
    [lost] = segue("staging", "list")["items"]
    assert (lost["state"], lost["fault"]) == ("failed", "gone")
    assert [each["state"] for each in segue("staging", "retry", item["id"])["items"]] == ["staged"]
    assert segue.titles("staging", "accept", item["id"]) == ["Sketch"]
