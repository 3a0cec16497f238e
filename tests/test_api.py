"""What the HTTP API does for a caller with the token."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from chat_model import says
from http_api import Server, addition
from loopback import Loopback, Reply
from sink import until

STREAM = {"Accept": "text/event-stream"}


def events(response):
    assert response.headers["Content-Type"] == "text/event-stream"
    lines = response.body.decode().split("\n")
    return [json.loads(line[5:]) for line in lines if line.startswith("data:")]


def recalled(api, user, query, top_k=5):
    found = api("POST /search", {"query": query, "user_id": user, "top_k": top_k})["data"]
    return [each["content"] for each in found]


def test_an_answer_is_the_command_lines_whole_or_as_events(api, analysed):
    request = {"text": "安静的音乐", "limit": 3, "seed": 7, "dry_run": True}
    answer = api("POST /api/ask", request)
    assert answer == analysed("ask", request["text"], "--limit", 3, "--seed", 7, "--dry-run")
    assert len(answer["tracks"]) == 3
    streamed = events(api.send("POST /api/ask", request, STREAM))
    assert [each["event"] for each in streamed[:2]] == ["plan", "tracks"]
    assert streamed[-1] == {"event": "done", "answer": answer}
    assert api.send("POST /api/ask", {"text": " "}, STREAM).status == 422


def test_a_conversation_goes_on_by_name_or_by_number(api):
    first = api("POST /api/ask", {"text": "songs by Marigold Vane", "conversation": "den"})
    for conversation in ("den", first["conversation"]):
        answer = api("POST /api/ask", {"text": "calmer", "conversation": conversation})
        assert answer["conversation"] == first["conversation"]


def test_a_journey_is_made_streamed_read_and_deleted(api):
    request = {"text": "calm, then energetic", "minutes": 3, "seed": 1}
    journey = api("POST /api/journeys", request)
    *stages, done = events(api.send("POST /api/journeys", request, STREAM))
    assert [each["stage"] for each in stages] == done["journey"]["stages"] == journey["stages"]
    assert api(f"GET /api/journeys/{journey['id']}")["title"] == journey["title"]
    api(f"DELETE /api/journeys/{journey['id']}")
    assert [each["id"] for each in api("GET /api/journeys")["journeys"]] == [done["journey"]["id"]]


def test_tracks_are_found_rated_listed_queued_and_fetched_by_range(api, analysed):
    page = api("GET /api/tracks?search=lull&limit=3&offset=6")
    assert (page["total"], len(page["tracks"])) == (8, 2)
    one, two = (track["id"] for track in page["tracks"])
    assert api(f"POST /api/tracks/{one}/rating", {"rating": "like"})["track"]["liked"]
    assert "Lull" in api(f"GET /api/tracks/{one}/similar?limit=1")["tracks"][0]["title"]

    playlist = api("POST /api/playlists", {"name": "Night", "tracks": [two]})["id"]
    changed = api(f"PATCH /api/playlists/{playlist}", {"name": "夜", "add": [one]})
    assert [track["id"] for track in changed["tracks"]] == [two, one]
    assert [each["name"] for each in api("GET /api/playlists")["playlists"]] == ["夜"]
    assert api("POST /api/player", {"action": "play", "tracks": [one, two]})["queue"] == [one, two]

    part = api.send(f"GET /api/tracks/{one}/audio", headers={"Range": "bytes=100-199"})
    assert (part.status, part.headers["Content-Type"]) == (206, "audio/flac")
    assert part.body == Path(page["tracks"][0]["path"]).read_bytes()[100:200]


def test_the_profile_and_settings_change_but_no_path_or_secret_passes(api, analysed, tmp_path):
    stated = [{"subject": {"kind": "artist"}, "value": "Tin Harbor", "stance": "avoid"}]
    assert "Tin Harbor" in api("PUT /api/profile", {"preferences": stated})["portrait"][0]
    api("PUT /api/settings", {"key": "playback.crossfade_s", "value": 4})
    assert analysed("config", "get", "playback.crossfade_s")["value"] == 4
    analysed("config", "set", "online.netease_url", "http://127.0.0.1/?key=hunter2")
    until(lambda: api("GET /api/settings")["settings"]["online.netease_url"], "the setting")
    assert b"hunter2" not in api.send("GET /api/settings").body
    folder = {"key": "library.managed_folder", "value": str(tmp_path)}
    assert api.send("PUT /api/settings", folder).status == 422
    track = api("GET /api/tracks/1")["path"]
    for url in (track, Path(track).as_uri()):
        assert api.send("POST /api/staging", {"url": url}).status == 422


def test_a_download_is_staged_and_accepted(api, song):
    with Loopback(lambda _: Reply(song)) as site:
        (item,) = api("POST /api/staging", {"url": f"{site.url}/Found.mp3"})["items"]
        until(lambda: api("GET /api/staging")["items"][0]["state"] == "staged", "the download")
    assert api("POST /api/staging/accept", {"ids": [item["id"]]})["tracks"][0]["title"] == "Found"


def test_turns_are_limited_and_a_client_that_leaves_cancels_its_own(model, api):
    model.script = [Reply(b"...", headers=says("").headers, cut_at=0, hangs=True)]
    waiting = [
        api.begin("POST /api/ask", {"text": "hello"}, STREAM if n % 2 else {}) for n in range(48)
    ]
    until(lambda: len(model.calls) >= 48, "every turn to reach the model")
    assert api.send("POST /api/ask", {"text": "hello"}).status == 429
    for connection in waiting:
        connection.close()
    model.script = [says("Hello.")]
    until(lambda: api.send("POST /api/ask", {"text": "hello"}).status == 200, "a free place")
    assert api("POST /api/ask", {"text": "hello"})["conversation"] == 2


def test_each_user_has_a_space_whatever_the_name(api):
    users = ["a", "A", "a ", "../a", "a/b", "a_b", "用户", "a\0b", "1", "'; --", "é", "e\u0301"]
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda n: api("POST /add", addition(users[n], "r", f"Locker {n}")), range(12))
        )
    for n, user in enumerate(users):
        assert recalled(api, user, "locker") == [f"Locker {n}"]
    assert recalled(api, "nobody", "locker") == []


def test_a_request_adds_once_across_a_crash(segue):
    text = "  Mei: I love the cello.\nIt is 200 years old! "
    request = {**addition("u", "r1", text), "unknown": True}
    request["messages"][0]["timestamp"] = 1_700_000_000_000
    for _ in range(2):
        with Server(segue.command(), segue.env) as api:
            echoed = {"success": True, "request_id": "r1", "user_id": "u", "session_id": "s"}
            assert api("POST /add", request) == echoed
            (found,) = api("POST /search", {"query": "cello", "user_id": "u", "top_k": 9})["data"]
            assert (found["content"], found["created_at"]) == (text, "2023-11-14T22:13:20Z")


def test_top_k_is_capped(api):
    api("POST /add", addition("u", "r", *(f"Cello lesson {n}" for n in range(120))))
    assert [len(recalled(api, "u", "cello", top_k)) for top_k in (7, 10**9)] == [7, 100]
