"""The Memory view, and memory in an answer."""

from selenium.webdriver import Keys

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def recall_in_the_sample(window):
    window.go("memory")
    window.click("Try a sample graph")
    window.find("[data-memory]")
    window.find("[data-tab=graph]").click()
    window.find("[data-nodes='208'] canvas")
    window.type("aside[aria-label=Nodes] > input", "migraine" + Keys.ENTER)


def test_a_statement_shapes_answers_until_it_is_edited_and_forgotten(analysed, open_window):
    window = open_window()
    window.ask("I can't stand folk")
    window.ask("play something")
    window.find("[data-chip][title*='stand folk']", "Remembered")
    window.go("profile")
    window.find("[data-portrait]", "olk")
    window.go("memory")
    window.find("[data-memory]", "From a conversation")
    window.click("Edit")
    window.type("[role=dialog] input", "I can't stand jazz" + Keys.ENTER)
    window.find("[data-memory] p", "jazz")
    window.go("profile")
    window.find("[data-portrait]", "azz")
    window.go("memory")
    window.click("Forget")
    window.click("Forget", within="[role=dialog]")
    window.find("h2", "Nothing remembered yet")


def test_the_graph_lights_a_recall_and_edits_with_undo(analysed, open_window):
    window = open_window()
    recall_in_the_sample(window)
    window.find("[data-story]", "migraine")
    window.find("[data-lit]:not([data-lit='0'])")
    window.click("Gets a migraine about once a month")
    window.type("aside [aria-label='In words']", MARKUP + Keys.ENTER)
    window.find("[data-toast]", "Memory changed")
    assert analysed("memory", "list", "onerror", "--space", "Sample")["memories"]
    window.click("Undo", within="[data-toast]")
    window.wait(lambda: not analysed("memory", "list", "onerror", "--space", "Sample")["memories"])
    window.click("Person")
    window.click("Presets")
    window.click("Save this filter")
    window.type("[role=dialog] input", "No people" + Keys.ENTER)
    window.find("[data-toast]", "No people")
    window.click("Person")
    window.find("[data-nodes='208']")
    window.click("Presets")
    window.click("No people")
    window.gone("[data-nodes='208']")


def test_a_node_in_the_drawing_is_found_under_the_pointer(segue, open_window):
    window = open_window()
    recall_in_the_sample(window)
    # Choosing a node brings it to the middle.
    window.click("Gets a migraine about once a month")

    def is_named():
        window.point_at(window.find("canvas")).move_by_offset(1, 1).perform()
        return not window.all("[data-nodes] > p", "208")

    window.wait(is_named, "a node's words in place of the count")


def test_any_message_is_forgotten_with_a_list_of_what_goes(analysed, open_window):
    window = open_window()
    window.ask("I failed the exam, play something calm")
    window.click("Save")
    window.click("Save as a live collection")
    window.type("[role=dialog] input", "After the day" + Keys.ENTER)
    window.find("[data-toast]", "After the day")
    window.set_language("zh")
    window.go("memory")
    window.find("[data-tab=messages]").click()
    window.find("[data-message]", "I failed the exam")
    window.click("忘记")
    window.find("[data-losses] section", "对话")
    window.find("[data-losses] li", "I failed the exam")
    window.click("忘记", within="[role=dialog]")
    window.find("h2", "没有保存任何消息")
    window.find("[data-toast]", "已永久删除")
    assert [each["name"] for each in analysed("playlist", "list")["playlists"]] == ["After the day"]
    files = [path for path in analysed.data_dir.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"failed the exam" in path.read_bytes()] == []


def test_a_paused_memory_answers_and_keeps_nothing(analysed, open_window):
    analysed("memory", "pause")
    window = open_window()
    window.ask("some folk")
    window.ask("slower")
    window.find("[data-chip]", "olk")
    assert analysed("conversations", "list")["conversations"] == []


def test_back_does_not_open_another_profiles_conversation(analysed, open_window):
    window = open_window()
    window.ask("some folk")
    window.go("profile")
    window.click("New profile")
    window.type("[role=dialog] input", "Guest" + Keys.ENTER)
    window.wait(lambda: window.all("button[aria-label=Back]:disabled"), "nothing to go back to")
    assert window.invoke("turns", conversation=1) == []


def test_preferences_typed_quickly_or_as_a_list_are_all_kept(analysed, open_window):
    window = open_window()
    window.go("profile")
    typed = "".join(words + Keys.ENTER for words in ("jazz", "folk", "funk, reggae", "blues"))
    window.type("input[aria-label='More of: Genres']", typed)
    window.wait(lambda: len(window.invoke("preferences")) == 5, "five preferences")
    kept = {each["value"] for each in window.invoke("preferences")}
    assert kept == {"jazz", "folk", "funk", "reggae", "blues"}
