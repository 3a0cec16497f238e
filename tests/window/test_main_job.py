"""Drop in a folder, ask in words, hear the right music."""

from pathlib import Path

from sink import pitches, until
from sounds import tone


def drop(window, *paths):
    """Drags them from another program's window, with the real pointer."""
    desktop = window.desktop
    desktop.start("/usr/bin/python3", Path(__file__).with_name("drag_source.py"), *paths)
    source = desktop.wait_for_window("Files")
    desktop.xdotool("mousemove", "--window", source, 50, 50, "mousedown", 1)
    desktop.xdotool("mousemove_relative", "--", -30, 0, "sleep", 0.2)

    def hovering():
        desktop.xdotool("mousemove", "--window", window.id, 600, 300, "mousemove_relative", 5, 5)
        return "Drop to " in window.text()

    window.wait(hovering, "the drop overlay")
    desktop.xdotool("mouseup", 1)


def test_a_dropped_folder_is_asked_for_and_heard(segue, music, sink, open_window):
    tone(music / "a.flac", 330, 30, title="Harbour", artist="Anchor Trio")
    tone(music / "b.flac", 550, 30, title="Lantern", artist="Marigold Vane")
    tone(music / "c.flac", 770, 30, title="Thistle", artist="Zephyr Club")
    (music / "broken.mp3").write_bytes(b"not music")
    window = open_window(env=sink.env)
    window.find("[data-welcome]")

    drop(window, music)
    window.find("[data-toast]", "3 tracks")
    window.find("h1", "Your music")
    until(lambda: all(t["energy"] is not None for t in segue("tracks")["tracks"]), "analysis", 300)

    window.ask("something by Marigold Vane")
    window.find("[data-chip]", "Marigold Vane")
    window.wait_for_titles(["Lantern"])
    assert set(pitches(sink.samples())) <= {0}
    window.click("Play", within="[data-answer]")
    sink.wait_for(550)
    window.find("[data-player] [data-title]", "Lantern")
    assert not {330, 770} & set(pitches(sink.samples()))


def test_the_window_and_the_command_line_see_each_others_changes(
    segue, music, tmp_path, open_window
):
    first = tone(music / "a.flac", 330, title="Harbour")
    window = open_window(music)
    window.go("tracks")
    window.wait_for_titles(["Harbour"])

    segue("import", tone(tmp_path / "b.flac", 550, title="Lantern"), "--no-analyse")
    window.wait(lambda: sorted(window.titles()) == ["Harbour", "Lantern"])
    segue("rate", first, "like")
    window.find("[role=row]:has([aria-label=Like][aria-pressed=true])", "Harbour")

    window.choose("Lantern", "Like")
    until(lambda: all(track["liked"] for track in segue("tracks")["tracks"]), "the second like")

    segue("config", "set", "language", "zh")
    window.find("h1", "曲目")
