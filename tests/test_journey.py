import wave

import numpy as np
import pytest

from sounds import tone

STORY = "something calm, then a workout, then winding down"


def tracks(journey):
    return [track for stage in journey["stages"] for track in stage["tracks"]]


def test_a_story_rises_and_falls_in_the_time_asked_for(analysed):
    journey = analysed("journey", STORY, "--minutes", 4, "--seed", 1)
    energy = [np.mean([each["energy"] for each in stage["tracks"]]) for stage in journey["stages"]]
    assert energy[0] < energy[1] > energy[2]
    assert journey["duration_s"] == pytest.approx(240, abs=60)
    assert len({track["id"] for track in tracks(journey)}) == len(tracks(journey))
    again = [analysed("journey", STORY, "--minutes", 4, "--seed", seed) for seed in (1, 2)]
    assert tracks(again[0]) == tracks(journey) != tracks(again[1])


def test_a_mix_has_its_stated_length_and_no_gap_or_clipping(analysed, tmp_path):
    journey = analysed(
        "journey", "先安静，然后健身", "--minutes", 2, "--export", tmp_path / "a.wav"
    )
    with wave.open(str(tmp_path / "a.wav")) as mix:
        rate = mix.getframerate()
        left = np.frombuffer(mix.readframes(mix.getnframes()), np.int16)[::2] / 32768
    assert len(left) / rate == pytest.approx(journey["duration_s"], abs=0.05)
    halves = left[: len(left) // rate * rate].reshape(-1, rate // 2)
    assert np.abs(halves).max(axis=1)[1:-1].min() > 0.005
    assert np.abs(left).max() < 0.999


def test_a_route_starts_and_ends_where_it_is_told_and_exports_as_a_playlist(analysed, tmp_path):
    ends = [
        analysed("tracks", "--search", title)["tracks"][0]["id"] for title in ("Lull 1", "Anvil 1")
    ]
    journey = analysed(
        "journey", "--through", *ends, "--minutes", 2, "--export", tmp_path / "a.m3u8"
    )
    ids = [track["id"] for track in tracks(journey)]
    assert [ids[0], ids[-1]] == ends
    assert [t["id"] for t in analysed("playlist", "import", tmp_path / "a.m3u8")["tracks"]] == ids


def test_a_small_library_gives_a_shorter_journey_that_says_why(analysed):
    journey = analysed("journey", STORY, "--minutes", 90)
    assert journey["duration_s"] < 600 and journey["notices"]


def test_a_story_in_a_request_becomes_a_journey(analysed):
    answer = analysed("ask", "2 minutes of calm, then a 1 minute workout")
    assert answer["intent"] == "journey" and answer["journey"] and answer["tracks"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("", "--minutes", 30), "story is empty"),
        ((STORY, "--minutes", 0), "cannot last 0"),
        ((STORY, "--minutes", 10000), "cannot last 10000"),
        (("--curve", 0.5), "two points"),
        ((STORY, "--export", "mix.mp3"), ".m3u8 or .wav"),
        ((STORY,), "No track has been analysed"),
    ],
)
def test_bad_input_is_refused_by_name(segue, music, arguments, cause):
    segue("import", tone(music / "a.flac"), "--no-analyse")
    result = segue.run("journey", *arguments)
    assert result.returncode == 1 and cause in result.stderr
