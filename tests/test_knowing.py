"""What Segue knows beyond the files: artists, occasions, sung languages, and MusicBrainz."""

import subprocess
from itertools import pairwise

import pytest

from loopback import as_json
from services import MusicBrainz
from sounds import tone

SPOKEN = {
    "fr-fr": "Je marche seul dans les rues de la ville, et je pense à toi quand le soleil se couche. ",
    "es": "Camino solo por las calles de la ciudad, y pienso en ti cuando se pone el sol. ",
}


def add_songs(segue, music, *songs):
    for number, (artist, title, tags) in enumerate(songs):
        tone(music / f"{number}.flac", 300 + 50 * number, 20, artist=artist, title=title, **tags)
    segue("import", music, "--no-analyse")


def test_known_artists_answer_for_tags_that_files_lack(segue, music):
    add_songs(
        segue,
        music,
        ("Slayer", "One", {}),
        ("Michael Jackson", "Two", {}),
        ("Tin Harbor", "Three", {"genre": "Folk"}),
    )
    assert segue.titles("ask", "something like Metallica")[0] == "One"
    assert segue.titles("ask", "迈克尔杰克逊的歌") == ["Two"]
    assert set(segue.titles("ask", "english songs")) == {"One", "Two"}
    assert "Two" in segue.titles("ask", "80s hits")
    [metal] = segue("ask", "some metal")["tracks"]
    assert "robably" in metal["reason"]


def test_a_christmas_song_comes_only_when_asked_for(segue, music):
    titles = ["Silent Night", "Harbour", "Ledger", "Lantern", "Tide"]
    add_songs(segue, music, *[("Tin Harbor", title, {"genre": "Jazz"}) for title in titles])
    segue("analyse")
    assert sorted(segue.titles("ask", "some jazz")) == sorted(titles[1:])
    assert segue.titles("ask", "christmas songs") == titles[:1]


def test_only_the_second_pass_hears_a_language(segue, music):
    for number, (voice, words) in enumerate(SPOKEN.items()):
        speak = ["espeak-ng", "-v", voice, "-s", "150", "-w", music / f"{number}.wav", 4 * words]
        subprocess.run(speak, check=True)
    tone(music / "2.flac", 440, 20)
    segue("import", music)
    assert segue.titles("ask", "french songs") == []
    assert segue("analyse", "--deep")["languages"] == 2
    assert segue.titles("ask", "french songs") == ["0"]
    assert segue.titles("ask", "西班牙语歌") == ["1"]
    assert segue("analyse", "--deep")["languages"] == 0


@pytest.fixture
def musicbrainz(segue, music, serve):
    tagged = {"MUSICBRAINZ_ARTISTID": MusicBrainz.ID}
    songs = [("Lumen Orchard", "Comet", tagged), ("Tin Harbor", "Ledger", {}), ("Kaz", "Zed", {})]
    add_songs(segue, music, *songs, ("Slayer", "One", {}))
    return serve(MusicBrainz)


def test_musicbrainz_is_asked_once_on_request_and_at_its_rate(segue, musicbrainz):
    segue("config", "set", "online.musicbrainz_contact", "me@example.org")
    assert segue.titles("ask", "some reggae") == [] and musicbrainz.calls == []
    assert segue("online", "artists") == {"found": 2}
    assert len(musicbrainz.calls) == 3, "a known artist is not sent"
    assert all(after - before > 1 for before, after in pairwise(musicbrainz.times))
    assert musicbrainz.calls[0].headers["user-agent"].endswith("( me@example.org )")
    assert segue.titles("ask", "some reggae") == ["Comet"]
    assert segue.titles("ask", "放锡港乐队的歌") == ["Ledger"]
    assert "Ledger" in segue.titles("ask", "70s music")
    assert segue("online", "artists") == {"found": 0} and len(musicbrainz.calls) == 3


def test_an_unreadable_answer_holds_up_no_other_artist(segue, musicbrainz):
    unreadable = [as_json({"artists": "cut short"})]
    musicbrainz.instead = lambda _: unreadable.pop() if unreadable else None
    first = segue("online", "artists")["found"]
    assert len(musicbrainz.calls) == 3
    assert first + segue("online", "artists")["found"] == 2
    assert len(musicbrainz.calls) == 4


def test_a_busy_musicbrainz_is_waited_for_and_a_broken_one_costs_nothing(segue, musicbrainz):
    musicbrainz.instead = lambda _: as_json({"error": "gone"}, 500)
    assert "MusicBrainz" in segue.run("online", "artists").stderr
    busy = [as_json({"error": "slow down"}, 503)]
    musicbrainz.instead = lambda _: busy.pop() if busy else None
    assert segue("online", "artists") == {"found": 2}
    segue("config", "set", "online.enabled", "false")
    assert "switched off" in segue.run("online", "artists").stderr
