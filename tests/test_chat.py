"""Turns with a chat model: what it adds, and what is left when it fails."""

import json
from dataclasses import replace

import pytest

from chat_model import KEY, calls, fills, says
from loopback import Reply, as_json, closed_port

CALM = ("ask", "something calm", "--limit", 3, "--seed", 1, "--dry-run")
COUNT = ("ask", "how many tracks do I have", "--dry-run")


def outputs(answer):
    return {step["name"]: step["output"] for step in answer["steps"]}


def test_a_sure_request_is_only_introduced(analysed, model):
    model.script = [says("Settle in with **Harbour** by Tin Harbor.")]
    answer = analysed("ask", "Tin Harbor", "--limit", 2)
    assert (answer["reply"], answer["notices"]) == ("Settle in with **Harbour** by Tin Harbor.", [])
    assert [(step["name"], step["tokens"]) for step in answer["steps"]] == [("reply", 42)]
    assert model.calls[0].headers["authorization"] == f"Bearer {KEY}"
    assert "Ledger" in model.told() and ".flac" not in model.told()


def test_the_model_plans_what_was_not_understood(analysed, model):
    plan = fills(intent="vector_search", sound="loud, fast and energetic", without=["folk"])
    model.script = [plan, says("Hold on tight.")]
    answer = analysed("ask", "qwzx plork", "--limit", 3)
    assert [track["title"].split()[0] for track in answer["tracks"]] == ["Anvil"] * 3
    assert answer["plan"]["description"] == "loud, fast and energetic"
    assert model.calls[0].body["response_format"]["type"] == "json_schema"


def test_a_plan_cannot_drop_a_constraint_and_sees_the_one_before(analysed, model):
    analysed("config", "set", "llm.planner", "always")
    careless = fills(intent="vector_search", amends=True, sound="loud", year_from=2005)
    model.script = [careless, says("Here."), careless, says("Here.")]
    talk = ("--conversation", "evening")
    first = analysed("ask", "from the 90s but not Forge B", *talk)
    assert sorted(track["title"] for track in first["tracks"]) == ["Anvil 0", "Anvil 2", "Anvil 3"]
    analysed("ask", "heavier", *talk)
    assert "1990–1999" in model.told(2) and "from the 90s" in model.told(2)


@pytest.mark.parametrize("intent", ["information", "general_chat"])
def test_a_plan_cannot_drop_a_constraint_by_taking_the_request_for_talk(analysed, model, intent):
    analysed("config", "set", "llm.planner", "always")
    model.script = [fills(intent=intent), says("Here.")]
    titles = analysed.titles("ask", "from the 90s but not Forge B")
    assert sorted(titles) == ["Anvil 0", "Anvil 2", "Anvil 3"]


def test_a_name_is_found_by_its_translation_and_an_absent_one_by_its_sound(analysed, model):
    analysed("config", "set", "llm.planner", "always")
    name = {"kind": "artist", "written": "锡港", "translated": "Tin Harbor"}
    model.script = [fills(intent="graph_search", names=[name]), says("请听。")]
    assert sorted(analysed.titles("ask", "锡港的歌")) == ["Harbour", "Ledger"]

    name = {"kind": "artist", "written": "Nobody Atall", "like": True}
    model.script = [fills(intent="hybrid_search", names=[name], sound="energetic"), says("Here.")]
    answer = analysed("ask", "something like Nobody Atall", "--limit", 3)
    assert [track["title"].split()[0] for track in answer["tracks"]] == ["Anvil"] * 3
    assert "Nobody Atall" in answer["notices"][0]


def test_a_rich_story_becomes_the_models_stages(analysed, model):
    stages = [{"music": "calm", "minutes": 1}, {"music": "workout", "minutes": 1}]
    model.script = [fills(intent="journey", stages=stages), says("Off we go.")]
    titles = analysed.titles("ask", "a journey: the kettle sings, then the dragon wakes")
    assert titles[0].startswith("Lull") and titles[-1].startswith("Anvil")


def refusal(status, message):
    return as_json({"error": {"message": message}}, status, {"Retry-After": "0"})


@pytest.mark.parametrize(
    ("request_", "planner", "reply", "cause"),
    [
        (CALM, "auto", None, "Could not connect"),
        (CALM, "auto", refusal(401, f"Incorrect API key: {KEY}"), "refused the key"),
        (CALM, "auto", refusal(429, "Slow down"), "rate limit"),
        (CALM, "auto", Reply(b"<html>Bad gateway</html>", 502), "HTTP 502"),
        (CALM, "auto", replace(says("Hello"), cut_at=0, hangs=True), "timed out"),
        (CALM, "auto", replace(says("A slow, soft start for you."), cut_at=170), "cut off"),
        (CALM, "always", says('{"intent": "vector_sea'), "not valid JSON"),
        (CALM, "always", fills(intent=KEY), "not valid JSON"),
        (CALM, "auto", says("Start with **Purple Thunder** by Zed Quill."), "not among"),
        (COUNT, "never", calls("delete_everything"), "unknown tool"),
        (COUNT, "never", calls("library_stats"), "step limit"),
    ],
)
def test_a_failure_leaves_the_offline_answer(analysed, model, request_, planner, reply, cause):
    analysed("config", "set", "llm.provider", "none")
    offline = analysed(*request_)
    model.script = [reply]
    with closed_port() as port:
        address = model.url if reply else f"http://127.0.0.1:{port.getsockname()[1]}"
        patience = 2 if reply and reply.hangs else 30
        settings = {"provider": "custom", "base_url": address, "planner": planner}
        for key, value in {**settings, "timeout_s": patience}.items():
            analysed("config", "set", f"llm.{key}", value)
        result = analysed.run("--json", *request_, env={"SEGUE_LOG": "trace"})
    answer = json.loads(result.stdout)
    assert (answer["tracks"], answer["reply"]) == (offline["tracks"], offline["reply"])
    assert cause in answer["notices"][-1]
    kept = [path.read_bytes() for path in analysed.data_dir.rglob("*") if path.is_file()]
    assert KEY not in result.stdout + result.stderr and not any(KEY.encode() in it for it in kept)


def test_tools_look_up_once_and_recommend(analysed, model):
    analysed("config", "set", "llm.planner", "never")
    look_up = calls("information", kind="artist", name="tin harbr")
    pick = calls("recommend", by="request", request="Marigold Vane", count=2)
    model.script = [look_up, look_up, pick, says("They made **Ledger**.")]
    answer = analysed("ask", "who is Tin Harbor")
    assert [step["cached"] for step in answer["steps"]] == [False, True, False, False]
    assert "Ledger" in outputs(answer)["information"]
    assert [track["album"] for track in answer["tracks"]] == ["Still Water"] * 2
    assert answer["reply"] == "They made **Ledger**."


def errand(segue, model, *script, flags=()):
    segue("config", "set", "llm.planner", "always")
    model.script = [fills(intent="errand"), *script, says("Done.")]
    answer = segue("ask", "see to it", *flags)
    assert answer["notices"] == [] and not any(step["failed"] for step in answer["steps"])
    return answer, [step["undo"] for step in answer["steps"] if step["undo"]]


def test_what_a_tool_stores_can_be_undone(analysed, model):
    def stored():
        lists = [each["name"] for each in analysed("playlist", "list")["playlists"]]
        avoided = "Marigold" not in str(analysed("ask", "something calm", "--dry-run")["tracks"])
        return analysed.titles("tracks", "--liked"), "Iron" in lists, avoided

    script = [
        calls("remember", about="track", name="Ledger", stars=5),
        calls("remember", about="artist", name="Marigold Vane", stars=1),
        calls("recommend", by="request", request="Forge A"),
        calls("make_playlist", name="Iron"),
    ]
    assert errand(analysed, model, *script, flags=["--dry-run"])[1] == []
    assert stored() == ([], False, False)
    _, changes = errand(analysed, model, *script)
    assert stored() == (["Ledger"], True, True)
    for change in changes:
        analysed("undo", change)
    assert stored() == ([], False, False)
    assert analysed.run("undo", changes[0]).returncode == 1


def test_a_journey_is_made_and_played_by_tools(analysed, model):
    journey = calls("make_journey", stages=["calm", "workout"], minutes=2)
    answer, changes = errand(analysed, model, journey, calls("play"))
    assert answer["journey"] and answer["plan"]["action"] == "play" and len(changes) == 1


def test_other_profiles_likes_are_recommended(analysed, model):
    ids = {track["title"]: track["id"] for track in analysed("tracks")["tracks"]}
    likes = {"Default": ["Ledger"], "kin": ["Ledger", "Lull 3"], "stranger": ["Anvil 1"]}
    for profile, titles in likes.items():
        for title in titles:
            analysed("rate", ids[title], "like", "--profile", profile)
    answer, _ = errand(analysed, model, calls("recommend", by="other_listeners"))
    assert [track["title"] for track in answer["tracks"]] == ["Lull 3"]


def test_lyrics_are_labelled_once_and_a_stopped_run_goes_on(analysed, model):
    labels = fills(themes=["farewell"], languages=["Japanese"], moods=["no such mood"])
    model.script = [labels, refusal(401, "expired")]
    assert "refused the key" in analysed.run("chat", "label-lyrics").stderr
    model.script = [fills(moods=["sad"])]
    assert [analysed("chat", "label-lyrics")["labelled"] for _ in range(2)] == [1, 0]
    analysed("config", "set", "llm.provider", "none")
    assert len(analysed.titles("ask", "Japanese songs by Tin Harbor")) == 1


def test_settings_are_checked_and_tested(analysed, model):
    assert analysed("chat", "models") == {"models": ["large", "small"]}
    assert analysed("chat", "test")["model"] == "m"
    for key, value in [("provider", "nobody"), ("base_url", "ftp://x"), ("timeout_s", 0)]:
        assert analysed.run("config", "set", f"llm.{key}", value).returncode == 1
