"""Whatever destroys work in the window can be taken back, in its order."""

import pytest
from selenium.webdriver import Keys

from sink import until
from sounds import tone
from window.test_playback import BAR, position_s, wait_for_queue

TITLES = ["Alder", "Birch", "Cedar", "Damson"]
DIALOG = "[role=dialog]"


@pytest.fixture
def ids(segue, music):
    """Four tracks by their titles, too long to end during a test."""
    for n, title in enumerate(TITLES):
        tags = {"title": title, "artist": "Grove", "album": "Trees", "date": 1990 + n}
        tone(music / "trees" / f"{title}.flac", 330 + 110 * n, 300, ["-ar", "8000"], **tags)
    segue("import", music, "--no-analyse")
    segue("config", "set", "playback.endless", "false")
    return {track["title"]: track["id"] for track in segue("tracks")["tracks"]}


def undo(window, done, label="Undo"):
    """Presses the button of the toast that says `done`."""
    buttons = window.find("[data-toast]", done).find_elements("css selector", "button")
    [button] = [it for it in buttons if it.get_property("textContent") == label]
    window.point_at(button).click().perform()
    window.gone("[data-toast]", done)


def select_all(window, title):
    window.row(title).click()
    window.press(Keys.CONTROL, "a")


def test_a_collection_is_emptied_and_deleted_and_comes_back_in_its_order(ids, open_window):
    order = ["Cedar", "Alder", "Damson", "Birch"]
    window = open_window()
    window.invoke("create_collection", name="Wood", tracks=[ids[title] for title in order])
    window.invoke("create_collection", name="Later", tracks=[])
    window.go("collections")
    window.find("main [data-title]", "Wood").click()
    window.wait_for_titles(order)
    select_all(window, "Cedar")
    window.press(Keys.DELETE)
    window.find("main h2", "Nothing in it yet")
    undo(window, "Took 4 tracks out of “Wood”")
    window.wait_for_titles(order)

    window.set_language("zh")
    window.choose("Alder", "从这个歌单中移除")
    window.wait_for_titles(["Cedar", "Damson", "Birch"])
    window.click("更多", within="main header")
    window.click("删除")
    window.click("删除", within=DIALOG)
    undo(window, "已删除“Wood”", "撤销")
    window.wait(lambda: window.texts("main [data-title]") == ["Wood", "Later"], "both, in order")
    window.find("main [data-title]", "Wood").click()
    window.press(Keys.CONTROL, "z")
    window.wait_for_titles(order)
    window.press(Keys.CONTROL, "z")
    window.find("[data-toast]", "没有可撤销的操作")


def test_an_edit_changes_only_what_was_changed_and_is_undone(ids, segue, open_window):
    def fields():
        return [
            (t["artists"], t["album"], t["year"], t["genres"]) for t in segue("tracks")["tracks"]
        ]

    before = fields()
    window = open_window()
    window.go("tracks")
    select_all(window, "Alder")
    window.choose("Alder", "Edit")
    window.type(f"{DIALOG} [aria-label=Album]", "x" + Keys.BACKSPACE)
    window.type(f"{DIALOG} [aria-label=Year]", "1" + Keys.BACKSPACE)
    window.type(f"{DIALOG} [aria-label=Artists]", "Nobody" + Keys.ENTER)
    window.click("Remove Nobody")
    window.type(f"{DIALOG} [aria-label=Genres]", "Folk" + Keys.ENTER)
    window.click("Save", within=DIALOG)
    window.find("[data-toast]", "Edited 4 tracks")
    assert fields() == [(*kept, ["Folk"]) for *kept, _ in before]

    window.choose("Alder", "Edit")
    window.click("Clear: Year")
    window.click("Save", within=DIALOG)
    until(lambda: [year for _, _, year, _ in fields()] == [None] * 4, "the years to go")
    undo(window, "Edited 4 tracks")
    # In a field, the keys undo typing and nothing else.
    window.type("[data-filter]", "a")
    window.press(Keys.CONTROL, "z")
    until(lambda: fields() == [(*kept, ["Folk"]) for *kept, _ in before], "the years")
    window.row("Alder").click()
    window.press(Keys.CONTROL, "z")
    window.find("[data-toast]", "Undone: Edited 4 tracks")
    assert fields() == before


def test_the_queue_gets_back_what_was_disliked_cleared_or_replaced(ids, segue, sink, open_window):
    segue("rate", ids["Birch"], "like")
    segue("rate", ids["Birch"], "save")
    window = open_window(env=sink.env)
    window.go("tracks")
    window.play_row("Birch")
    window.click("Queue", within=BAR)
    window.invoke("seek", positionS=100)
    sink.wait_for(440)
    window.choose("Birch", "Dislike")
    sink.wait_for(550)
    undo(window, "will not be offered again")
    wait_for_queue(window, TITLES)
    sink.wait_for(440)
    assert position_s(window) >= 100 and segue.titles("tracks", "--liked") == ["Birch"]
    assert window.invoke("history", before=None, limit=9) == []

    window.click("Like", within=BAR)
    until(lambda: segue.titles("tracks", "--liked") == [], "the like to go")
    assert segue("playlist", "list")["playlists"][0]["tracks"] == 1

    window.click("Clear what is to come")
    wait_for_queue(window, TITLES[:2])
    undo(window, "Removed 2 tracks from the queue")
    wait_for_queue(window, TITLES)

    window.choose("Alder", "Play next")
    made = ["Alder", "Birch", "Alder", "Cedar", "Damson"]
    wait_for_queue(window, made)
    window.play_row("Damson")
    sink.wait_for(660)
    undo(window, "Replaced the queue")
    wait_for_queue(window, made)
    sink.wait_for(440)


def test_an_open_answer_plays_without_what_was_disliked_in_it(analysed, open_window):
    analysed("config", "set", "playback.endless", "false")
    window = open_window()
    window.ask("Marigold Vane")
    window.wait(lambda: len(window.titles()) == 8 and all(window.titles()))
    disliked, *others = window.titles()
    window.choose(disliked, "Dislike")
    window.find("[data-toast]", "will not be offered again")
    window.click("Play", within="[data-answer]")
    window.find("[data-toast]", "Left out 1 track")
    window.click("Queue", within=BAR)
    wait_for_queue(window, others)
    window.play_row(disliked)
    wait_for_queue(window, [disliked, *others])


def test_a_journey_drops_a_disliked_pin_and_its_edits_and_deletion_are_undone(
    analysed, open_window, tmp_path
):
    def steps():
        journey = window.invoke("journey", id=made["id"])
        return [track["title"] for stage in journey["stages"] for track in stage["tracks"]]

    made = analysed("journey", "calm, then a workout", "--minutes", 2, "--seed", 1)
    window = open_window()
    before = steps()
    window.go("journeys")
    window.find("[data-saved] strong", made["title"]).click()
    window.choose(before[1], "Pin")
    window.find("[aria-label=Pin][aria-pressed=true]")
    window.choose(before[1], "Dislike")
    window.find("[data-toast]", "will not be offered again")
    window.click("Play", within="main header")
    window.click("Queue", within=BAR)
    wait_for_queue(window, [before[0], *before[2:]])
    window.invoke(
        "export_journey", id=made["id"], path=str(tmp_path / "a.m3u8"), percent="__CHANNEL__:1"
    )
    assert analysed.titles("playlist", "import", tmp_path / "a.m3u8") == [before[0], *before[2:]]

    window.choose(before[-1], "Remove from the journey")
    window.wait(lambda: not {before[1], before[-1]} & set(steps()), "both to leave")
    undo(window, "Took a track out of the journey")
    window.wait(lambda: steps() == before, "the journey as it was")
    wait_for_queue(window, [before[0], *before[2:]])

    window.click("More", within="main header")
    window.click("Delete")
    window.click("Delete", within=DIALOG)
    undo(window, "Deleted")
    window.find("[data-saved] strong", made["title"])
    assert steps() == before


def test_a_rejected_item_and_a_removed_folder_come_back(ids, segue, tmp_path, open_window):
    original = tone(tmp_path / "new.flac", 900, title="Sketch")
    segue("staging", "add", original)
    original.unlink()
    window = open_window()
    window.go("staging")
    window.click("Reject Sketch")
    window.find("main", "Nothing is waiting")
    undo(window, "Rejected 1 track")
    window.find("[data-staged=staged]", "Sketch")

    window.settings("library")
    window.click("Folder actions")
    window.click("Remove")
    window.click("Remove", within=DIALOG)
    until(lambda: segue.titles("tracks") == [], "the tracks to go")
    undo(window, "The files stay on your disk")
    until(lambda: segue.titles("tracks") == TITLES, "the tracks")


def test_an_exclusion_follows_its_folder_and_not_files_that_left_it(
    ids, segue, music, tmp_path, open_window
):
    def excluded():
        return [exclusion["path"] for exclusion in window.invoke("exclusions")]

    tone(music / "kids" / "song.flac", 900)
    segue("import", music, "--no-analyse")
    window = open_window()
    window.invoke("exclude", exclusion={"kind": "folder", "path": str(music / "kids")})
    window.quit()
    moved = music.rename(tmp_path / "moved")
    segue("import", moved, "--no-analyse")
    (moved / "kids" / "song.flac").rename(moved / "trees" / "song.flac")
    (moved / "kids").rmdir()
    segue("import", moved, "--no-analyse")
    window = open_window()
    assert excluded() == [str(moved / "kids")]

    window.settings("library")
    window.click("Recommend it again")
    undo(window, "may be recommended again")
    window.wait(lambda: excluded() == [str(moved / "kids")], "the exclusion")


def test_undo_never_brings_removed_words_back(analysed, open_window):
    conversation = analysed("ask", "calm music for Tarquin")["conversation"]
    window = open_window()
    collection = window.invoke("create_collection", name="Tarquin", tracks=[1])
    act = window.invoke("rename_collection", id=collection, name="Plain")
    window.invoke("delete_conversation", id=conversation, dryRun=False)
    with pytest.raises(AssertionError, match="no longer be undone"):
        window.invoke("undo_act", act=act)
