"""Backups and exports in the window."""

from data_folder import spoil_table
from sink import until


def test_a_kept_backup_is_restored_over_the_damaged_library_in_use(analysed, open_window):
    analysed("rate", 1, "like")
    spoil_table(analysed.data_dir / "library.db", "undo")
    window = open_window()
    window.settings("library")
    window.find("main li", "Daily backup")
    window.click("Restore this")
    window.click("Restore", within="[role=dialog]")
    window.find("li", "Restored")
    window.invoke("create_collection", name="After", tracks=[2])
    assert analysed("tracks", "--liked")["tracks"] == []
    assert "After" in [each["name"] for each in analysed("playlist", "list")["playlists"]]
    window.set_language("zh")
    window.find("main li", "每日备份")


def test_an_export_asks_about_the_name_with_its_extension(analysed, open_window, tmp_path):
    def export_as_mine():
        # The dialog would complete the name of a file that exists while it is typed.
        mine.unlink(missing_ok=True)
        window.click("Export")
        window.click("Playlist", within="[role=menu]")
        window.desktop.wait_for_window("Save File")
        window.desktop.xdotool("key", "ctrl+a")
        window.desktop.xdotool("type", tmp_path / "mine")
        mine.write_text("made by hand")
        window.desktop.xdotool("key", "Return")
        window.find("[role=dialog]", "mine.m3u8 already exists")
        window.desktop.wait_for_window("Segue")

    title = analysed("journey", "--curve", "0.2,0.9", "--minutes", 1)["title"]
    mine = tmp_path / "mine.m3u8"
    window = open_window()
    window.go("journeys")
    window.find("[data-saved] button", title).click()
    export_as_mine()
    window.click("Cancel")
    window.gone("[role=dialog]")
    assert mine.read_text() == "made by hand"
    export_as_mine()
    window.click("Replace")
    until(lambda: mine.read_text().startswith("#EXTM3U"), "the playlist")
