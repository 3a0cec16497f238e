"""The life of a turn in the window: what cancels it, what refines it, and what outlasts it."""

from selenium.webdriver import Keys

from sounds import record

STORY = "1 minute of calm, then a 1 minute workout"


def send(window, request):
    """Does not wait for the answer."""
    window.type("[data-search]", request + Keys.ENTER)


def chips(window):
    return window.texts("[data-answer] [data-chip]")


def queued(window):
    ids = [entry["track"] for entry in window.invoke("queue")]
    tracks = {track["id"]: track for track in window.invoke("tracks", ids=ids)}
    return [tracks[each] for each in ids]


def test_a_superseded_request_never_takes_the_queue(analysed, model, sink, open_window):
    analysed("config", "set", "playback.endless", "false")
    window = open_window(env=sink.env)
    with model.held():
        send(window, f"play {STORY}")
        window.wait(lambda: model.calls, "the model to be asked")
        send(window, "play Tin Harbor")
        window.find("[data-player]", "Tin Harbor")
    window.find("[data-answer][aria-busy=false]")
    [conversation] = window.invoke("conversations")
    assert conversation["turns"] == 2
    assert {track["credit"] for track in queued(window)} == {"Tin Harbor"}


def test_refining_goes_on_from_the_turn_that_the_model_is_still_answering(
    analysed, model, open_window
):
    analysed("config", "set", "llm.planner", "never")
    window = open_window()
    with model.held():
        send(window, "Forge A from the 90s")
        window.wait_for_titles(["Anvil 0"])
        send(window, "no vocals")
        window.find("[data-answer][aria-busy=true] [data-chip]", "no vocals")
        assert {"Forge A", "1990–1999"} < set(chips(window))
        window.click("Remove 1990–1999")
        window.gone("[data-chip]", "1990–1999")
    window.find("[data-answer][aria-busy=false]")
    [conversation] = window.invoke("conversations")
    assert conversation["turns"] == 3
    window.ask("no folk")
    assert "Forge A" in chips(window) and "1990–1999" not in chips(window)


def test_a_request_under_an_earlier_turn_refines_that_turn(analysed, open_window):
    window = open_window()
    window.ask("Forge A")
    window.ask("Marigold Vane")
    window.click("Forge A", within="[data-answer] ol")
    window.ask("from the 90s")
    assert set(chips(window)) == {"Forge A", "1990–1999"}


def test_the_dj_keeps_a_requests_limits_after_other_questions(analysed, sink, open_window):
    window = open_window(env=sink.env)
    window.ask("Marigold Vane or Forge A")
    asked = len(window.titles())
    window.click("Play", within="[data-answer]")
    window.ask("how many tracks do I have?")
    analysed("ask", "Tin Harbor")
    window.invoke("jump_to", entry=window.invoke("queue")[-1]["id"])
    window.wait(lambda: len(queued(window)) > asked, "the DJ's picks")
    assert window.invoke("radio")["following"] == "Marigold Vane or Forge A"
    assert {track["credit"] for track in queued(window)} == {"Marigold Vane", "Forge A"}


def test_a_radio_keeps_its_seed_over_a_restart(analysed, sink, open_window):
    analysed("config", "set", "playback.endless", "false")
    window = open_window(env=sink.env)
    window.invoke("quick_play", text="Marigold Vane")
    window.quit()

    window = open_window(env=sink.env)
    on_air = {"on": True, "following": "Marigold Vane"}
    assert window.invoke("radio") == on_air
    before = window.invoke("queue")
    window.invoke("jump_to", entry=before[-1]["id"])
    window.wait(lambda: len(queued(window)) > len(before), "the DJ's picks")
    assert {track["credit"] for track in queued(window)} == {"Marigold Vane"}
    assert window.invoke("radio") == on_air
    window.invoke("play", tracks=[1], start={"kind": "first"})
    assert window.invoke("radio") == {"on": False, "following": None}


def test_a_journeys_answer_follows_the_journey(analysed, open_window):
    window = open_window()
    window.ask(STORY)
    window.wait(lambda: len(window.titles()) > 3 and all(window.titles()))
    window.click("Save", within="[data-answer]")
    assert [text.strip() for text in window.texts("[role=menuitem]")] == ["Save as a collection"]
    window.press(Keys.ESCAPE)

    [summary] = window.invoke("journeys")
    first = window.invoke("journey", id=summary["id"])["stages"][0]["tracks"][0]
    edit = {"kind": "remove", "track": first["id"]}
    edited, _ = window.invoke("edit_journey", id=summary["id"], edit=edit)
    titles = [track["title"] for stage in edited["stages"] for track in stage["tracks"]]
    assert first["title"] not in titles
    window.wait_for_titles(titles)

    window.invoke("delete_journey", id=summary["id"])
    window.find("[data-answer] [role=status]", "has been deleted")
    assert not window.all("[data-answer] button", "Open the journey")


def test_a_live_collection_is_as_long_as_its_request(segue, music, open_window):
    """More tracks than a live collection has by default."""
    entries = [
        f'  TRACK {n + 1:02} AUDIO\n    TITLE "Part {n}"\n    INDEX 01 {n:02}:00:00\n'
        for n in range(60)
    ]
    for seed in range(2):
        source = f"anoisesrc=sample_rate=8000:seed={seed}:amplitude=0.001"
        record(music / f"{seed}.flac", source, 3600, genre="Rock")
        heading = f'REM GENRE Rock\nPERFORMER "Band {seed}"\nFILE "{seed}.flac" WAVE\n'
        (music / f"{seed}.cue").write_text(heading + "".join(entries))
    segue("import", music, "--no-analyse")
    answer = segue("ask", "110 minutes of rock")
    assert len(answer["tracks"]) == 110
    window = open_window()
    live = window.invoke("create_live_collection", name="Rock", plan=answer["plan"])
    assert len(window.invoke("collection_tracks", id=live)) == 110
