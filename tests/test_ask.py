"""Requests, from the words to the tracks, with the real models."""

import shutil

import pytest

from sounds import tune


def kinds(titles):
    return {title.split()[0] for title in titles}


def beats(answer):
    """How many are the loud beats. All the other tracks are soft."""
    return sum(track["title"].startswith("Anvil") for track in answer["tracks"])


@pytest.mark.parametrize(
    ("request_", "loud"),
    [
        ("something calm", 0),
        ("安静的音乐", 0),
        ("I need to slow down and breathe", 0),
        ("not too loud", 0),
        ("music for a workout", 4),
        ("來點有活力的", 4),
    ],
)
def test_untagged_sound_answers_a_feeling(analysed, request_, loud):
    answer = analysed("ask", request_, "--limit", 4, "--seed", 1)
    assert (len(answer["tracks"]), beats(answer)) == (4, loud)
    assert all(track["reason"] and 0 < track["score"] <= 1.1 for track in answer["tracks"])


def test_constraints_hold_and_a_short_list_says_why(analysed):
    answer = analysed("ask", "from the 90s, over 120 bpm, but not Forge B")
    assert sorted(track["title"] for track in answer["tracks"]) == ["Anvil 2", "Anvil 3"]
    assert "Only 2 tracks" in answer["notices"][0]
    assert analysed.titles("ask", "中文歌") == ["風中的燈塔"]
    assert analysed.titles("ask", "Japanese songs") == []


def test_an_album_plays_whole_and_in_order(analysed):
    assert analysed.titles("ask", "play still water") == [f"Lull {n}" for n in range(7, -1, -1)]


def test_lyrics_are_found_by_what_they_are_about(analysed):
    assert analysed.titles("ask", "songs about being short of cash", "--seed", 1)[0] == "Ledger"


def test_an_absent_artist_is_reported_and_the_rest_still_counts(analysed):
    answer = analysed("ask", "calm songs by Nobody Atall", "--limit", 3)
    assert "“Nobody Atall” is not in your library." in answer["notices"]
    assert (len(answer["tracks"]), beats(answer)) == (3, 0)
    assert analysed.titles("ask", "songs by Nobody Atall") == []


@pytest.mark.parametrize(
    ("request_", "intent", "says"),
    [
        ("qwzx plork", "general_chat", "did not understand"),
        ("你好", "general_chat", "DJ"),
        ("how many tracks do I have", "information", "19 tracks"),
        ("who sings Ledger", "information", "Tin Harbor"),
        ("search online for jazz", "web_search", "switched off"),
        ("download Ledger", "acquire_music", "already"),
    ],
)
def test_what_is_not_a_search_gives_no_tracks(analysed, request_, intent, says):
    answer = analysed("ask", request_)
    assert (answer["intent"], answer["tracks"]) == (intent, [])
    assert says in answer["reply"]


def test_a_disliked_or_resting_track_is_not_offered_to_that_profile(analysed):
    first, second, *_ = analysed("ask", "Marigold Vane")["tracks"]
    analysed("rate", first["id"], "dislike")
    analysed("rate", second["path"], "later")
    assert len(analysed.titles("ask", "Marigold Vane")) == 6
    assert len(analysed.titles("ask", "Marigold Vane", "--profile", "guest")) == 8
    analysed("rate", first["id"], "clear")
    assert first["title"] in analysed.titles("ask", "Marigold Vane")


def test_a_conversation_goes_on_and_a_dry_run_leaves_no_trace(analysed):
    talk = ("--conversation", "evening", "--limit", 3, "--seed", 1)
    first = analysed.titles("ask", "Marigold Vane", *talk)
    dry = analysed("ask", "换一批", *talk, "--dry-run")
    assert analysed("ask", "换一批", *talk) | {"message": None} == dry
    third = analysed.titles("ask", "another batch", *talk)
    assert len({*first, *(track["title"] for track in dry["tracks"]), *third}) == 8


def test_similar_tracks_sound_alike(analysed):
    seed = analysed("tracks", "--search", "Anvil 3")["tracks"][0]
    titles = analysed.titles("similar", seed["id"], "--limit", 5)
    assert kinds(titles) == {"Anvil"} and "Anvil 3" not in titles
    assert round(seed["bpm"]) == pytest.approx(130, abs=3)


def test_copies_of_a_recording_appear_once(segue, music):
    tune(music / "a.flac", 1, title="Thistle", artist="Zephyr Club")
    tune(music / "b.mp3", 1, title="Thistle (2011 master)", artist="Zephyr Club")
    tune(music / "c.ogg", 2, title="Bramble", artist="Zephyr Club")
    shutil.copy(music / "c.ogg", music / "d.ogg")
    assert segue("import", music)["added"] == 4
    assert sorted(kinds(titles := segue.titles("ask", "Zephyr Club"))) == ["Bramble", "Thistle"]
    assert len(titles) == 2


@pytest.mark.parametrize(("text", "cause"), [(" ", "empty"), ("jazz " * 500, "2000 characters")])
def test_a_bad_request_is_refused_by_name(segue, text, cause):
    result = segue.run("ask", text)
    assert result.returncode == 1 and cause in result.stderr
