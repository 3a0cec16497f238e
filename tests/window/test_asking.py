"""Chips, follow-ups, the profile, journeys and the DJ."""

from selenium.webdriver import Keys

from sink import until


def test_an_answer_is_amended_by_its_chips_and_kept_as_a_live_collection(analysed, open_window):
    window = open_window()
    window.ask("Forge A from the 90s")
    window.wait_for_titles(["Anvil 0"])
    window.click("Remove 1990–1999")
    window.wait(lambda: sorted(window.titles()) == ["Anvil 0", "Anvil 4"])
    window.click("Save", within="[data-answer]")
    window.find("[role=menuitem]:last-child").click()
    window.type("[role=dialog] input", "Forged" + Keys.ENTER)
    window.go("collections")
    window.find("main [data-title]", "Forged").click()
    window.wait(lambda: sorted(window.titles()) == ["Anvil 0", "Anvil 4"])


def test_every_field_of_the_profile_changes_an_answer(analysed, open_window):
    def offered():
        answers = [analysed("ask", "play something", "--limit", 3, "--seed", n) for n in range(4)]
        return " ".join(f"{t['title']} {t['credit']}" for each in answers for t in each["tracks"])

    window = open_window()
    window.go("profile")
    for field, word, kind in [
        ("More of: Moods", "energetic", "Anvil"),
        ("More of: Scenes", "workout", "Anvil"),
        ("More of: Genres", "jazz", "風中的燈塔"),
        ("More of: Artists", "Forge C", "Forge C"),
        ("More of: Languages", "Chinese", "風中的燈塔"),
        ("In your own words", "I like it loud and fast", "Anvil"),
    ]:
        plain = offered().count(kind)
        window.type(f"input[aria-label='{field}']", word + Keys.ENTER)
        window.find("main [data-chip]")
        assert offered().count(kind) > plain, field
        window.invoke("set_preferences", preferences=[])
        window.gone("main [data-chip]")
    window.type("input[aria-label='Avoid: Artists']", "marigold vane" + Keys.ENTER)
    window.find("main [data-chip]", "Marigold Vane")
    assert not any("Lull" in title for title in analysed.titles("ask", "something calm"))
    assert len(analysed.titles("ask", "Marigold Vane")) == 8


def test_a_journey_is_built_edited_and_played(analysed, sink, open_window):
    window = open_window(env=sink.env)
    window.go("journeys")
    window.type("main textarea, main input[type=text]", "1 minute of calm, then a 1 minute workout")
    window.click("Make the journey")
    window.wait(lambda: len(window.titles()) > 3 and all(window.titles()))
    first, second, *_ = window.titles()
    assert first.startswith("Lull") and window.titles()[-1].startswith("Anvil")

    window.choose(second, "Pin")
    window.find("[aria-label=Pin][aria-pressed=true]")
    window.choose(first, "Remove from the journey")
    window.wait(lambda: first not in window.titles() and all(window.titles()))
    assert second in window.titles()

    window.click("Play", within="main header")
    window.find("[data-player] [data-title]", window.titles()[0])
    until(lambda: abs(sink.latest()).max() > 0.01, "the journey's sound")
    assert len(window.invoke("queue")) == len(window.titles())


def test_a_radio_keeps_going_and_two_skips_turn_it(analysed, sink, open_window):
    window = open_window(env=sink.env)
    window.go("tracks")
    window.choose("Anvil 0", "Start radio")
    window.find("[data-player] [data-title]", "Anvil 0")
    planned = [entry["id"] for entry in window.invoke("queue")]
    for _ in range(2):
        # Passing over a track before it sounds is no verdict on it.
        window.wait(lambda: window.invoke("player_status")["position_s"] > 0.2)
        playing = window.invoke("player_status")["entry"]
        window.invoke("next_track")
        window.wait(lambda playing=playing: window.invoke("player_status")["entry"] != playing)
    window.wait(lambda: planned[-1] not in [entry["id"] for entry in window.invoke("queue")])
    window.wait(lambda: window.invoke("player_status")["entry"] not in planned)
    assert window.invoke("radio") == {"on": True, "following": "Anvil 0"}
