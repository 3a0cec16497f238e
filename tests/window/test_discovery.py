"""Ask for what is missing, try it, and keep it."""

import os
import signal

from selenium.webdriver import Keys

from http_api import Server
from loopback import Loopback, Reply
from services import SECRET, Archive, Jamendo, Lrclib
from sink import no_sound, until
from sounds import tone
from window.test_main_job import drop

REQUEST = "Paper Comet by Lumen Orchard"


def test_a_missing_song_is_downloaded_previewed_and_then_answered(
    analysed, serve, sink, music, open_window
):
    archive = serve(Archive)
    archive.audio = tone(music / "a.mp3", 660, 30).read_bytes()
    analysed("config", "set", "online.enabled", "false")
    window = open_window(env=sink.env)
    window.ask(REQUEST)
    window.find("main", "can look online")
    assert archive.calls == []
    window.click("Look online")
    window.find("[data-discoveries]", "Internet Archive · CC BY-NC 4.0")
    window.click("More results")
    window.find("[data-discoveries]", "Second Page")
    window.click("Download")
    window.click("In Staging")

    window.click("Preview Paper Comet")
    sink.wait_for(660)
    window.find("[data-player] [data-title]", "Paper Comet")
    assert "Paper Comet" not in analysed.titles("tracks")
    window.find("[aria-label='Tick Paper Comet']").click()
    window.click("Add to library")
    window.find("main", "Nothing is waiting")

    window.ask(REQUEST)
    window.wait(lambda: window.titles()[:1] == ["Paper Comet"])
    assert window.all("[data-discoveries]") == []


def test_a_stream_plays_as_text_and_leaves_nothing_behind(
    analysed, serve, sink, music, open_window
):
    jamendo = serve(Jamendo)
    jamendo.audio = tone(music / "a.mp3", 660, 3).read_bytes()
    title = jamendo.song["title"] = "<img src=x><b>Comet</b>"
    window = open_window(env={**sink.env, Jamendo.variable: SECRET})
    window.ask(REQUEST)
    window.find("[data-discoveries]", "Streaming only")
    assert window.all("button", "Download") == window.all("img[src=x], b") == []
    window.click(f"Listen to {title}")
    sink.wait_for(660)
    window.wait(lambda: not list((analysed.data_dir / "staging").iterdir()), "the buffer to go")
    window.find("[data-player]", "Nothing")
    assert window.invoke("queue") == []


def test_a_streams_buffer_is_swept_only_once_its_window_has_died(
    analysed, serve, sink, music, open_window
):
    serve(Jamendo).audio = tone(music / "a.mp3", 660, 120).read_bytes()
    staging = analysed.data_dir / "staging"
    worker = analysed.command(), {**analysed.env, **no_sound(music)}
    with Server(*worker):
        window = open_window(env={**sink.env, Jamendo.variable: SECRET})
        window.ask(REQUEST)
        window.click("Listen to Paper Comet")
        sink.wait_for(660)
        (buffer,) = staging.iterdir()
        # A rejected item's folder goes in the same sweep, and so shows that it has run.
        analysed.run("staging", "add", music / "a.mp3")
        leftover = staging / str(int(buffer.name) + 1)
        analysed("staging", "reject", leftover.name)
        leftover.mkdir()
    until(lambda: not leftover.exists(), "the window to take over and sweep")
    window.find("[data-player] [data-title]", "Paper Comet")
    assert (buffer / "stream").exists()
    os.kill(window.pid, signal.SIGKILL)
    with Server(*worker):
        until(lambda: not buffer.exists(), "the buffer to go")


def test_a_dropped_file_is_edited_and_rejected(analysed, music, open_window):
    original = tone(music / "a.flac", 330, title="Sketch")
    window = open_window()
    window.go("staging")
    drop(window, original)
    window.click("Edit Sketch")
    window.type("[role=dialog] [aria-label=Title]", "Finished" + Keys.ENTER)
    window.click("Reject Finished")
    window.find("main", "Nothing is waiting")
    assert original.exists()
    assert not {"Sketch", "Finished"} & set(analysed.titles("tracks"))


def test_a_failed_download_says_why_in_both_languages(segue, open_window):
    with Loopback(lambda _: Reply(status=404)) as server:
        segue.run("staging", "add", server.url + "/gone.mp3")
    window = open_window()
    window.go("staging")
    window.find("[data-staged=failed]", "would not send it: 127.0.0.1 answered 404")
    window.set_language("zh")
    window.find("[data-staged=failed]", "来源没有提供这首歌")


def test_lyrics_are_found_for_the_track_that_plays(segue, serve, sink, music, open_window):
    serve(Lrclib)
    tone(music / "a.flac", 330, 30, title="Paper Comet", artist="Lumen Orchard")
    window = open_window(music, env=sink.env)
    window.go("tracks")
    window.play_row("Paper Comet")
    window.click("Now Playing")
    window.click("Find lyrics")
    window.find("[data-lyrics]", "Fold me")
