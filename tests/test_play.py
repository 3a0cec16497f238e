"""`segue play`, judged by a recording of what reaches the sound device."""

import contextlib
import json
import signal
import sqlite3

import numpy as np
import pytest

from sink import OTHER, RATE, Sink, no_sound, pitch, pitches, until
from sounds import record, tone

# ffmpeg's sine is at an eighth of full scale.
SINE_PEAK = 0.125


def add(segue, music):
    segue("import", music, "--no-analyse")


def play(segue, sink, *what):
    """Plays to the end, and returns the sound."""
    report = segue("play", *what, env=sink.env)
    if report["dropouts"]:
        pytest.skip("this computer is too busy to play without a break")
    return sink.sound()


def level_db(samples):
    return 10 * np.log10(np.mean(np.square(samples, dtype=float)))


def levels_db(sound, count):
    """The level in the middle of each of `count` equal tracks."""
    return [level_db(np.array_split(part, 3)[1]) for part in np.array_split(sound, count)]


def at_level(path, db, hz=1000, **tags):
    return record(path, f"sine={hz}:sample_rate=44100,volume={db}dB", 1.5, **tags)


def staircase(path, seconds=120):
    """A tone that tells the time: 500 Hz in its first second, and 20 Hz higher in each after."""
    return record(path, "aevalsrc=0.1*sin(2*PI*(500+20*floor(t))*t):s=16000", seconds)


def seconds_heard(samples):
    return [round((hz - 500) / 20) for hz in pitches(samples) if hz]


def wait_for_second(sink, second):
    until(lambda: max(seconds_heard(sink.latest()), default=0) >= second, f"second {second}")


@contextlib.contextmanager
def playing(segue, sink, *what):
    with segue.start("--json", "play", *what, env=sink.env) as process:
        try:
            yield process
        finally:
            process.kill()


def logged(segue):
    [path] = segue.data_dir.glob("*.db")
    with contextlib.closing(sqlite3.connect(path)) as db:
        return [kind for (kind,) in db.execute("SELECT kind FROM signals ORDER BY id")]


def test_the_named_tracks_come_out_in_order_and_are_counted(segue, music, sink):
    tone(music / "low.flac", 330, 1)
    tone(music / "unasked.flac", 550, 1)
    high = tone(music / "high.mp3", 880, 1, ["-ar", "22050"])
    add(segue, music)
    [low] = segue("tracks", "--search", "low")["tracks"]

    sound = play(segue, sink, high, low["id"])

    assert [pitch(half) for half in np.array_split(sound, 2)] == [880, 330]
    assert len(sound) / RATE == pytest.approx(2, abs=0.01)
    plays = {track["title"]: track["plays"] for track in segue("tracks")["tracks"]}
    assert plays == {"low": 1, "unasked": 0, "high": 1}


@pytest.mark.parametrize("suffix", ["flac", "mp3"])
def test_a_tone_cut_in_two_plays_as_one(segue, music, sink, suffix):
    # Cut in the middle of a wave, so that one frame too few or too many is a jump in phase.
    whole, cut = "sine=997:sample_rate=44100", 50_021
    first = record(music / f"1.{suffix}", f"{whole},atrim=end_sample={cut}", 9)
    rest = f"{whole},atrim=start_sample={cut}:end_sample=88200,asetpts=PTS-STARTPTS"
    second = record(music / f"2.{suffix}", rest, 9)
    add(segue, music)

    sound = play(segue, sink, first, second)

    assert len(sound) == pytest.approx(2 * RATE, abs=40)
    waves = sound * np.exp(-2j * np.pi * 997 * np.arange(len(sound)) / RATE)
    before, after = waves[RATE // 4 : RATE].mean(), waves[-RATE // 2 : -RATE // 8].mean()
    assert abs(np.angle(after / before)) < 2 * np.pi * 997 / 44100 / 4


def test_a_crossfade_overlaps_two_tracks(segue, music, sink):
    tracks = [tone(music / "a.flac", 440, 2), tone(music / "b.flac", 1000, 2)]
    add(segue, music)
    segue("config", "set", "playback.crossfade_s", "1")

    sound = play(segue, sink, *tracks)

    assert len(sound) / RATE == pytest.approx(3, abs=0.01)
    middle = np.abs(np.fft.rfft(sound[int(1.4 * RATE) : int(1.6 * RATE)], RATE))
    assert middle[440] == pytest.approx(middle[1000], rel=0.2)


@pytest.mark.parametrize(("levelling", "apart_db"), [("auto", 0), ("off", 18)])
def test_untagged_tracks_are_levelled_on_their_first_play(segue, music, sink, levelling, apart_db):
    tracks = [at_level(music / "a/loud.flac", 12), at_level(music / "b/quiet.flac", -6)]
    add(segue, music)
    segue("config", "set", "playback.levelling", levelling)

    loud, quiet = levels_db(play(segue, sink, *tracks), 2)

    assert loud - quiet == pytest.approx(apart_db, abs=0.3)
    if levelling == "auto":
        # At 1 kHz, two channels read 3 dB over the level of one.
        assert loud + 3 == pytest.approx(-18, abs=0.3)


@pytest.mark.parametrize(("levelling", "gains_db"), [("track", [-9, -3]), ("auto", [-6, -6])])
def test_replay_gain_is_taken_by_track_or_by_album(segue, music, sink, levelling, gains_db):
    album = {"album": "Suite", "artist": "Trio", "REPLAYGAIN_ALBUM_GAIN": "-6.00 dB"}
    tracks = [
        at_level(music / "1.flac", 0, 900, REPLAYGAIN_TRACK_GAIN="-9.00 dB", **album),
        at_level(music / "2.flac", 0, 1100, REPLAYGAIN_TRACK_GAIN="-3.00 dB", **album),
    ]
    add(segue, music)
    segue("config", "set", "playback.levelling", levelling)

    heard = levels_db(play(segue, sink, *tracks), 2)

    unchanged = 20 * np.log10(SINE_PEAK / np.sqrt(2))
    assert [level - unchanged for level in heard] == pytest.approx(gains_db, abs=0.2)


def test_a_wrong_tag_cannot_make_a_track_clip(segue, music, sink):
    tags = {"REPLAYGAIN_TRACK_GAIN": "+12.00 dB", "REPLAYGAIN_TRACK_PEAK": "0.1"}
    track = at_level(music / "hot.flac", 17, **tags)
    add(segue, music)

    sound = play(segue, sink, track)[RATE // 4 : RATE]

    peak = np.abs(sound).max()
    assert 0.9 < peak < 1
    assert level_db(sound) == pytest.approx(20 * np.log10(peak / np.sqrt(2)), abs=0.2), "not a sine"


def test_the_chosen_device_is_used(segue, music, tmp_path):
    track = tone(music / "a.flac", 440, 1)
    add(segue, music)
    with Sink(tmp_path, "other") as other:
        assert OTHER in [device["id"] for device in segue("devices", env=other.env)["devices"]]
        assert len(play(segue, other, track)) == 0
        segue("config", "set", "playback.device", OTHER)
        assert pitch(play(segue, other, track)) == 440


def test_with_no_device_it_says_so_and_the_rest_works(segue, music, tmp_path):
    track = tone(music / "a.flac", 440, 1)
    segue.env |= no_sound(tmp_path)
    add(segue, music)

    result = segue.run("--json", "play", track)

    assert result.returncode == 1
    assert json.loads(result.stdout)["error"]["code"] == "no_output"
    assert "no sound output" in result.stderr and "headphones" in result.stderr
    assert segue("devices") == {"devices": []}
    assert [track["plays"] for track in segue("tracks")["tracks"]] == [0]


def test_a_missing_file_is_named_and_passed_over(segue, music, sink):
    gone, kept = tone(music / "gone.flac", 330, 1), tone(music / "kept.flac", 660, 1)
    add(segue, music)
    gone.unlink()

    report = segue("play", gone, kept, env=sink.env)

    assert [entry["path"] for entry in report["unplayable"]] == [str(gone)]
    assert pitch(sink.sound()) == 660
    alone = segue.run("play", gone, env=sink.env)
    assert alone.returncode == 1 and "nothing could be played" in alone.stderr


def test_a_file_outside_the_library_is_refused_with_the_remedy(segue, music):
    result = segue.run("play", tone(music / "a.flac", 440, 1), env=no_sound(music))
    assert result.returncode == 1 and "segue import" in result.stderr


def test_a_lost_device_is_picked_up_where_it_left_off(segue, music, sink):
    track = staircase(music / "clock.flac")
    add(segue, music)
    with playing(segue, sink, track) as process:
        wait_for_second(sink, 2)
        sink.unplug()
        left_off = seconds_heard(sink.samples())[-2]
        assert any("was lost" in line for line in process.stderr)

        sink.plug_in()
        until(lambda: len(seconds_heard(sink.samples())) >= 3, "the music to go on")

        assert seconds_heard(sink.samples())[1] - left_off in (0, 1)


def test_the_queue_and_the_place_in_it_outlast_the_program(segue, music, sink):
    tracks = [tone(music / "first.flac", 200, 1), staircase(music / "clock.flac", 9)]
    tracks.append(tone(music / "last.flac", 1500, 1))
    add(segue, music)
    with playing(segue, sink, *tracks) as process:
        wait_for_second(sink, 3)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    before = sink.sound()

    segue("play", env=sink.env)

    after = [hz for hz in pitches(sink.sound()[len(before) :]) if hz]
    assert round((after[1] - 500) / 20) - seconds_heard(before)[-2] in (0, 1)
    assert after[-2] == 1500
    assert [track["plays"] for track in segue("tracks")["tracks"]] == [1, 1, 1]


def test_a_track_that_comes_round_again_is_logged_as_a_repeat(segue, music, sink):
    track = tone(music / "a.flac", 440, 0.5)
    add(segue, music)
    with playing(segue, sink, track, "--repeat"):
        until(lambda: len(logged(segue)) >= 3, "three plays")
    assert logged(segue)[:3] == ["play", "repeat", "repeat"]
