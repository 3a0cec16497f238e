import contextlib
import shutil

import pytest

from chat_model import ChatModel
from http_api import Server
from neo4j_server import Neo4jServer
from programs import Segue
from sink import Sink, no_sound
from sounds import beat, drone, tune


@pytest.fixture
def segue(tmp_path):
    """The command line, on a data folder of this test's own."""
    return Segue(tmp_path / "data")


@pytest.fixture
def music(tmp_path):
    """An empty music folder."""
    folder = tmp_path / "music"
    folder.mkdir()
    return folder


@pytest.fixture
def sink(tmp_path):
    """A sound device that records what it is given."""
    with Sink(tmp_path) as device:
        yield device


@pytest.fixture(scope="session")
def analysed_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysed")
    for n in range(8):
        tags = {"artist": f"Forge {'ABCD'[n % 4]}", "date": 1990 + 3 * n}
        beat(folder / "music" / f"beat{n}.flac", 118 + 4 * n, 24, title=f"Anvil {n}", **tags)
        tags = {"artist": "Marigold Vane", "album": "Still Water", "track": 8 - n}
        drone(folder / "music" / f"drone{n}.flac", 160 + 17 * n, 24, title=f"Lull {n}", **tags)
    verses = {
        "Harbour": "The ship sails out on the salty sea\nSailors haul the ropes in the waves",
        "Ledger": "I count my money at the bank\nThe rent is due and the wages are late",
    }
    for n, (title, lyrics) in enumerate(verses.items()):
        tags = {"artist": "Tin Harbor", "genre": "Folk", "lyrics": lyrics}
        tune(folder / "music" / f"{title}.flac", n, 24, title=title, **tags)
    tune(folder / "music" / "灯塔.flac", 2, 24, title="風中的燈塔", artist="陳遠山", genre="Jazz")
    Segue(folder / "data")("import", folder / "music")
    return folder / "data"


@pytest.fixture
def analysed(segue, analysed_once):
    """`segue`, with eight beats, eight drones and three songs already analysed."""
    shutil.copytree(analysed_once, segue.data_dir)
    return segue


@pytest.fixture(scope="session")
def song(tmp_path_factory):
    """The bytes of an MP3 with no tags."""
    return tune(tmp_path_factory.mktemp("song") / "song.mp3", 5).read_bytes()


@pytest.fixture
def serve(segue, song):
    """Starts a service, and points `segue` at it. No public address is left in the settings."""
    for name in ("archive", "jamendo", "tavily", "lrclib", "musicbrainz"):
        segue("config", "set", f"online.{name}_url", "")
    segue("config", "set", "online.enabled", "true")
    with contextlib.ExitStack() as servers:
        yield lambda service: servers.enter_context(service(segue, song))


@pytest.fixture
def model(analysed):
    """A scripted chat model, which `analysed` is set to use."""
    with ChatModel(analysed) as server:
        yield server


@pytest.fixture
def api(analysed, tmp_path):
    """`segue serve` on `analysed`, with no sound device."""
    with Server(analysed.command(), {**analysed.env, **no_sound(tmp_path)}) as server:
        yield server


@pytest.fixture(scope="session")
def neo4j_once(tmp_path_factory):
    home = tmp_path_factory.mktemp("neo4j")
    server = Neo4jServer(home, Segue(home / "segue")("setup", "--neo4j")["neo4j"])
    server.start()
    yield server
    server.kill()


@pytest.fixture
def neo4j(neo4j_once):
    """A running server with no nodes. Calling it runs Cypher."""
    if neo4j_once.process.poll() is not None:
        neo4j_once.start()
    neo4j_once("MATCH (n) DETACH DELETE n")
    return neo4j_once
