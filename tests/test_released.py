"""A data folder and a backup that a release wrote open whole. See released/README.md."""

import json
import tarfile
from pathlib import Path

import pytest

from http_api import Server
from sink import no_sound

RELEASED = Path(__file__).parent / "released"
HELD = json.loads((RELEASED / "0.1.0.json").read_text("utf-8"))


@pytest.fixture(params=["data folder", "backup"])
def released(request, segue, tmp_path):
    """`segue`, with what 0.1.0 wrote, and its music in a new place."""
    with tarfile.open(RELEASED / "0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    if request.param == "backup":
        segue("restore", tmp_path / "released" / "backup.db")
    else:
        (tmp_path / "released" / "data").rename(segue.data_dir)
    segue("folders", "relocate", "/tmp/segue-release/music", tmp_path / "released" / "music")
    return segue


def titles(holder):
    return [track["title"] for track in holder["tracks"]]


def in_any_order(items):
    return sorted(json.dumps(item, sort_keys=True) for item in items)


def remembered(segue, words, *options):
    return [each["content"] for each in segue("memory", "search", words, *options)["memories"]]


@pytest.mark.parametrize("profile", HELD)
def test_each_profile_holds_what_the_release_said_it_did(released, tmp_path, profile):
    held = HELD[profile]
    tracks = released("tracks", "--profile", profile)["tracks"]
    assert [{key: track[key] for key in held["tracks"][0]} for track in tracks] == held["tracks"]
    assert all(track["available"] for track in tracks)
    listed = released("memory", "list", "--profile", profile)["memories"]
    assert sorted(each["content"] for each in listed) == sorted(held["statements"])

    command = released.command("--profile", profile)
    with Server(command, {**released.env, **no_sound(tmp_path)}) as api:
        assert in_any_order(api("GET /api/profile")["preferences"]) == in_any_order(
            held["preferences"]
        )
        playlists = api("GET /api/playlists")["playlists"]
        assert [each["name"] for each in playlists] == list(held["playlists"])
        for each in playlists:
            found = titles(api(f"GET /api/playlists/{each['id']}"))
            # A live collection is chosen afresh, so today's ranking decides its order.
            order = sorted if each["plan"] else list
            assert order(found) == order(held["playlists"][each["name"]])
        assert held["journeys"] == {
            each["title"]: [titles(one) for one in api(f"GET /api/journeys/{each['id']}")["stages"]]
            for each in api("GET /api/journeys")["journeys"]
        }


def test_what_was_said_is_still_found_and_still_shapes_answers(released):
    assert "I failed the exam, play something calm" in remembered(released, "exam")
    assert "My father played the cello on Sundays" in remembered(released, "cello")
    assert remembered(released, "tax", "--space", "notes") == ["The tax return is due in April"]
    assert remembered(released, "Gwendolyn", "--profile", "Guest") == []

    anything = ("ask", "play something", "--limit", 10, "--dry-run")
    assert "Harbour" not in released.titles(*anything)
    assert "Harbour" in released.titles(*anything, "--profile", "Guest")
    for_writing = released("ask", "something for writing", "--dry-run")["plan"]["remembered"]
    assert "I can't write with techno on" in [each["words"] for each in for_writing]
    continued = released.titles("ask", "only Forge A", "--conversation", "evening", "--dry-run")
    assert continued and all(title.startswith("Anvil") for title in continued)
    assert released("config", "get", "playback.crossfade_s")["value"] == 3
    assert released("doctor")["ok"]
