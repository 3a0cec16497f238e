"""Whom and what the HTTP API refuses."""

import stat
import sys
from urllib.parse import urlencode

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import validate

from http_api import TOKEN, Client, Server, addition

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2**32,
    1e308,
    -1e308,
    "",
    " ",
    "\0",
    "../..",
    "'\"%_*",
    "长" * 3000,
    [],
    [0],
    [1] * 3,
    {},
]


def operations(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}", operation


def test_every_route_but_health_needs_the_token(api):
    routes = [route for route, _ in operations(api("GET /openapi.json"))]
    routes += ["GET /openapi.json", "POST /mcp", "GET /nowhere"]
    stranger = Client(api.port, None)
    replies = {route: stranger.send(route.replace("{id}", "1"), {}) for route in routes}
    assert replies.pop("GET /health").json() == {"status": "ok"}
    assert len(replies) > 25
    for route, reply in replies.items():
        assert reply.status == 401 and reply.json()["detail"]["reason"], route


def test_wrong_tokens_are_limited_and_the_right_one_still_works(api):
    statuses = [Client(api.port, TOKEN[:-1]).send("GET /api/player").status for _ in range(35)]
    assert (statuses[0], statuses[-1]) == (401, 429)
    for header in ({"X-Api-Key": TOKEN}, {"Authorization": f"Token {TOKEN}"}, api.headers):
        assert Client(api.port, None).send("GET /api/player", headers=header).status == 200


def test_a_web_page_is_refused_even_with_the_token(api):
    for header in (
        {"Host": "evil.example"},
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
    ):
        for route in ("GET /health", "GET /api/tracks", "POST /mcp"):
            assert api.send(route, headers=header).status == 403


def test_the_stored_token_is_private_and_rotates_at_once(segue):
    with Server(segue.command(), segue.env, token="") as api:
        old = segue("token")["token"]
        assert Client(api.port, old).send("GET /api/player").status == 200
        new = segue("token", "--rotate")["token"]
        assert [Client(api.port, token).send("GET /api/player").status for token in (old, new)] == [
            401,
            200,
        ]
    assert (
        sys.platform == "win32"
        or stat.S_IMODE((segue.data_dir / "api-token").stat().st_mode) == 0o600
    )


def test_each_kind_of_bad_body_has_its_status_and_names_the_cause(api):
    good = addition("u", "r", "hello")
    for body, status, cause in [
        (b"[]", 400, "JSON object"),
        (b"{", 400, "JSON object"),
        (b'{"a": "\xff"}', 400, "JSON object"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, 400, "recursion"),
        ({**good, "pad": "x" * (9 << 20)}, 413, "8 MB"),
        ({**good, "user_id": ""}, 422, "user_id"),
        ({**good, "session_id": 7}, 422, "session_id"),
        ({**good, "messages": [{"role": "system", "content": "x"}]}, 422, "messages[0].role"),
    ]:
        response = api.send("POST /add", body)
        assert (response.status, cause in response.json()["detail"]["reason"]) == (status, True)
    assert api.send("POST /search", {"query": "hello", "user_id": "u"}).status == 422


def test_no_request_made_from_the_schemas_is_a_server_error(api):
    document = api("GET /openapi.json")
    for route, operation in operations(document):
        exercise(api, route, operation, {"components": document["components"]})


def exercise(api, route, operation, shared):
    """Sends what the schema allows, with one field spoilt or none. Replies must fit theirs too."""
    query = {
        each["name"]: each["schema"] for each in operation["parameters"] if each["in"] == "query"
    }
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    schema = inlined(body["schema"] if body else {"type": "object", "properties": query}, shared)
    odd = st.sampled_from(ODD_VALUES)

    @settings(
        max_examples=40,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        from_schema(schema), st.sampled_from([1, 2, 0, 999, -1, 2**40, "x"]), st.integers(0, 5), odd
    )
    def send(values, number, place, spoilt):
        values.update(dict.fromkeys(list(values)[place : place + 1], spoilt))
        target = route.replace("{id}", str(number))
        response = api.send(target, values) if body else api.send(f"{target}?{urlencode(values)}")
        assert response.status < 500, (target, values, response.body)
        promised = operation["responses"]["200" if response.status == 200 else "default"]["content"]
        if "application/json" in promised:
            validate(response.json(), {**promised["application/json"]["schema"], **shared})

    send()


def inlined(schema, shared):
    if isinstance(schema, list):
        return [inlined(each, shared) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return inlined(shared["components"]["schemas"][schema["$ref"].rsplit("/", 1)[1]], shared)
    closed = {"additionalProperties": False} if "properties" in schema else {}
    return {**{name: inlined(value, shared) for name, value in schema.items()}, **closed}
