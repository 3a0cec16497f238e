"""The collector's views."""

from selenium.webdriver import Keys

from sink import until
from sounds import tone
from stand_ins import StandIn


def test_tracks_are_edited_together_collected_and_brought_back(segue, music, open_window):
    tone(music / "a.flac", 330, title="Harbour", artist="Tin Harbor", album="Quay", track=1)
    tone(music / "b.flac", 550, title="Lantern", artist="Tin Harbour", album="Quay", track=2)
    segue("import", music, "--no-analyse")
    window = open_window()
    window.go("tracks")
    window.wait_for_titles(["Harbour", "Lantern"])
    window.row("Harbour").click()
    window.press(Keys.CONTROL, "a")
    window.choose("Harbour", "Edit")
    window.type("[role=dialog] [aria-label=Genres]", "Shanty" + Keys.ENTER)
    window.click("Save", within="[role=dialog]")
    until(lambda: [t["genres"] for t in segue("tracks")["tracks"]] == [["Shanty"]] * 2, "the edit")

    window.choose("Harbour", "Add to collection", "New collection")
    window.type("[role=dialog] input", "Sea" + Keys.ENTER)
    window.go("collections")
    window.find("main [data-title]", "Sea").click()
    window.wait_for_titles(["Harbour", "Lantern"])
    window.row("Lantern").click()
    window.press(Keys.ALT, Keys.UP)
    window.wait_for_titles(["Lantern", "Harbour"])

    window.choose("Lantern", "Go to artist")
    window.click("More", within="main header")
    window.click("Merge into another artist")
    window.find("[role=dialog] [data-title]", "Tin Harbor").click()
    window.find("main", "also spelt Tin Harbour")

    window.choose("Harbour", "Dislike")
    window.go("dislikes")
    window.wait_for_titles(["Harbour"])
    window.click("Undo", within="main")
    window.find("main h2", "Nothing here")


def test_a_watched_folder_brings_in_new_files_and_lists_bad_ones(segue, music, open_window):
    tone(music / "a.flac", 330, title="Harbour")
    window = open_window(music)
    window.go("tracks")
    window.wait_for_titles(["Harbour"])
    tone(music / "later" / "b.flac", 550, title="Lantern")
    (music / "later" / "c.mp3").write_text("<html>")
    window.wait(lambda: sorted(window.titles()) == ["Harbour", "Lantern"])
    window.go("problems")
    window.find("main [data-title]", "c.mp3")


def test_an_extra_encoder_listens_in_the_background_until_it_is_switched_off(
    analysed, open_window, tmp_path
):
    window = open_window()
    analysed("encoder", "use", StandIn("omar-rq").write(tmp_path / "own"))
    window.wait(lambda: analysed("encoder", "status")["extra"]["waiting"] == 0)
    window.settings("models")
    window.find("[role=status]", "omar-rq")
    window.find("button", "785 MB")
    window.click("Switch off")
    window.gone("[role=status]", "omar-rq")


def test_home_says_how_to_get_ffmpeg_when_files_need_it(segue, music, open_window):
    tone(music / "a.flac")
    tone(music / "b.wma")
    segue("import", music, env={"PATH": ""})
    without = {"PATH": str(music)}
    open_window(env=without).find("[role=status] code", "install ffmpeg")
