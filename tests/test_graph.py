"""The graph on a real Neo4j: one that Segue starts, and one that a household shares."""

import json
import os
import shutil
import signal
import stat
from pathlib import Path

from programs import Segue
from sink import until
from sounds import record, tune

REQUESTS = (
    "something calm",
    "loud and fast, from the 90s",
    "songs by Marigold Vane",
    "something like Anvil 3",
    "songs about the sea",
    "来点爵士",
    "play something, no folk",
)


def ask(segue, text="something calm"):
    return segue("ask", text, "--seed", 3, "--limit", 10, "--dry-run")


def ids(answer):
    return [track["id"] for track in answer["tracks"]]


def songs(neo4j):
    return sorted(neo4j("MATCH (s:Song) RETURN s.name"))


def servers(segue):
    """The ids of the processes that serve this data folder."""
    mark = f"--home-dir={segue.data_dir / 'neo4j'}\0".encode()

    def serves(process):
        try:
            return mark in (process / "cmdline").read_bytes()
        except OSError:
            return False

    return [int(each.name) for each in Path("/proc").glob("[0-9]*") if serves(each)]


def test_both_backends_give_the_same_top_ten(analysed, neo4j):
    embedded = [ask(analysed, text) for text in REQUESTS]
    status = neo4j.join(analysed)("graph", "sync")
    assert (status["backend"], status["tracks"], status["pending"]) == ("neo4j", 19, 0)
    for text, expected in zip(REQUESTS, embedded, strict=True):
        answer = ask(analysed, text)
        assert (expected["plan"]["graph"], answer["plan"]["graph"]) == ("embedded", "neo4j")
        assert ids(answer) and set(ids(answer)) == set(ids(expected)), text
    for typed, meant in {
        "marygold": "Marigold Vane",
        "陈远山": "陳遠山",
        'tin "(h': "Tin Harbor",
    }.items():
        assert analysed("graph", "find", typed)["entities"][0]["name"] == meant


def test_a_managed_server_is_started_adopted_after_a_crash_and_stopped(analysed):
    analysed("config", "set", "graph.mode", "managed")
    assert analysed("graph", "status")["state"] == "stopped"
    owner = analysed.start("graph", "serve")
    try:
        assert "up to date at bolt://127.0.0.1:" in owner.stderr.readline()
        [first] = servers(analysed)
        assert ask(analysed)["plan"]["graph"] == "neo4j"
        os.kill(first, signal.SIGKILL)
        until(lambda: servers(analysed) not in ([], [first]), "another server")
        until(lambda: analysed("graph", "status")["state"] == "ready", "recovery", 180)
    finally:
        owner.kill()
        owner.communicate()
    assert len(servers(analysed)) == 1
    assert ask(analysed)["plan"]["graph"] == "neo4j"
    assert servers(analysed) == []
    assert stat.S_IMODE((analysed.data_dir / "neo4j" / "login.json").stat().st_mode) == 0o600


def test_without_java_the_remedy_is_named_and_answers_still_come(analysed, tmp_path):
    analysed("config", "set", "graph.mode", "managed")
    analysed.env["JAVA_HOME"] = str(tmp_path)
    result = analysed.run("graph", "sync")
    assert result.returncode == 1 and "needs Java 17" in result.stderr
    answer = ask(analysed)
    assert answer["tracks"] and answer["plan"]["graph"] == "embedded"
    assert "Java 17" in answer["notices"][0]


def test_tls_needs_a_trusted_certificate_and_the_right_password(analysed, neo4j):
    neo4j.join(analysed)("config", "set", "graph.uri", f"bolt+s://localhost:{neo4j.port}")
    assert "certificate" in analysed.run("graph", "sync").stderr
    analysed("config", "set", "graph.certificate", neo4j.certificate)
    refused = analysed.run("graph", "sync", env={"SEGUE_NEO4J_PASSWORD": "guess"})
    assert "refuses the user or the password" in refused.stderr
    assert analysed("graph", "sync")["pending"] == 0
    assert len(songs(neo4j)) == 19


def test_a_household_shares_likes_and_nothing_else(segue, music, neo4j, tmp_path):
    neo4j("CREATE (:Song {name: 'Foreign'})-[:PERFORMED_BY]->(:Artist {name: 'Foreign'})")
    other, theirs = Segue(tmp_path / "other"), tmp_path / "theirs"
    for seed, title in enumerate(("Common", "Gem", "Mine")):
        tune(music / f"{title}.flac", seed + 1, 30, title=title)
    tune(theirs / "Secret.flac", 7, 30, title="Secret")
    shutil.copy(music / "Common.flac", theirs)
    record(theirs / "Gem.mp3", f"amovie={music / 'Gem.flac'}", 30, title="Renamed")
    segue("import", music)
    other("import", theirs)
    for file in theirs.iterdir():
        other("rate", file, "like")
    segue("rate", music / "Common.flac", "like")
    for each in (other, segue):
        neo4j.join(each)("graph", "sync")
    assert segue.titles("graph", "also-liked") == ["Gem"]
    assert {track["title"] for track in ask(segue, "play something")["tracks"]} <= {
        "Common",
        "Gem",
        "Mine",
    }

    (music / "Mine.flac").unlink()
    segue("import", music)
    segue("graph", "rebuild")
    assert neo4j("MATCH (s:Song {name: 'Mine', playable: true}) RETURN s") == []
    assert segue("graph", "leave")["backend"] == "embedded"
    assert songs(neo4j) == ["Common", "Foreign", "Renamed", "Secret"]
    assert neo4j("MATCH (:User)-[like:LIKES]->() RETURN count(like)") == [3]
    assert neo4j("MATCH (:Song)-->(a:Artist) RETURN a.name") == ["Foreign"]


def test_a_kill_during_a_sync_or_a_request_loses_nothing(analysed, music, neo4j):
    quiet = record(music / "0.mp3", "anullsrc", 0.2).read_bytes()
    for n in range(1, 1500):
        (music / f"{n}.mp3").write_bytes(quiet)
    analysed("import", music, "--no-analyse")
    expected = ids(ask(analysed))
    sync = neo4j.join(analysed).start("graph", "sync")
    until(lambda: songs(neo4j), "the first batch")
    neo4j.kill()
    assert "Neo4j" in sync.communicate()[1] and sync.returncode == 1
    assert analysed("graph", "status")["pending"] > 0
    analysed("rate", expected[0], "save")
    expected = ask(analysed)
    assert expected["plan"]["graph"] == "embedded" and "Neo4j" in expected["notices"][0]

    neo4j.start()
    assert analysed("graph", "sync")["pending"] == 0
    assert songs(neo4j) == sorted(analysed.titles("tracks"))
    assert neo4j("MATCH (:User)-[:SAVES]->(s) RETURN count(s)") == [1]
    assert set(ids(ask(analysed))) == set(ids(expected))

    # Frozen, it takes the request's connection and never answers, so the kill comes mid-request.
    neo4j.process.send_signal(signal.SIGSTOP)
    request = analysed.start("--json", "ask", "something calm", "--seed", 3, "--limit", 10)
    established = f":{neo4j.port:04X} 01 "
    until(lambda: established in Path("/proc/net/tcp").read_text(), "the request's connection")
    neo4j.kill()
    answer = json.loads(request.communicate()[0])
    assert (answer["plan"]["graph"], ids(answer)) == ("embedded", ids(expected))


def test_the_doctor_finds_what_is_missing_and_the_repair_restores_it(analysed, neo4j):
    def faults():
        checks = json.loads(analysed.run("--json", "doctor").stdout)["checks"]
        return {check["part"] for check in checks if check["repairable"]}

    label = neo4j.join(analysed)("graph", "sync")["label"]
    assert faults() == set()
    neo4j("MATCH (s:Song {name: 'Ledger'}) REMOVE s.sound")
    neo4j(f"DROP INDEX {label}_names")
    assert faults() == {"neo4j", "neo4j_indexes"}
    analysed("graph", "repair")
    assert faults() == set()
    neo4j("MATCH (n) DETACH DELETE n")
    assert ask(analysed)["plan"]["graph"] == "neo4j"
    assert len(songs(neo4j)) == 19
