"""The official MCP client lists and calls every tool."""

import pytest

from mcp_client import connected, on_http, on_stdio
from sink import no_sound


@pytest.fixture(params=["stdio", "http"])
def server(request, analysed, tmp_path):
    if request.param == "stdio":
        return on_stdio(analysed, env=no_sound(tmp_path))
    return on_http(request.getfixturevalue("api"))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_tool_is_listed_and_works(server, analysed, mode):
    with connected(server, mode=mode) as call:
        use_music(call)
        use_memory(call, analysed.data_dir)
        tools = call.tools()
    assert set(tools) == call.called and sum(name.startswith("dba_") for name in tools) == 11
    assert [name for name, tool in tools.items() if tool.annotations.destructive_hint] == [
        "dba_intervene"
    ]
    acting = {name for name, tool in tools.items() if not tool.annotations.read_only_hint}
    assert acting == {
        "remember",
        "make_journey",
        "make_playlist",
        "play",
        "control",
        "dba_add_conversation",
        "dba_add_note",
        "dba_intervene",
        "dba_checkpoint",
    }


def use_music(call):
    assert "19" in str(call("library_stats"))
    assert len(call("information", kind="artist", name="marygold vane")["tracks"]) == 8
    assert call.attempt("play").is_error
    assert call("make_journey", stages=["calm", "energetic"], minutes=3)["tracks"]["count"] > 1
    shown = call("recommend", by="request", request="something calm", count=3)["tracks"]
    assert call("play")["playing"] == call("make_playlist", name="Calm")["tracks"] == shown
    assert call("control", command="repeat_all")["done"]
    call("remember", about="track", name="Harbour", stars=5)
    assert call("information", kind="track", name="Harbour")["tracks"][0]["liked"]


def use_memory(call, data_dir):
    assert call("list_conversations") == {"conversations": []}
    call("dba_add_conversation", conversation="user: I love the cello\nassistant: Noted.")
    assert call.attempt("dba_add_conversation", conversation="x" * 20_001).is_error
    found = call("dba_query_memory", query="cello", rerank_k=1)
    assert found["returned"] == 1 and "I love the cello" in found["stories"][0]
    assert call("dba_review_sources")["batches"][0]["unsupported"] == []

    note = {
        "title": "Luthier",
        "text": "Closed on Mondays",
        "observed_at": "2025-03-14",
        "tags": ["shop"],
    }
    noted = call("dba_add_note", **note)["note_id"]
    assert call("dba_add_note", **note) == {"note_id": noted, "duplicate": True}
    assert call("dba_query_knowledge", query="luthier")["notes"][0]["node_id"] == noted
    assert (
        call("dba_temporal_lookup", query="March 2025")["matches"][0]["time_anchor"] == "2025-03-14"
    )

    def intervene(action, **params):
        return call("dba_intervene", action=action, params=params)

    node = intervene("create_node", node_type="action", content="Buys strings")["node_id"]
    intervene("update_node", node_id=node, content="Buys rosin")
    intervene("create_edge", source=node, target=noted, rel_type="scenario")
    around = call("dba_inspect_graph", node_id=node)
    assert [each["content"] for each in around["nodes"]] == ["Buys rosin", note["text"]]
    intervene("delete_edge", source=node, target=noted)
    assert [each["id"] for each in call("dba_review_graph")["isolated_nodes"]] == [node]
    intervene("delete_node", node_id=node)
    assert call.attempt("dba_inspect_graph", node_id=node).is_error
    assert intervene("set_params", hops=2)["params"] == {"hops": 2}
    assert call("dba_get_stats")["notes"] == 1
    assert note["text"] in (data_dir / call("dba_checkpoint")["snapshot"]).read_text("utf-8")


def test_a_named_space_is_apart_from_the_listeners_own(segue):
    with connected(on_stdio(segue, "--space", "work")) as call:
        call("dba_add_note", title="Deploys", text="Never on Fridays")
    assert segue("memory", "stats", "--space", "work")["notes"] == 1
    assert segue("memory", "stats")["notes"] == 0
