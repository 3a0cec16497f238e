"""Each online service, as its documentation describes it, on this machine."""

import hashlib
import time

from loopback import Loopback, Reply, as_json

LICENCE = "http://creativecommons.org/licenses/by-nc/4.0/"
SECRET = "s3cret-77e2"
SONG = {"title": "Paper Comet", "artist": "Lumen Orchard", "album": "Night Post"}


def audio_reply(call, audio):
    """Honours a range."""
    if not (asked := call.headers.get("range")):
        return Reply(audio, headers={"ETag": '"1"'})
    start = int(asked.removeprefix("bytes=").rstrip("-"))
    span = f"bytes {start}-{len(audio) - 1}/{len(audio)}"
    return Reply(audio[start:], 206, {"Content-Range": span})


class Service(Loopback):
    """Has one song on its first page, and another on its second. `instead` answers for it."""

    name = variable = None

    def __init__(self, segue, audio=b""):
        super().__init__(lambda call: self.instead(call) or self.reply(call))
        self.instead, self.audio, self.song = lambda _: None, audio, dict(SONG)
        segue("config", "set", f"online.{self.name}_url", self.url)
        if self.variable:
            segue.env[self.variable] = SECRET

    def reply(self, call):
        return audio_reply(call, self.audio) if "/audio" in call.path else as_json(self.json(call))

    def titles(self, words, page):
        return [] if "nothing" in words else [self.song["title"], "Second Page"][page : page + 1]


class Archive(Service):
    name = "archive"

    def json(self, call):
        if call.path == "/advancedsearch.php":
            page = int(call.query["page"]) - 1
            docs = [{"identifier": f"item{page}"} for _ in self.titles(call.query["q"], page)]
            return {"response": {"numFound": len(docs), "docs": docs}}
        original = {
            "name": "audio 1.flac",
            "source": "original",
            "format": "Flac",
            "title": self.titles("", int(call.path[-1]))[0],
            "length": "00:12",
        }
        derived = {
            "name": "audio 1.mp3",
            "source": "derivative",
            "original": "audio 1.flac",
            "format": "VBR MP3",
            "size": str(len(self.audio)),
            "md5": hashlib.md5(self.audio).hexdigest(),
        }
        private = {"name": "b.mp3", "format": "VBR MP3", "private": "true"}
        album = {"creator": [self.song["artist"]], "title": self.song["album"]}
        return {"metadata": {**album, "licenseurl": LICENCE}, "files": [original, derived, private]}


class Jamendo(Service):
    name, variable = "jamendo", "SEGUE_JAMENDO_CLIENT_ID"

    def json(self, call):
        titles = self.titles(call.query.get("search", ""), int(call.query.get("offset", 0)) // 10)
        track = {
            "id": "12",
            "duration": 12,
            "artist_name": self.song["artist"],
            "album_name": "",
            "audio": f"{self.url}/audio",
            "audiodownload_allowed": True,
            "license_ccurl": LICENCE,
            "shareurl": f"{self.url}/track/12",
        }
        return {"headers": {"code": 0}, "results": [{**track, "name": name} for name in titles]}


class Netease(Service):
    name, variable = "netease", "SEGUE_NETEASE_COOKIE"
    trial = "null"
    cover = b""

    def reply(self, call):
        return Reply(self.cover) if call.path == "/cover" else super().reply(call)

    def json(self, call):
        song = {"id": 2**40, "artists": [{"name": self.song["artist"]}], "duration": 12_000}
        titles = self.titles(call.query.get("keywords", ""), int(call.query.get("offset", 0)) // 10)
        songs = [{**song, "name": name, "album": {"name": self.song["album"]}} for name in titles]
        audio = {"id": 2**40, "url": f"{self.url}/audio", "fee": 0, "freeTrialInfo": self.trial}
        body = {
            "/search": {"result": {"songs": songs} if songs else {}},
            "/song/url": {"data": [audio]},
            "/song/detail": {"songs": [{"al": {"picUrl": f"{self.url}/cover"}}]},
            "/lyric": {"lrc": {"lyric": '{"t":0}\n[00:01.00]纸做的彗星'}},
        }
        return {"code": 200, **body[call.path]}


class Searxng(Service):
    name = "searxng"

    def json(self, call):
        titles = self.titles(call.query["q"], int(call.query["pageno"]) - 1)
        pages = [{"title": title, "url": f"{self.url}/{len(title)}"} for title in titles]
        return {"results": [{"title": "No address", "url": None}, *pages]}


class Tavily(Service):
    name, variable = "tavily", "SEGUE_TAVILY_API_KEY"

    def json(self, call):
        page = {"url": f"{self.url}/chart", "content": "This week"}
        return {"results": [{**page, "title": it} for it in self.titles(call.body["query"], 0)]}


class Lrclib(Service):
    name = "lrclib"

    def reply(self, call):
        if call.query["track_name"] != self.song["title"] or "album_name" in call.query:
            return as_json({"name": "TrackNotFound", "statusCode": 404}, 404)
        return as_json({"plainLyrics": "Fold me", "syncedLyrics": "[00:01.00]Fold me"})


class MusicBrainz(Service):
    """Knows one artist by id, one by name, and two who share a name."""

    name = "musicbrainz"
    ID = "0f3c6a52-7d1b-4e0a-9b57-2a64c1d8e903"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.times = []

    def json(self, call):
        self.times.append(time.monotonic())
        assert call.query["fmt"] == "json"
        if call.path == f"/ws/2/artist/{self.ID}":
            genres = [{"name": "reggae", "count": 3}] if "genres" in call.query["inc"] else []
            return {"name": "Lumen Orchard", "type": "Group", "country": "JM", "genres": genres}
        harbor = {
            "name": "Tin Harbor",
            "type": "Group",
            "life-span": {"begin": "1971", "end": "1979-05"},
            "aliases": [{"name": "锡港乐队", "type": "Artist name"}],
        }
        artists = [harbor, {"name": "Kaz", "country": "JP"}, {"name": "Kaz", "country": "US"}]
        return {"artists": [it for it in artists if f'"{it["name"]}"' in call.query["query"]]}
