"""Other programs, and the open window."""

import stat
from pathlib import Path

from http_api import Client
from loopback import closed_port
from mcp_client import connected, on_stdio
from sink import no_sound
from window.driving import listens


def test_an_assistant_plays_in_the_window(analysed, sink, open_window, tmp_path):
    window = open_window(env=sink.env)
    with connected(on_stdio(analysed, env=no_sound(tmp_path))) as call:
        first = call("recommend", by="request", request="something calm")["tracks"]["first"][0]
        call("play")
    window.find("[data-player] [data-title]", first["title"])
    socket = Path((analysed.data_dir / "player-socket").read_text())
    assert stat.S_IMODE(socket.parent.stat().st_mode) == 0o700


def test_the_switch_starts_and_stops_the_server(segue, open_window):
    with closed_port() as held:
        port = held.getsockname()[1]
        segue("config", "set", "api.port", port)
        window = open_window()
        window.settings("api")
        window.find("pre", str(segue.data_dir))
        switch = window.find("[data-setting='api.enabled'] [role=switch]")
        switch.click()
        window.find("[role=status]", "could not start")
    switch.click()
    window.gone("[role=status]", "could not start")
    switch.click()
    window.find("[role=status]", f"Listening on http://127.0.0.1:{port}")
    client = Client(port, segue("token")["token"])
    assert client("GET /api/player")["in_window"]
    window.click("Replace token")
    window.click("Replace token", within="[role=dialog]")
    window.wait(lambda: client.send("GET /api/player").status == 401)
    switch.click()
    window.wait(lambda: not listens(port))
