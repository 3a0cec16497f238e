"""The Tracks table and the search field."""

import subprocess

from selenium.webdriver import Keys

from programs import BUILT
from sounds import tone

TRACKS = 5000
MOST_ROWS = 60


def test_a_long_table_draws_only_the_rows_in_sight(segue, open_window):
    synthesise = [BUILT / "segue-bench", "synthesise", segue.data_dir, "--tracks", str(TRACKS)]
    subprocess.run(synthesise, check=True)
    titles = segue.titles("tracks")
    window = open_window()
    window.go("tracks")
    window.find(f"[role=grid][aria-rowcount='{len(titles) + 1}']")

    for row in (0, 1234, len(titles) // 2, len(titles) - 1):
        window.script("document.querySelector('main').scrollTop = arguments[0] * 32", row)
        window.find(f"[aria-rowindex='{row + 2}'] [data-title]", titles[row])
        assert len(window.all("[role=row]")) <= MOST_ROWS

    window.go("home")
    window.click("Back")
    window.find(f"[aria-rowindex='{len(titles) + 1}'] [data-title]", titles[-1])


def test_tracks_are_sorted_filtered_and_played_from_the_keyboard(segue, music, sink, open_window):
    tone(music / "a.flac", 330, 30, title="Willow", artist="Anchor Trio", album="Shore")
    tone(music / "b.flac", 550, 30, title="晴天", artist="Marigold Vane", album="Weather")
    tone(music / "c.flac", 770, 30, title="Café", artist="Zephyr Club", album="Streets")
    segue("import", music, "--no-analyse")
    window = open_window(env=sink.env)
    window.go("tracks")
    window.wait_for_titles(["Willow", "晴天", "Café"])
    window.click("Title")
    window.wait_for_titles(["Café", "晴天", "Willow"])

    window.script("document.querySelector('main [role=grid]').focus()")
    for key in (Keys.DOWN, Keys.DOWN, Keys.ENTER):
        window.press(key)
    sink.wait_for(550)
    window.press(Keys.CONTROL, Keys.RIGHT)
    sink.wait_for(330)
    window.press(Keys.SPACE)
    sink.wait_for_silence()

    window.press(Keys.CONTROL, "f")
    window.type(":focus", "qingtian")
    window.wait_for_titles(["晴天"])

    window.press(Keys.CONTROL, "k")
    window.type(":focus", "cafe")
    window.find("[role=option]", "Café")
    window.press(Keys.DOWN)
    window.press(Keys.ENTER)
    sink.wait_for(770)

    window.type("[data-search]", "weath")
    window.find("[role=option]", "WeatherAlbum").click()
    window.find("h1", "Weather")
