"""What is removed is gone from the data folder, and nothing else is."""

import pytest

from chat_model import calls, fills, says
from data_folder import files_holding
from http_api import Server

DIVORCE = "my divorce from Gwendolyn is final, I want something sad"


def files_with(segue, word):
    return files_holding(segue.data_dir, word)


def memories(segue, *options):
    return {each["content"]: each for each in segue("memory", "list", *options)["memories"]}


def messages(segue):
    return {each["content"]: each["id"] for each in segue("memory", "messages")["messages"]}


def titles(segue, *options):
    return [each["title"] for each in segue("conversations", "list", *options)["conversations"]]


def remembered(segue, text):
    return [each["words"] for each in segue("ask", text, "--dry-run")["plan"]["remembered"]]


def test_a_deleted_conversation_leaves_memory_answers_and_backups(analysed, tmp_path):
    analysed("ask", DIVORCE, "--conversation", "evening")
    analysed("ask", "I can't stand folk", "--conversation", "evening")
    analysed("ask", "I love jazz")
    assert analysed("memory", "search", "Gwendolyn")["memories"]
    analysed("backup", tmp_path / "all.segue")
    analysed("restore", tmp_path / "all.segue")
    listed = analysed("conversations", "list")["conversations"]
    assert [(each["name"], each["title"]) for each in listed] == [
        (None, "I love jazz"),
        ("evening", "evening"),
    ]

    preview = analysed("conversations", "delete", "evening", "--dry-run")["removed"]
    assert preview["messages"] == [DIVORCE, "I can't stand folk"]
    assert preview["memories"] == ["I can't stand folk"] and len(titles(analysed)) == 2
    assert analysed("conversations", "delete", "evening")["removed"] == preview
    assert titles(analysed) == ["I love jazz"]
    assert remembered(analysed, "play something") == ["I love jazz"]
    assert files_with(analysed, "Gwendolyn") == files_with(analysed, "stand folk") == []

    for backup in list((analysed.data_dir / "backups").glob("before-restore-*.db")):
        analysed("restore", backup)
    assert list(memories(analysed)) == ["I love jazz"]
    refused = analysed.run("conversations", "delete", "evening")
    assert refused.returncode == 1 and "no conversation" in refused.stderr


def test_a_chat_model_is_not_told_a_deleted_message_and_its_echo_goes(analysed, model):
    first = analysed("ask", DIVORCE)["conversation"]
    model.script = [says("I am sorry about gwendolyn.")]
    analysed("config", "set", "llm.planner", "never")
    assert "gwendolyn" in analysed("ask", "something sad, for the divorce")["reply"]
    assert analysed("conversations", "delete", first)["removed"]["answers"] == 1
    assert files_with(analysed, "Gwendolyn") == []
    analysed("ask", "something sad, for the divorce", "--dry-run")
    assert "Gwendolyn" not in model.told()


def test_what_a_tool_remembered_goes_with_its_conversation(analysed, model):
    analysed("config", "set", "llm.planner", "always")
    dislike = calls("remember", about="artist", name="Marigold Vane", stars=1)
    model.script = [fills(intent="errand"), dislike, says("Done.")]
    conversation = analysed("ask", "see to it")["conversation"]
    assert list(memories(analysed)) == ["I dislike Marigold Vane"]
    analysed("conversations", "delete", conversation)
    assert memories(analysed) == {}


def test_forgetting_one_statement_leaves_the_others_whole(analysed):
    others = ["I love jazz piano when I cook", "jazz for a rainy evening"]
    for text in ("I love jazz", *others):
        analysed("ask", text)
    analysed("memory", "forget", memories(analysed)["I love jazz"]["id"])
    assert list(memories(analysed)) == others[:1]
    assert titles(analysed) == list(messages(analysed)) == others[::-1]
    assert set(remembered(analysed, "music for cooking")) == {others[0]}


@pytest.mark.parametrize(
    ("said", "statement", "word", "left"),
    [
        (
            "I hate folk because it reminds me of Gwendolyn. I love jazz",
            "I hate folk",
            "Gwendolyn",
            "I love jazz",
        ),
        ("我不喜欢民谣，因为会想起王桂芳。我很喜欢爵士", "我不喜欢民谣", "王桂芳", "我很喜欢爵士"),
    ],
)
def test_a_statement_takes_the_rest_of_its_sentence(analysed, said, statement, word, left):
    analysed("ask", said)
    [memory] = [it for words, it in memories(analysed).items() if words.startswith(statement)]
    removed = analysed("memory", "forget", memory["id"])["removed"]
    assert removed["shortened"] == [[said, left]]
    assert files_with(analysed, word) == files_with(analysed, statement) == []
    assert list(messages(analysed)) == remembered(analysed, "play something") == [left]


def test_a_journey_keeps_its_tracks_and_loses_its_story(api, analysed):
    story = "a 3 minute journey: calm at Gwendolyn's lake, then an energetic workout"
    journey = api("POST /api/ask", {"text": story})["journey"]

    def tracks():
        stages = api(f"GET /api/journeys/{journey}")["stages"]
        return [track["id"] for stage in stages for track in stage["tracks"]]

    before = tracks()
    assert analysed("memory", "forget", messages(analysed)[story])["removed"]["journeys"]
    assert tracks() == before and api(f"GET /api/journeys/{journey}")["title"] == "Journey"
    assert files_with(analysed, "Gwendolyn") == []


def test_a_pause_stores_nothing_and_a_server_can_still_be_followed_up(api, analysed):
    analysed("memory", "pause")
    answer = analysed("ask", "I hate folk because of Gwendolyn", "--conversation", "private")
    assert answer["conversation"] is None and "paused" in answer["reply"]
    first = api("POST /api/ask", {"text": "folk songs for Gwendolyn"})
    second = api("POST /api/ask", {"text": "slower", "conversation": first["conversation"]})
    assert "folk" in [part["label"].lower() for part in second["plan"]["parts"]]
    api("POST /api/ask", {"text": "a 3 minute journey: calm with Gwendolyn, then energetic"})
    assert titles(analysed) == [] and messages(analysed) == {}
    assert api("GET /api/journeys")["journeys"] == []
    analysed("memory", "resume")
    api("POST /api/ask", {"text": "slower", "conversation": first["conversation"]})
    assert titles(analysed) == ["slower"]
    assert files_with(analysed, "Gwendolyn") == []


def test_one_profile_neither_reads_nor_writes_anothers(api, analysed):
    guest = ("--profile", "guest")
    theirs = analysed("ask", "a 3 minute journey: calm, then energetic", *guest)
    conversation = theirs["conversation"]
    assert api("GET /api/conversations")["conversations"] == []
    for route, body in [
        (f"GET /api/conversations/{conversation}", None),
        (f"DELETE /api/conversations/{conversation}", None),
        ("POST /api/ask", {"text": "slower", "conversation": conversation}),
        (f"DELETE /api/journeys/{theirs['journey']}", None),
    ]:
        assert api.send(route, body).status == 404, route
    message = analysed("memory", "messages", *guest)["messages"][0]["id"]
    assert analysed.run("memory", "forget", message).returncode == 1
    assert analysed("conversations", "list", *guest)["conversations"][0]["turns"] == 1

    mine = api("POST /api/playlists", {"name": "Mine"})["id"]
    refused = analysed.run("playlist", "export", mine, analysed.data_dir.parent / "a.m3u8", *guest)
    assert refused.returncode == 1


def test_a_collection_is_out_of_another_profiles_reach(analysed):
    with Server(analysed.command(), analysed.env) as own:
        route = f"/api/playlists/{own('POST /api/playlists', {'name': 'Mine'})['id']}"
        with Server([*analysed.command(), "--profile", "guest"], analysed.env) as guest:
            for method, body in [("GET", None), ("PATCH", {"name": "Theirs"}), ("DELETE", None)]:
                assert guest.send(f"{method} {route}", body).status == 404, method
        assert [it["name"] for it in own("GET /api/playlists")["playlists"]] == ["Mine"]


def test_conversations_are_read_and_deleted_over_http(api):
    conversation = api("POST /api/ask", {"text": "calm piano"})["conversation"]
    turns = api(f"GET /api/conversations/{conversation}")["turns"]
    assert [turn["request"] for turn in turns] == ["calm piano"] and turns[0]["answer"]["tracks"]
    removed = api(f"DELETE /api/conversations/{conversation}")["removed"]
    assert removed["conversations"] == ["calm piano"]
    assert api("GET /api/conversations") == {"conversations": []}


def test_a_new_library_does_not_show_an_old_ones_memory(segue, tmp_path):
    other = ("--data-dir", tmp_path / "other")
    for profile in ("default", "guest"):
        segue("memory", "add", "I love jazz", "--profile", profile)
        assert memories(segue, "--profile", profile)
    segue("memory", "stats", *other)
    (segue.data_dir / "memory.db").replace(tmp_path / "other" / "memory.db")
    assert memories(segue, *other) == memories(segue, "--profile", "newcomer", *other) == {}


def test_two_tastes_in_one_sentence_are_forgotten_apart(analysed):
    analysed("ask", "I love jazz, but I hate folk")
    analysed("memory", "forget", memories(analysed)["I hate folk"]["id"])
    assert list(memories(analysed)) == ["I love jazz"]
    assert files_with(analysed, "hate folk") == []
