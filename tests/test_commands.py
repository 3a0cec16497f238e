"""Commands for the player, as other programs give them, and turns that overlap."""

import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from chat_model import calls, fills, says
from http_api import Server
from loopback import Loopback
from mcp_client import connected, on_http
from sink import RATE, until
from sounds import tone

STORY = "play 1 minute of calm, then a 1 minute workout"


@pytest.fixture
def player(segue, music, sink):
    """A server that is playing the first of three long tones."""
    for hz, title in [(330, "Alder"), (440, "Birch"), (550, "Cedar")]:
        tone(music / f"{title}.flac", hz, 120, title=title, artist="Anchor Trio")
    segue("import", music, "--no-analyse")
    segue("config", "set", "playback.endless", "false")
    tracks = sorted(segue("tracks")["tracks"], key=lambda track: track["title"])
    with Server(segue.command(), {**segue.env, **sink.env}) as server:
        server("POST /api/player", {"action": "play", "tracks": [each["id"] for each in tracks]})
        sink.wait_for(330)
        yield server


@pytest.fixture
def playing_api(analysed, sink):
    analysed("config", "set", "playback.endless", "false")
    with Server(analysed.command(), {**analysed.env, **sink.env}) as server:
        yield server


def command(api, kind, **fields):
    return api("POST /api/player/command", {"kind": kind, **fields})["reply"]


def status(api):
    return api("GET /api/player")["status"]


def test_each_command_is_heard_and_answered(player, sink):
    assert command(player, "next") == "Skipped to “Birch” by Anchor Trio."
    sink.wait_for(440)
    assert command(player, "pause") == "Paused."
    sink.wait_for_silence()
    assert command(player, "pause") == "The music is already paused."
    assert command(player, "seek", seconds=90) == "Moved to 1:30."
    assert command(player, "seek", seconds=-25, relative=True) == "Moved to 1:05."
    assert command(player, "seek", seconds=500) == "That is past the end of this track."
    assert command(player, "previous") == "Back to “Alder” by Anchor Trio."
    assert command(player, "resume") == "Playing “Alder” by Anchor Trio."
    sink.wait_for(330)

    assert command(player, "volume", change="down") == "The volume is at 90%."
    assert command(player, "volume", change="mute") == "Muted."
    sink.wait_for_silence()
    assert command(player, "volume", change="unmute") == "The volume is at 90%."
    sink.wait_for(330)
    assert command(player, "repeat", mode="one") == "Repeating this track."
    assert command(player, "shuffle", on=True) == "Shuffle is on."
    assert (status(player)["repeat"], status(player)["shuffle"]) == ("one", True)


def test_a_verdict_is_on_what_plays_and_a_rejection_moves_on(player, segue, sink):
    assert command(player, "rate", rating="like") == "Liked “Alder” by Anchor Trio."
    assert segue.titles("tracks", "--liked") == ["Alder"]
    saved = player("POST /api/player/command", {"kind": "save", "name": "周日"})
    assert saved["reply"] == "Saved the queue, 3 tracks, as “周日”."
    assert [each["name"] for each in segue("playlist", "list")["playlists"]] == ["周日"]
    segue("undo", saved["change"]["undo"])
    assert segue("playlist", "list")["playlists"] == []

    command(player, "rate", rating="dislike")
    sink.wait_for(440)
    assert segue.titles("tracks", "--disliked") == ["Alder"]
    command(player, "rate", rating="skip")
    sink.wait_for(550)
    assert command(player, "next") == "That was the last track in the queue."
    assert command(player, "rate", rating="like") == "Nothing is playing."


def test_the_sleep_timer_fades_out_and_leaves_the_volume_alone(player, sink):
    command(player, "sleep", when={"minutes": 30})
    assert status(player)["sleep"]["until"] == "time"
    assert command(player, "sleep", when="cancel") == "The sleep timer is off."
    assert command(player, "sleep", when="cancel") == "No sleep timer is set."

    start = len(sink.samples())
    command(player, "sleep", when={"minutes": 0.35})
    until(lambda: status(player)["state"] == "paused", "the timer to run out")
    sink.wait_for_silence()
    heard = sink.samples()[start:]
    peaks = np.abs(heard[: len(heard) // RATE * RATE]).reshape(-1, RATE).max(axis=1)
    shares = peaks / peaks.max()
    assert ((shares > 0.05) & (shares < 0.9)).sum() > 5, "it fades, and is not cut"
    assert shares[-4:].max() < 0.05, "nothing bursts out at the end"
    assert (status(player)["volume"], status(player)["sleep"]) == (1, None)
    command(player, "resume")
    until(lambda: abs(sink.latest()).max() > 0.7 * peaks.max(), "the full volume")


def test_a_timer_for_the_end_of_the_track_waits_before_the_next(player):
    _, second, _ = player("GET /api/player")["queue"]
    command(player, "sleep", when="end_of_track")
    command(player, "seek", seconds=118)
    until(lambda: status(player)["state"] == "paused", "the track to end")
    assert (status(player)["track"], status(player)["position_s"]) == (second, 0)


def test_an_idle_player_and_bad_values_are_told_plainly(api):
    for kind in ("pause", "next"):
        report = api("POST /api/player/command", {"kind": kind})
        assert (report["done"], report["reply"]) == (False, "Nothing is playing.")
    assert "no list to save" in command(api, "save")
    for body, code, cause in [
        ({"kind": "volume", "change": {"to": 40}}, 422, "0 to 1"),
        ({"kind": "sleep", "when": {"minutes": 1e30}}, 422, "24 hours"),
        ({"kind": "seek", "seconds": -1}, 422, "0 seconds or more"),
        ({"kind": "rate", "rating": "like", "tracks": [1, 999]}, 404, "not in the library"),
        ({"kind": "dance"}, 422, "dance"),
    ]:
        refusal = api.send("POST /api/player/command", body)
        assert refusal.status == code and cause in refusal.json()["detail"]["reason"]
    assert not api("GET /api/tracks/1")["liked"]
    order = {"action": "sleep", "when": {"minutes": -1}}
    assert api.send("POST /api/player", order).status == 422
    api("PUT /api/settings", {"key": "language", "value": "zh"})
    assert command(api, "next") == "没有正在播放的音乐。"


def test_an_assistant_is_told_what_came_of_its_command(player, sink):
    with connected(on_http(player)) as call:
        assert call("control", command="next")["reply"] == "Skipped to “Birch” by Anchor Trio."
        sink.wait_for(440)
        assert call("control", command="volume", amount=80)["reply"] == "The volume is at 80%."
        assert not call("control", command="sleep_cancel")["done"]
        assert call.attempt("control", command="sleep_in").is_error
        call("recommend", by="request", request="Anchor Trio", count=2)
        assert call("control", command="save_as", name="Two")["reply"] == "Saved 2 tracks as “Two”."


def test_a_chat_models_command_is_carried_out_but_not_in_a_dry_run(model, playing_api):
    for dry_run, notice in [(True, "Not carried out"), (False, "fade out in 30 minutes")]:
        timer = calls("control", command="sleep_in", amount=30)
        model.script = [fills(intent="errand"), timer, says("Good night.")]
        answer = playing_api("POST /api/ask", {"text": "qwzx plork", "dry_run": dry_run})
        assert notice in answer["notices"][0]
        assert (status(playing_api)["sleep"] is None) == dry_run


def test_a_newer_turn_cancels_one_that_waits_for_the_model(model, playing_api):
    def play(text):
        return playing_api("POST /api/ask", {"text": text, "play": True})

    with ThreadPoolExecutor() as pool, model.held():
        older = pool.submit(play, STORY)
        until(lambda: model.calls, "the model to be asked")
        newer = pool.submit(play, "play Tin Harbor")
        # It ends although the model has not answered, and keeps what it had.
        assert older.result()["journey"] and "timed out" not in str(older.result()["notices"])
    wanted = [track["id"] for track in newer.result()["tracks"]]
    assert sorted(playing_api("GET /api/player")["queue"]) == sorted(wanted)


def test_a_slow_turn_leaves_alone_what_was_played_meanwhile(model, playing_api):
    with ThreadPoolExecutor() as pool, model.held():
        slow = pool.submit(playing_api, "POST /api/ask", {"text": STORY, "play": True})
        until(lambda: model.calls, "the model to be asked")
        playing_api("POST /api/player", {"action": "play", "tracks": [1]})
    assert slow.result()["tracks"]
    assert playing_api("GET /api/player")["queue"] == [1]


def test_a_keychain_that_does_not_answer_is_called_locked(analysed):
    analysed.env.pop("SEGUE_LLM_API_KEY", None)
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX) as silent_bus,
        Loopback(lambda _: says("Here you are.")) as provider,
    ):
        silent_bus.bind(f"{folder}/bus")
        silent_bus.listen()
        for key, value in {"base_url": provider.url, "provider": "openai", "model": "m"}.items():
            analysed("config", "set", f"llm.{key}", value)
        bus = {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus"}
        answer = analysed("ask", "Tin Harbor", env=bus)
    assert len(answer["tracks"]) == 2 and provider.calls == []
    assert any("keychain is locked" in notice for notice in answer["notices"])
