"""A web server on this machine, which answers as a test tells it to."""

import contextlib
import json
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Call:
    path: str
    query: dict
    headers: dict
    body: object


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    # Sends only this many bytes, and then hangs up or, with `hangs`, falls silent.
    cut_at: int | None = None
    hangs: bool = False


def as_json(value, status=200, headers=None):
    kind = {"Content-Type": "application/json"}
    return Reply(json.dumps(value).encode(), status, {**kind, **(headers or {})})


def closed_port():
    """Keeps a port that refuses connections, for as long as the socket is open."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held


class Loopback:
    """`answer` takes a `Call` and returns a `Reply`. Every call is kept in `calls`."""

    def __init__(self, answer):
        self.answer, self.calls, self.ended = answer, [], threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.owner = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.ended.set()
        self.server.shutdown()
        self.server.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, url = self.server.owner, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = {name: values[-1] for name, values in parse_qs(url.query).items()}
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(unquote(url.path), query, headers, json.loads(sent) if sent else None)
        owner.calls.append(call)
        reply = owner.answer(call)
        with contextlib.suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body[: reply.cut_at])
        if reply.hangs:
            owner.ended.wait()

    do_POST = do_GET

    def log_message(self, *_):
        pass
