"""Files as people really have them."""

import struct
import subprocess
import unicodedata

import pytest
from mutagen import id3
from mutagen.flac import FLAC

from sounds import tone


def catalogue(segue, *paths):
    report = segue("import", *paths, "--no-analyse")
    return report, segue("tracks")["tracks"]


def legacy_mp3(path, encoding, title, artist, album):
    """Bytes of `encoding` in frames that claim to be Latin-1."""
    tag = id3.ID3()
    for frame, text in ((id3.TIT2, title), (id3.TPE1, artist), (id3.TALB, album)):
        tag.add(frame(encoding=0, text=text.encode(encoding).decode("latin-1")))
    tag.save(tone(path, options=("-id3v2_version", "0")), v2_version=3)


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp3", "libmp3lame"),
        ("a.flac", "flac"),
        ("a.ogg", "libvorbis"),
        ("a.opus", "libopus"),
        ("a.m4a", "aac"),
        ("a.m4a", "alac"),
        ("a.wav", "pcm_s16le"),
        ("a.aiff", "pcm_s16be"),
        ("a.wv", "wavpack"),
        ("a.wma", "wmav2"),
    ],
)
def test_each_format_is_read_and_heard_whatever_its_name_says(segue, music, name, codec):
    options = ("-c:a", codec, *(("-write_id3v2", "1") if name == "a.aiff" else ()))
    tone(music / name, 440, 4, options, title="Été", artist="Björk").rename(music / "WRONG.MP3")
    assert segue("import", music)["skipped"] == []
    [track] = segue("tracks")["tracks"]
    assert (track["title"], track["artists"]) == ("Été", ["Björk"])
    assert track["duration_s"] == pytest.approx(4, abs=0.1) and track["energy"] is not None


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ("忘情水", "刘德华", "来生缘")),
        ("big5", ("風繼續吹", "張國榮", "為你鍾情")),
        ("shift_jis", ("夜空のむこう", "さくら合唱団", "春の歌")),
        ("euc_kr", ("바람이 분다", "이소라", "눈썹달")),
        ("cp1251", ("Группа крови", "Кино", "Звезда")),
        ("cp1252", ("Jóga", "Björk", "Début")),
        ("utf-8", ("晴天", "周杰伦", "叶惠美")),
    ],
)
def test_legacy_tags_are_decoded(segue, music, encoding, names):
    legacy_mp3(music / "a.mp3", encoding, *names)
    _, [track] = catalogue(segue, music)
    assert (track["title"], *track["artists"], track["album"]) == names


def test_a_folder_can_be_told_its_encoding(segue, music):
    legacy_mp3(music / "a.mp3", "koi8_r", "Да", "Я", "Мы")
    catalogue(segue, music)
    segue("folders", "encoding", music, "koi8-r")
    assert segue.titles("tracks") == ["Да"]


def test_names_stand_in_for_junk_tags_and_artists_are_parted_with_care(segue, music):
    tone(music / "07 - Paper Kites - Slow Tide.mp3", 300, title="Track 07", artist="Unknown Artist")
    tone(music / "b.flac", 400, title="Thunder", artist="AC/DC", date="20240904")
    tone(music / "c.flac", 500, title="对岸", artist="林晚秋、陈远山")
    found = {t["title"]: (t["artists"], t["year"]) for t in catalogue(segue, music)[1]}
    assert found == {
        "Slow Tide": (["Paper Kites"], None),
        "Thunder": (["AC/DC"], 2024),
        "对岸": (["林晚秋", "陈远山"], None),
    }


def test_litter_is_ignored_a_loop_ends_and_each_bad_file_has_its_reason(segue, music):
    good = tone(music / "good.flac")
    for litter in ("._good.flac", "@eaDir/x.flac", "#recycle/x.flac", "$RECYCLE.BIN/x.flac"):
        (music / litter).parent.mkdir(exist_ok=True)
        (music / litter).write_bytes(good.read_bytes())
    (music / "loop").symlink_to(music)
    (music / "empty.mp3").touch()
    (music / "page.mp3").write_text("<html>404</html>")
    (music / "shop.ncm").write_bytes(b"CTENFDAM" + bytes(2000))
    (music / "shop.qmc3").write_bytes(bytes(range(256)) * 9)
    report, tracks = catalogue(segue, music)
    assert [track["path"] for track in tracks] == [str(good)]
    reasons = [skipped["reason"] for skipped in report["skipped"]]
    assert len(reasons) == 4 == len(segue("problems")["problems"])
    assert all(
        w in r for w, r in zip(("empty", "no audio", "encrypt", "encrypt"), reasons, strict=True)
    )


def test_a_format_that_needs_ffmpeg_says_so_and_comes_in_once_it_is_there(segue, music):
    tone(music / "a.wv")
    report = segue("import", music, env={"PATH": str(music)})
    assert "ffmpeg" in report["skipped"][0]["reason"]
    assert segue("import", music)["skipped"] == []
    assert segue("tracks")["tracks"][0]["energy"] is not None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_cue_sheets_and_lyrics_are_read_in_any_encoding(segue, music, encoding):
    tone(music / "image.flac", seconds=9)
    sheet = 'PERFORMER "林晚秋"\nFILE "image.wav" WAVE\n'
    for number, (title, at) in enumerate((("清晨的第一班车", "00"), ("回家的路上", "04")), 1):
        sheet += f'TRACK 0{number} AUDIO\nTITLE "{title}"\nINDEX 01 00:{at}:00\n'
    (music / "image.cue").write_text(sheet, encoding, newline="\r\n")
    song = tone(music / "song.mp3", 500)
    lyrics = "[offset:500]\n[00:01.00][00:03.50]海风吹过旧码头\n[00:02.00]我们还在等天亮\n"
    (music / "song.lrc").write_text(lyrics, encoding)
    lengths = {t["title"]: round(t["duration_s"]) for t in catalogue(segue, music)[1]}
    assert lengths == {"清晨的第一班车": 4, "回家的路上": 5, "song": 4}
    assert [line["at_s"] for line in segue("lyrics", song)["lines"]] == [0.5, 1.5, 3.0]
    assert segue.titles("tracks", "--search", "舊碼頭") == ["song"]


def test_a_huge_cover_and_a_bad_field_cost_nothing_else(segue, music):
    path = tone(music / "a.mp3", options=("-id3v2_version", "0"))

    def frame(name, body):
        return name + struct.pack(">IH", len(body), 0) + body

    frames = frame(b"APIC", b"\0image/jpeg\0\3\0" + bytes(20_000_000))
    frames += frame(b"TALB", b"\1\xff") + frame(b"TYER", b"\0soon") + frame(b"TIT2", b"\0Kept")
    size = bytes(len(frames) >> shift & 0x7F for shift in (21, 14, 7, 0))
    path.write_bytes(b"ID3\3\0\0" + size + frames + path.read_bytes())
    _, [track] = catalogue(segue, music)
    assert (track["title"], track["year"]) == ("Kept", None)


def test_a_playlist_from_another_computer_resolves_and_round_trips(segue, music, tmp_path):
    tone(music / "Hélène" / "Été.flac", 300, title="One")
    second = tone(music / "b c" / "two #2.flac", 400, title="Two")
    catalogue(segue, music)
    lines = ["#EXTM3U", unicodedata.normalize("NFD", r"D:\Music\Hélène\Été.flac"), second.as_uri()]
    (tmp_path / "Trip.m3u").write_text("\r\n".join([*lines, "gone.mp3"]), "utf-8-sig")
    playlist = segue("playlist", "import", tmp_path / "Trip.m3u")
    assert ([t["title"] for t in playlist["tracks"]], playlist["unresolved"]) == (
        ["One", "Two"],
        ["gone.mp3"],
    )
    segue("playlist", "export", "Trip", tmp_path / "out.m3u8")
    assert segue.titles("playlist", "import", tmp_path / "out.m3u8") == ["One", "Two"]


def test_history_comes_from_tags_and_tables_and_goes_out_safely(segue, music, tmp_path):
    tag = id3.ID3(tone(music / "a.mp3", 300, title="=1+1"))
    tag.add(id3.POPM(email="a@example.org", rating=255, count=7))
    tag.save()
    rated = FLAC(tone(music / "b.flac", 400, title="Two"))
    rated.update(fmps_rating="1.0", fmps_playcount="3")
    rated.save()
    tone(music / "c.flac", 500, title="Three", artist="Tin Harbor")
    catalogue(segue, music)
    (tmp_path / "in.csv").write_text("Artist;Title;Rating;Plays\nTin Harbor;Three;5;12\n", "utf-16")
    for _ in range(2):
        assert segue("history", "import", tmp_path / "in.csv")["unresolved"] == []
    found = {t["title"]: (t["liked"], t["plays"]) for t in segue("tracks")["tracks"]}
    assert found == {"=1+1": (True, 7), "Two": (True, 3), "Three": (True, 12)}
    segue("history", "export", tmp_path / "out.csv")
    assert "'=1+1" in (tmp_path / "out.csv").read_text("utf-8-sig")


def test_the_listeners_files_are_never_written(segue, music):
    tone(music / "a.mp3")
    state = ["find", music, "-printf", "%p %s %T@\n"]
    before = subprocess.check_output(state)
    segue("import", music)
    segue("rate", music / "a.mp3", "like")
    assert subprocess.check_output(state) == before
