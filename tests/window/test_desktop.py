"""Segue on the desktop: the tray, closing, a second launch, the ask box, and what is remembered."""

import json
import os
import signal

from sink import no_sound, until
from sounds import tone
from window.driving import PROGRAM, app_env
from window.tray import Tray


def close(window):
    """As the title bar's button does."""
    window.script("setTimeout(() => __TAURI_INTERNALS__.invoke('close_window'), 200)")


def liked(segue):
    return [track["title"] for track in segue("tracks")["tracks"] if track["liked"]]


def test_the_tray_plays_while_the_window_is_closed(segue, music, desktop, sink, open_window):
    tone(music / "a.flac", 330, 60, title="Harbour", artist="Anchor Trio")
    favourite = tone(music / "b.flac", 550, 60, title="Salt & Snake_case", artist="Marigold Vane")
    segue("import", music)
    segue("rate", favourite, "like")
    with Tray(desktop) as tray:
        window = open_window(env=sink.env)
        tray.wait_for("Quit")
        assert {"Focus", "Relax", "Workout", "Favourites"} <= set(tray.items())
        close(window)
        until(lambda: not desktop.windows("Segue"), "the window to go")

        tray.choose("Favourites")
        sink.wait_for(550)
        # In a menu's label, two underscores stand for one.
        tray.wait_for("Salt & Snake__case · Marigold Vane")
        tray.choose("Pause")
        sink.wait_for_silence()
        tray.choose("Remove from Likes")
        until(lambda: liked(segue) == [], "the like to go")

        segue("config", "set", "language", "zh")
        tray.wait_for("专注")
        segue("config", "set", "desktop.quick_play", '["Anchor Trio"]')
        tray.choose("Anchor Trio")
        sink.wait_for(330)
        tray.choose("喜欢")
        until(lambda: liked(segue) == ["Harbour"], "the like")
        assert not desktop.windows("Segue")

        tray.choose("显示 Segue")
        desktop.wait_for_window("Segue")
        tray.choose("退出")
        until(lambda: not window.running(), "Segue to quit")


def test_with_no_tray_closing_quits_and_the_window_comes_back_as_it_was(segue, open_window):
    window = open_window()
    window.resize(1010, 650)
    window.go("settings")
    window.click("Dark")
    state = segue.data_dir / "window.json"
    until(lambda: state.exists() and "dark" in state.read_text(), "the state to be kept")
    close(window)
    until(lambda: not window.running(), "Segue to quit")
    assert json.loads(state.read_text())["state"]["theme"] == "dark"

    window = open_window()
    window.find("html[data-theme=dark] h1", "Settings")
    window.wait(lambda: window.script("return [innerWidth, innerHeight]") == [1010, 650])


def test_a_second_launch_and_the_ask_box_play_in_the_first(
    segue, music, tmp_path, desktop, sink, open_window
):
    segue("import", tone(music / "a.flac", 330, 60, title="Harbour", artist="Anchor Trio"))
    tone(tmp_path / "歌 one.flac", 550, 60, title="Lantern")
    window = open_window(env=sink.env)

    desktop.run(PROGRAM, "歌 one.flac", cwd=tmp_path, env=app_env(desktop, segue.data_dir))
    sink.wait_for(550)
    window.find("[data-player] [data-title]", "Lantern")
    assert len(desktop.windows("Segue")) == 1

    desktop.xdotool("key", "ctrl+alt+k")
    desktop.wait_for_window("Ask Segue")
    main = window.driver.current_window_handle
    [box] = window.wait(lambda: set(window.driver.window_handles) - {main}, "the box's page")
    window.driver.switch_to.window(box)
    window.find("input:focus")
    window.driver.switch_to.window(main)
    desktop.xdotool("type", "Anchor Trio\r")
    sink.wait_for(330)
    until(lambda: not desktop.windows("Ask Segue"), "the box to close")


def test_a_library_that_cannot_be_opened_is_explained(segue, desktop):
    segue("tracks")
    [database] = segue.data_dir.glob("*.db")
    database.write_bytes(b"not a database" * 1000)
    process = desktop.start(PROGRAM, env=app_env(desktop, segue.data_dir))
    desktop.wait_for_window("Segue cannot start")
    desktop.xdotool("key", "Escape")
    assert process.wait(60) == 1
    assert database.read_bytes() == b"not a database" * 1000


def test_a_lost_library_is_restored_from_the_daily_backup_at_the_start(analysed, desktop):
    (analysed.data_dir / "library.db").unlink()
    desktop.start(PROGRAM, env=app_env(desktop, analysed.data_dir))
    desktop.wait_for_window("Segue cannot start")
    desktop.xdotool("key", "Return")
    # It starts again as a new process, which the desktop would not end.
    restarted = int(desktop.xdotool("getwindowpid", desktop.wait_for_window("Segue")))
    os.kill(restarted, signal.SIGTERM)
    assert len(analysed("tracks")["tracks"]) == 19


def test_health_matches_doctor_and_shows_the_logs(analysed, open_window):
    window = open_window()
    window.settings("health")
    window.find("[data-logs]", "this process runs the background work")
    checks = analysed("doctor", env=no_sound(window.desktop.home))["checks"]
    assert window.texts("main li small") == [check["detail"] for check in checks]
    window.set_language("zh")
    window.find("main li small", "没有声音输出设备")
