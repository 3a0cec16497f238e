"""What is said changes later answers. Every command is a process of its own, so a restart."""

import pytest

from chat_model import fills, says
from loopback import Loopback, as_json

WORDS = {
    "en": {
        "any": "play something",
        "dislike": "I can't stand folk",
        "folk": "some folk",
        "like": "I love folk",
        "once": "no folk tonight",
        "situation": "I can't write with folk on",
        "writing": "something for writing",
    },
    "zh": {
        "any": "随便来点歌",
        "dislike": "我不喜欢民谣",
        "folk": "来点民谣",
        "like": "我很喜欢民谣",
        "once": "今晚不要民谣",
        "situation": "写作的时候不能听民谣",
        "writing": "适合写作的音乐",
    },
}
FOLK = {"Harbour", "Ledger"}
GRAPH = """nodes:
  - {id: n1, content: Works late on Tuesdays, type: status}
  - {id: n2, content: 感到疲惫, type: emotion}
edges:
  - {from: n1, to: n2, type: causal}
"""


@pytest.fixture(params=WORDS)
def words(request):
    return WORDS[request.param]


def answer(segue, text, *options):
    """The folk songs in a long answer, and the remembered words that shaped it."""
    found = segue("ask", text, "--limit", 19, "--seed", 1, "--dry-run", *options)
    titles = {track["title"] for track in found["tracks"]}
    assert titles
    return titles & FOLK, [each["words"] for each in found["plan"]["remembered"]]


def test_a_dislike_lasts_gives_way_and_is_one_profiles_own(analysed, words):
    analysed("ask", words["once"])
    folk, remembered = answer(analysed, words["any"])
    assert folk and not remembered
    analysed("ask", words["dislike"])
    assert answer(analysed, words["any"]) == (set(), [words["dislike"]])
    assert answer(analysed, words["folk"]) == (FOLK, [])
    assert answer(analysed, words["any"], "--profile", "guest")[0]
    assert analysed("memory", "search", words["dislike"], "--profile", "guest")["memories"] == []


def test_a_preference_holds_only_in_its_situation(analysed, words):
    assert answer(analysed, words["writing"])[0]
    analysed("ask", words["situation"])
    assert answer(analysed, words["writing"]) == (set(), [words["situation"]])
    assert answer(analysed, words["any"])[0]


def test_a_change_of_mind_ends_the_older_fact(analysed, words):
    analysed("ask", words["dislike"])
    analysed("ask", words["like"])
    folk, remembered = answer(analysed, words["any"])
    assert folk and remembered == [words["like"]]
    listed = analysed("memory", "list")["memories"]
    assert [(each["content"], each["deprecated"]) for each in listed] == [
        (words["like"], False),
        (words["dislike"], True),
    ]


def test_forgetting_changes_answers_and_leaves_no_copy(analysed, words):
    analysed("ask", words["dislike"])
    assert answer(analysed, words["any"])[0] == set()
    assert analysed("memory", "portrait")["portrait"]
    analysed("memory", "forget", analysed("memory", "list")["memories"][0]["id"])
    folk, remembered = answer(analysed, words["any"])
    assert folk and not remembered
    assert analysed("memory", "portrait")["portrait"] == []
    files = [path for path in analysed.data_dir.rglob("*") if path.is_file()]
    assert [path.name for path in files if words["dislike"].encode() in path.read_bytes()] == []


def test_a_pause_and_a_dry_run_keep_nothing(analysed):
    analysed("ask", "I hate jazz", "--dry-run")
    analysed("memory", "pause")
    analysed("ask", "I hate folk")
    assert analysed("memory", "stats")["turns"] == 0
    analysed("memory", "resume")
    analysed("ask", "I hate folk")
    assert analysed("memory", "stats")["turns"] == 1


def test_search_finds_by_meaning_and_is_silent_otherwise(segue):
    for text in ("My puppy chewed the sofa", "The tax return is due in April", "我每天早上跑步"):
        segue("memory", "add", text)
    for query, expected in {"dog": "My puppy chewed the sofa", "jogging": "我每天早上跑步"}.items():
        found = segue("memory", "search", query, "--limit", 1)
        assert [each["content"] for each in found["memories"]] == [expected]
        assert expected in found["story"]
    assert segue("memory", "search", "volcanic rock strata")["memories"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_graph_comes_in_whole_or_not_at_all(segue, tmp_path, encoding):
    file = tmp_path / "graph.yaml"
    file.write_text(GRAPH.replace("to: n2", "to: n3"), encoding, newline="\r\n")
    refused = segue.run("memory", "import", file)
    assert refused.returncode == 1 and "line 5" in refused.stderr
    assert segue("memory", "stats")["total_nodes"] == 0
    file.write_text(GRAPH, encoding, newline="\r\n")
    assert segue("memory", "import", file) == {"nodes": 2, "edges": 1, "turns": 0}
    found = segue("memory", "search", "Tuesday")["memories"]
    assert [each["content"] for each in found] == ["Works late on Tuesdays", "感到疲惫"]


def test_a_backup_holds_memory(segue, tmp_path):
    segue("memory", "add", "I love jazz")
    segue("backup", tmp_path / "all.segue")
    other = ("--data-dir", tmp_path / "other")
    segue("restore", tmp_path / "all.segue", *other)
    assert segue("memory", "list", *other) == segue("memory", "list")


def test_a_chat_model_is_told_the_past_and_tells_the_story(analysed, model):
    analysed("config", "set", "llm.planner", "always")
    analysed("memory", "add", "My father always played the cello on Sundays")
    analysed("memory", "add", "I hate folk")
    analysed("ask", "something my father would play")
    assert "cello on Sundays" in model.told(0) and "folk" in model.told(0).lower()
    model.script = [fills(purposes=["family"]), fills(story=["He played."], used=[1]), says("")]
    found = analysed("memory", "search", "father")
    assert (found["purposes"], found["story"]) == (["family"], "He played.")
    assert not found["story_degraded"]


def test_an_embedding_service_is_used_and_keywords_outlast_it(segue):
    def embed(call):
        vectors = [[1, 0] if "zz" in text else [0, 1] for text in call.body["input"]]
        return as_json({"data": [{"index": n, "embedding": v} for n, v in enumerate(vectors)]})

    segue("memory", "add", "Pizza on Fridays")
    segue("memory", "add", "Rent is due")
    with Loopback(embed) as service:
        segue("config", "set", "memory.embedding_url", service.url)
        found = segue("memory", "search", "buzz")["memories"]
        assert [each["content"] for each in found] == ["Pizza on Fridays"]
        service.answer = lambda _: as_json({}, 400)
        found = segue("memory", "search", "rent")
    assert found["memories"][0]["content"] == "Rent is due" and found["notices"]


def test_what_is_promised_changes_what_plays(analysed):
    noted = "I’ll remember that."
    assert noted in analysed("ask", "never play Harbour again")["reply"]
    assert answer(analysed, "some folk") == ({"Ledger"}, ["never play Harbour again"])
    assert analysed.titles("ask", "play the song Harbour") == ["Harbour"]

    def artists(text):
        found = analysed("ask", text, "--limit", 5, "--seed", 1, "--dry-run")["tracks"]
        return {artist for track in found for artist in track["artists"]}

    assert "Marigold Vane" not in artists("music for a workout")
    assert noted in analysed("ask", "I like Marigold Vane when I work out")["reply"]
    assert "Marigold Vane" in artists("music for a workout")
    for idle in ("I love long walks", "I don't mind polka any more"):
        assert noted not in analysed("ask", idle)["reply"]


def test_every_preference_that_removes_tracks_is_a_chip_and_takes_the_blame(api):
    names = ["Tin Harbor", "Forge A", "Forge B", "Forge C", "Forge D", "陳遠山", "Marigold Vane"]
    avoided = [{"subject": {"kind": "artist"}, "value": name, "stance": "avoid"} for name in names]
    assert api("PUT /api/profile", {"preferences": avoided})["preferences"] == avoided
    found = api("POST /api/ask", {"text": "some folk"})
    assert {each["part"]["wish"]["name"] for each in found["plan"]["remembered"]} == set(names)
    (notice,) = found["notices"]
    assert found["tracks"] == [] and "Tin Harbor" in notice and "your library" not in notice
    assert api("PUT /api/profile", {"preferences": avoided[1:]})["preferences"] == avoided[1:]
    assert {track["title"] for track in api("POST /api/ask", {"text": "folk"})["tracks"]} >= FOLK


def test_a_dislike_holds_while_the_graph_cannot_be_read(analysed):
    analysed("ask", "I can't stand folk")
    (analysed.data_dir / "memory.db").write_bytes(b"not a database" * 1000)
    assert answer(analysed, "play something") == (set(), ["I can't stand folk"])


def test_edits_of_the_graph_change_what_plays_and_can_be_undone(analysed, tmp_path):
    def chips(*options):
        return answer(analysed, "play something", *options)[1]

    node = analysed("memory", "create", "status", "I hate folk")["id"]
    assert chips() == ["I hate folk"]
    edit = analysed("memory", "edit", node, "I hate jazz")["operation"]
    assert chips() == ["I hate jazz"]
    analysed("memory", "undo", edit)
    assert chips() == ["I hate folk"]
    analysed("memory", "edit", node, "--ended", "true")
    assert chips() == []
    analysed("memory", "edit", node, "--ended", "false")
    analysed("ask", "I hate jazz")
    assert chips() == ["I hate jazz", "I hate folk"]

    analysed("memory", "export", tmp_path / "mine.yaml")
    analysed("memory", "import", tmp_path / "mine.yaml", "--profile", "guest")
    assert chips("--profile", "guest") == chips()
    analysed("memory", "forget", node, "--profile", "guest")
    assert chips("--profile", "guest") == ["I hate jazz"] and len(chips()) == 2
