"""A like, a save or a dislike stays with its song, and holds wherever music is played."""

import contextlib
import random
import shutil
import sqlite3
import wave

import pytest

from sink import until
from sounds import tone, tune
from test_files import legacy_mp3

# What the first release stored for `noise(path)`.
RELEASED_HASH = "1b6eb55dfb128fc22d6e6e7432729f7d"
BYTES_PER_S = 16_000


def scan(segue, music):
    return segue("import", music, "--no-analyse")


def liked(segue):
    return segue.titles("tracks", "--liked")


def noise(path, muted_second=None):
    samples = bytearray(random.Random(1).randbytes(60 * BYTES_PER_S))
    if muted_second is not None:
        start = muted_second * BYTES_PER_S
        samples[start : start + BYTES_PER_S] = bytes(BYTES_PER_S)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, BYTES_PER_S // 2, 0, "NONE", ""))
        file.writeframes(samples)
    return path


def cut(path, **starts):
    sheet = f'FILE "{path.name}" WAVE\n'
    for number, (title, second) in enumerate(starts.items(), 1):
        sheet += f'TRACK 0{number} AUDIO\nTITLE "{title}"\nINDEX 01 00:{second:02}:00\n'
    path.with_suffix(".cue").write_text(sheet)


def ids_of(journey):
    return [track["id"] for stage in journey["stages"] for track in stage["tracks"]]


def test_a_new_entry_in_a_cue_sheet_moves_no_like(segue, music):
    image = tone(music / "image.flac", seconds=12)
    cut(image, One=0, Two=6, Three=9)
    scan(segue, music)
    segue("rate", segue("tracks", "--search", "Two")["tracks"][0]["id"], "like")
    cut(image, Intro=0, One=3, Two=6, Three=9)
    scan(segue, music)
    assert (liked(segue), segue.titles("tracks")) == (["Two"], ["Intro", "One", "Two", "Three"])


@pytest.mark.parametrize(
    ("name", "before", "after", "is_kept"),
    [
        ("a.mp3", {"title": "Home", "artist": "Ada"}, {"title": "Home", "artist": "Ada"}, True),
        ("a.mp3", {"title": "Home", "artist": "Ada"}, {"title": "Home", "artist": "Bo"}, False),
        ("track01.mp3", {}, {}, False),
        ("Ada/Quay/song.mp3", {}, {}, False),
    ],
)
def test_only_a_new_rip_inherits_a_like(segue, music, name, before, after, is_kept):
    path = tone(music / name, 300, **before)
    scan(segue, music)
    segue("rate", path, "like")
    tone(path, 500, **after)
    scan(segue, music)
    assert [track["liked"] for track in segue("tracks")["tracks"]] == [is_kept]


def test_an_untagged_file_that_is_encoded_again_gets_its_like_back_by_its_sound(segue, music):
    path = tune(music / "track01.mp3", 3, 20)
    segue("import", music)
    segue("rate", path, "like")
    tune(path, 3, 20, ("-b:a", "96k"))
    segue("import", music)
    assert liked(segue) == ["track01"]


def test_a_wav_with_a_muted_second_is_not_a_copy(segue, music):
    original = noise(music / "original.wav")
    shutil.copy(original, music / "copy.wav")
    noise(music / "muted.wav", muted_second=20)
    scan(segue, music)
    segue("rate", original, "like")
    verdicts = {track["title"]: track["liked"] for track in segue("tracks")["tracks"]}
    assert verdicts == {"original": True, "copy": True, "muted": False}


@pytest.mark.parametrize("is_read_first", [False, True])
def test_a_wav_with_the_released_hash_keeps_its_like_through_a_move(segue, music, is_read_first):
    path = noise(music / "before.wav")
    scan(segue, music)
    track = segue("rate", path, "like")["track"]["id"]
    with contextlib.closing(sqlite3.connect(segue.data_dir / "library.db")) as database, database:
        database.execute("UPDATE files SET hash = ?", [RELEASED_HASH])
    if is_read_first:
        path.touch()
    assert (scan(segue, music)["added"], liked(segue)) == (0, ["before"])
    path.rename(music / "after.wav")
    assert scan(segue, music)["moved"] == 1
    assert [(t["id"], t["liked"]) for t in segue("tracks")["tracks"]] == [(track, True)]


def test_an_encoding_follows_a_moved_folder_that_is_added_again(segue, music, tmp_path):
    legacy_mp3(music / "old" / "a.mp3", "koi8_r", "Да", "Я", "Мы")
    scan(segue, music)
    segue("folders", "encoding", music / "old", "koi8-r")
    scan(segue, music.rename(tmp_path / "moved"))
    assert segue.titles("tracks") == ["Да"]


def test_a_track_that_is_cleared_or_taken_out_of_saved_is_no_favourite(api, analysed):
    tracks = [track["id"] for track in analysed("tracks", "--search", "Anvil")["tracks"][:3]]

    def favourites():
        return {track["id"] for track in api("POST /api/ask", {"text": "my favourites"})["tracks"]}

    for track in tracks:
        analysed("rate", track, "save")
    assert favourites() == set(tracks)
    analysed("rate", tracks[0], "clear")
    [saved] = analysed("playlist", "list")["playlists"]
    assert (saved["tracks"], favourites()) == (2, set(tracks[1:]))
    api(f"PATCH /api/playlists/{saved['id']}", {"tracks": tracks[2:]})
    api(f"POST /api/tracks/{tracks[2]}/rating", {"rating": "neutral"})
    assert favourites() == {tracks[2]}


def test_a_dislike_holds_in_a_saved_journey_a_list_and_another_processes_queue(api, analysed):
    def order(action, **values):
        return api("POST /api/player", {"action": action, **values})["queue"]

    journey = api("POST /api/journeys", {"text": "calm, then energetic", "minutes": 3, "seed": 1})
    disliked, later, *others = ids_of(journey)
    analysed("rate", disliked, "dislike")
    assert order("play_journey", journey=journey["id"]) == [later, *others]
    assert order("play", tracks=[disliked, later]) == [later]
    assert order("append", tracks=[disliked, others[0]]) == [later, others[0]]

    # One that is asked for on its own plays, and later verdicts on others leave it there.
    assert order("append", tracks=[disliked]) == [later, others[0], disliked]
    analysed("rate", others[0], "dislike")
    until(lambda: others[0] not in order("status"), "the queue to follow")
    assert order("status")[:2] == [later, disliked]


def test_a_song_that_is_never_to_play_stays_out_of_its_artists_list(analysed):
    analysed("ask", "never play the song Harbour again")
    assert analysed.titles("ask", "Tin Harbor") == ["Ledger"]
