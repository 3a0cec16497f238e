"""From a file, an address or a catalogue, through staging, into the library."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from loopback import Loopback, Reply
from services import Archive, Netease, audio_reply
from sink import until
from sounds import beat, record, tune

DOWNLOAD = 'download "Paper Comet" by Lumen Orchard'


def items(segue):
    return segue("staging", "list")["items"]


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_a_file_is_tried_edited_and_accepted(analysed, music):
    original = beat(music / "x.flac", 100, title="Rivet", artist="Forge Z", album="Demo")
    original.with_suffix(".lrc").write_text("[00:01.00]Hammer down", "utf-8")
    before = original.read_bytes()
    analysed("rate", analysed("ask", "Forge A")["tracks"][0]["id"], "like")
    [item] = analysed("staging", "add", original)["items"]
    assert (item["title"], item["state"], item["duplicates"]) == ("Rivet", "staged", None)
    assert item["bpm"] == pytest.approx(100, abs=2)
    assert 0 <= item["fit"] <= 1
    assert analysed("staging", "add", original)["items"] == [item]
    assert "Rivet" not in analysed.titles("tracks") + analysed.titles("ask", "Rivet by Forge Z")

    analysed("staging", "edit", item["id"], "--title", "Rivet II", "--artist", "AC/DC")
    [track] = analysed("staging", "accept", item["id"])["tracks"]
    assert (track["title"], track["artists"]) == ("Rivet II", ["AC/DC"])
    assert track["energy"] is not None
    assert analysed("staging", "accept", item["id"])["tracks"] == [track]
    placed = [f"AC_DC/Demo/Rivet II.{kind}" for kind in ("flac", "json", "lrc")]
    assert files(analysed.data_dir / "music") == placed
    assert analysed.titles("ask", "AC/DC") == ["Rivet II"]
    assert (items(analysed), original.read_bytes()) == ([], before)
    assert "cannot be rejected" in analysed.run("staging", "reject", item["id"]).stderr


def test_rejecting_removes_only_segues_copy(segue, music, tmp_path):
    owned = tune(music / "a.flac", 1, title="Harbour")
    segue("import", music)
    again = tune(tmp_path / "again.mp3", 1, title="Another name")
    [item] = segue("staging", "add", again)["items"]
    assert item["duplicates"] == segue("tracks")["tracks"][0]["id"]
    for _ in range(2):
        assert segue("staging", "reject", item["id"])["items"][0]["state"] == "rejected"
    assert (items(segue), files(segue.data_dir / "staging")) == ([], [])
    assert again.exists()
    assert owned.exists()


def test_a_download_keeps_its_cover_lyrics_and_source(segue, serve, tmp_path):
    serve(Netease).cover = record(tmp_path / "c.png", "color=red", 1, ["-frames", "1"]).read_bytes()
    segue("ask", DOWNLOAD)
    [track] = segue("staging", "accept", items(segue)[0]["id"])["tracks"]
    path = Path(track["path"])
    assert path.parts[-3:] == ("Lumen Orchard", "Night Post", "Paper Comet.mp3")
    assert (track["title"], track["album"]) == ("Paper Comet", "Night Post")
    assert path.with_suffix(".lrc").read_text("utf-8") == "[00:01.00]纸做的彗星"
    assert path.with_suffix(".jpg").stat().st_size > 0
    assert json.loads(path.with_suffix(".json").read_text())["source"] == "NetEase"


def test_a_remote_name_stays_inside_and_overwrites_nothing(segue, serve):
    serve(Archive).song.update(artist="../../..", album="/etc")
    segue("ask", "search online for jazz", "--conversation", "c")
    segue("ask", "download the first one", "--conversation", "c")
    managed = segue.data_dir / "music"
    taken = tune(managed / "_.._" / "_etc" / "Paper Comet.mp3", 9)
    before = taken.read_bytes()
    [track] = segue("staging", "accept", items(segue)[0]["id"])["tracks"]
    assert Path(track["path"]) == taken.with_name("Paper Comet (2).mp3")
    assert taken.read_bytes() == before
    credit = json.loads(Path(track["path"]).with_suffix(".json").read_text())
    assert credit["licence"] == "CC BY-NC 4.0"


def test_a_wrong_checksum_fails_the_item_until_it_is_retried(segue, serve, song):
    archive = serve(Archive)
    archive.instead = lambda call: "/download" in call.path and Reply(song[:-1] + b"x")
    assert "checksum" in segue("ask", DOWNLOAD)["reply"]
    [item] = items(segue)
    assert "cannot be accepted" in segue.run("staging", "accept", item["id"]).stderr
    archive.instead = lambda _: None
    assert segue("staging", "retry", item["id"])["items"][0]["state"] == "staged"


def test_a_broken_download_fails_with_its_reason(segue, song):
    replies = {
        "/page.mp3": (Reply(b"<!doctype html><h1>Sign in</h1>"), "web page"),
        "/half.mp3": (Reply(song[: len(song) // 2]), "truncated"),
        "/cut.mp3": (Reply(song, cut_at=1000), "cut short"),
        "/gone.mp3": (Reply(status=404), "404"),
        "/huge.mp3": (Reply(song, headers={"Content-Length": 2**40}), "limit"),
        "/loop.mp3": (Reply(status=302, headers={"Location": "/loop.mp3"}), "redirects"),
    }
    with Loopback(lambda call: replies[call.path][0]) as server:
        for path, (_, cause) in replies.items():
            result = segue.run("staging", "add", server.url + path)
            assert result.returncode == 1
            assert cause in result.stderr
    assert [item["state"] for item in items(segue)] == ["failed"] * len(replies)
    faults = ["content", "content", "connection", "refused", "too_large", "address"]
    assert [item["fault"] for item in items(segue)] == faults
    assert "only http and https" in segue.run("staging", "add", "nonsense://a.mp3").stderr


@pytest.mark.parametrize("stop", ["cancel", "kill"])
def test_a_download_that_was_stopped_resumes(segue, song, stop):
    half = len(song) // 2
    with Loopback(lambda _: Reply(song, cut_at=half, hangs=True)) as server:
        with segue.start("staging", "add", f"{server.url}/Paper%20Comet.mp3") as adding:
            until(lambda: any(item["progress"] for item in items(segue)), "half of it")
            [item] = items(segue)
            if stop == "kill":
                adding.kill()
            else:
                segue("staging", "cancel", item["id"])
                assert "cancelled" in adding.communicate(timeout=60)[1]
        server.answer = lambda call: audio_reply(call, song)
        [item] = segue("staging", "retry", item["id"])["items"]
    assert (item["title"], item["state"]) == ("Paper Comet", "staged")
    assert server.calls[-1].headers["range"] == f"bytes={half}-"
    assert Path(segue("staging", "accept", item["id"])["tracks"][0]["path"]).read_bytes() == song


def test_kills_while_accepting_lose_and_double_nothing(segue, music):
    titles = [f"Song {n}" for n in range(6)]
    for n, title in enumerate(titles):
        tune(music / f"{n}.flac", n, 4, title=title, artist="A", album="B")
    ids = [item["id"] for item in segue("staging", "add", music)["items"]]
    dice, wait_s = random.Random(7), 0.0
    while True:
        with segue.start("staging", "accept", *ids) as accepting:
            try:
                accepting.communicate(timeout=wait_s)
                break
            except subprocess.TimeoutExpired:
                accepting.kill()
        wait_s = wait_s * 1.15 + dice.uniform(0, 0.004)
    assert sorted(segue.titles("staging", "accept", *ids)) == titles
    assert sorted(segue.titles("tracks")) == titles
    placed = [f"A/B/{title}.{kind}" for title in titles for kind in ("flac", "json")]
    assert files(segue.data_dir / "music") == placed
    assert files(segue.data_dir / "staging") == []
