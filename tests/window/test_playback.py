"""The player bar, the queue, Now Playing and the system's media controls."""

import subprocess

import numpy as np
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from sink import OTHER, Sink, pitch, until
from sounds import tone

LYRICS = "[00:00.00]第一句\n[00:00.00]First line\n[04:00.00]第二句\n[04:00.00]Second line\n"
BAR = "[data-player]"


@pytest.fixture
def library(segue, music):
    """Three tracks, too long to end during a test."""
    for title, hz in [("Alder", 330), ("Birch", 550), ("Cedar", 770)]:
        tone(music / f"{title}.flac", hz, 300, ["-ar", "8000"], title=title, artist="Grove")
    (music / "Alder.lrc").write_text(LYRICS, encoding="utf-8")
    segue("import", music, "--no-analyse")
    segue("config", "set", "playback.endless", "false")


def wait_for_queue(window, titles):
    window.wait(lambda: window.texts("[data-queue] [data-title]") == titles, f"the queue {titles}")


def position_s(window):
    return window.invoke("player_status")["position_s"]


def test_the_queue_is_edited_heard_and_restored(library, segue, sink, open_window):
    window = open_window(env=sink.env)
    window.go("tracks")
    window.play_row("Alder")
    sink.wait_for(330)
    window.click("Queue", within=BAR)
    wait_for_queue(window, ["Alder", "Birch", "Cedar"])

    window.choose("Cedar", "Move to next", within="[data-queue]")
    wait_for_queue(window, ["Alder", "Cedar", "Birch"])
    window.click("Next", within=BAR)
    sink.wait_for(770)
    [skip] = window.wait(lambda: window.invoke("history", before=None, limit=9))
    assert (skip["kind"], skip["track"]["title"]) == ("skip", "Alder")
    window.click("Mute", within=BAR)
    sink.wait_for_silence()
    window.click("Unmute", within=BAR)

    window.play_row("Alder")
    sink.wait_for(330)
    window.choose("Alder", "Dislike")
    sink.wait_for(550)
    wait_for_queue(window, ["Birch", "Cedar"])

    window.point_at(window.find(f"{BAR} [data-waveform]")).click().perform()
    window.wait(lambda: 145 < position_s(window) < 200, "the middle of the track")
    window.click("Repeat: off", within=BAR)
    window.click("Pause", within=BAR)
    sink.wait_for_silence()
    left_off_s = position_s(window)
    window.quit()

    window = open_window(env=sink.env)
    wait_for_queue(window, ["Birch", "Cedar"])
    window.find(f"{BAR} button", "Repeat: all")
    assert position_s(window) == pytest.approx(left_off_s, abs=0.1)
    assert pitch(sink.latest()) == 0
    window.click("Play", within=BAR)
    sink.wait_for(550)


def test_lyrics_follow_the_music_and_settings_apply_at_once(library, tmp_path, open_window):
    with Sink(tmp_path, "other") as other:
        window = open_window(env=other.env)
        window.go("tracks")
        window.play_row("Alder")
        window.click("Now Playing", within=BAR)
        window.find("[data-now-playing] h1", "Alder")
        window.find("[data-lyrics] [aria-current]", "第一句First line")
        window.find("[data-lyrics] button", "Second line").click()
        window.find("[data-lyrics] [aria-current]", "第二句")
        window.wait(lambda: position_s(window) >= 240, "the second line")
        window.press(Keys.CONTROL, Keys.RIGHT)
        window.find("[data-now-playing] h1", "Birch")
        window.gone("[data-lyrics]")

        assert pitch(other.samples()) == 0
        window.settings("playback")
        window.find("[data-setting='playback.device'] option", "Other")
        Select(window.find("[data-setting='playback.device'] select")).select_by_value(OTHER)
        other.wait_for(550)
        window.click("Off", within="[data-setting='playback.levelling']")
        # ffmpeg's sine is at an eighth of full scale.
        until(lambda: np.abs(other.latest()).max() == pytest.approx(0.125, abs=0.002), "no gain")

        other.unplug()
        window.find("[data-no-output]", "The sound output was lost")
        other.plug_in()
        other.wait_for(550)
        window.gone("[data-no-output]")


def test_with_no_device_the_bar_says_so_in_both_languages(library, open_window):
    window = open_window()
    window.go("tracks")
    window.play_row("Birch")
    window.find("[data-no-output]", "No sound output")
    window.click("Next", within=BAR)
    window.find(f"{BAR} [data-title]", "Cedar")
    window.set_language("zh")
    window.find("[data-no-output]", "没有声音输出设备")


def test_media_keys_steer_and_the_system_sees_what_plays(library, desktop, sink, open_window):
    def playerctl(*words):
        quiet = {"check": False, "stderr": subprocess.DEVNULL}
        return desktop.run("playerctl", "--player=segue", *words, **quiet).strip()

    def wait_for_panel(text):
        shown = ["metadata", "--format", "{{status}}: {{title}} by {{artist}}"]
        until(lambda: playerctl(*shown) == text, text)

    window = open_window(env=sink.env)
    window.go("tracks")
    window.play_row("Alder")
    wait_for_panel("Playing: Alder by Grove")
    playerctl("next")
    sink.wait_for(550)
    playerctl("play-pause")
    wait_for_panel("Paused: Birch by Grove")
    sink.wait_for_silence()
    playerctl("position", 100)
    window.find("[data-position]", "1:40")
    playerctl("volume", 0.5)
    window.find(f"{BAR} [role=slider][aria-label=Volume][aria-valuenow='0.5']")
