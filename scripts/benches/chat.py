"""Whole turns against a real llama-server, which must be on the PATH.

The model is too small to judge quality by. It shows that the protocol works, and that a bad
answer ends in the offline one with a notice.
"""

import argparse
import contextlib
import json
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gguf_writer import write_model

REQUESTS = [
    "calm piano",
    "来点电子舞曲",
    "something like Boards of Canada, no vocals",
    "music for the last train home",
    "a slow morning, then a run",
    "how many tracks do I have?",
    "hello there",
]


@contextlib.contextmanager
def llama_server(model: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = ["llama-server", "-m", str(model), "--port", str(port), "-c", "8192", "--log-disable"]
    with subprocess.Popen(words) as server:
        try:
            while not is_ready(port):
                if server.poll() is not None:
                    raise SystemExit("llama-server ended")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def is_ready(port: int) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with contextlib.suppress(OSError), direct.open(f"http://127.0.0.1:{port}/health"):
        return True
    return False


def segue(data: Path, *words: str) -> Any:
    command = ["segue", "--json", "--data-dir", str(data), *words]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def said(answer: Any) -> set[str]:
    parts = answer["plan"]["parts"]
    return {part["label"] for part in parts if part["hard"] and part["origin"] == "said"}


def check(data: Path, request: str, offline: Any) -> bool:
    started = time.monotonic()
    answer = segue(data, "ask", request, "--seed", "1", "--dry-run")
    steps = ", ".join(step["name"] for step in answer["steps"])
    outcome = answer["reply"] if answer["markdown"] else " ".join(answer["notices"])
    words = " ".join(outcome.split())[:110]
    print(f"| {request} | {time.monotonic() - started:.1f} | {steps} | {words} |", flush=True)
    return bool(answer["reply"] and outcome) and said(offline) <= said(answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("music", help="a folder of music")
    parser.add_argument("--model", type=Path, help="a GGUF file; by default SmolLM2-135M")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        data, model = Path(folder, "data"), arguments.model or Path(folder, "model.gguf")
        if not arguments.model:
            write_model(model)
        segue(data, "import", arguments.music)
        offline = {text: segue(data, "ask", text, "--dry-run") for text in REQUESTS}
        with llama_server(model) as address:
            for key, value in {"provider": "llama.cpp", "base_url": address}.items():
                segue(data, "config", "set", f"llm.{key}", value)
            print(segue(data, "chat", "test"), segue(data, "chat", "models"))
            print("| Request | Seconds | Steps | Reply, or why not |\n|---|---|---|---|")
            sound = [check(data, text, answer) for text, answer in offline.items()]
    if not all(sound):
        raise SystemExit("a turn lost a constraint, or ended with neither a reply nor a notice")


if __name__ == "__main__":
    main()
