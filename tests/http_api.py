"""`segue serve` on a free port, and a client of it."""

import http.client
import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

TOKEN = "token-of-the-tests"


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, port: int, token: str | None = TOKEN) -> None:
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def __call__(self, route: str, body: object = None) -> Any:
        """The JSON of a request that succeeds. `route` reads `GET /health`."""
        response = self.send(route, body)
        assert response.status == 200, (route, response.status, response.body)
        return response.json()

    def begin(
        self, route: str, body: object = None, headers: Mapping[str, str] | None = None
    ) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        method, path = route.split(" ")
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request(method, path, sent, {**self.headers, **(headers or {})})
        return connection

    def send(
        self, route: str, body: object = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        connection = self.begin(route, body, headers)
        try:
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()


class Server(Client):
    """Leaving it kills the process, as a crash would."""

    def __init__(self, segue: Sequence[str], env: Mapping[str, str], token: str = TOKEN) -> None:
        command = [*segue, "serve", "--port", "0"]
        self.process = subprocess.Popen(
            command, env={**env, "SEGUE_TOKEN": token}, stderr=subprocess.PIPE, text=True
        )
        assert self.process.stderr
        line = next(line for line in self.process.stderr if line.startswith("Listening on"))
        super().__init__(int(line.rsplit(":", 1)[1]), token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()


def addition(user: str, request: str, *texts: str) -> dict[str, object]:
    messages = [{"role": "user", "content": text} for text in texts]
    return {"request_id": request, "user_id": user, "session_id": "s", "messages": messages}
