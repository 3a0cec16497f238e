"""A chat model that follows a script."""

import contextlib
import json
import threading

from loopback import Loopback, Reply, as_json

KEY = "sk-test-4f9a1c77e2"


def stream(*deltas):
    chunks = [{"choices": [{"delta": delta}]} for delta in deltas]
    chunks.append({"choices": [{"delta": {}, "finish_reason": "stop"}]})
    chunks.append({"choices": [], "usage": {"total_tokens": 42}})
    events = [*map(json.dumps, chunks), "[DONE]"]
    body = "".join(f"data: {event}\n\n" for event in events).encode()
    return Reply(body, headers={"Content-Type": "text/event-stream"})


def says(text):
    return stream(*({"content": text[at : at + 5]} for at in range(0, len(text), 5)))


def fills(**fields):
    return says(json.dumps(fields))


def calls(tool, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return stream({"tool_calls": [{"index": 0, "id": "c1", "function": function}]})


class ChatModel(Loopback):
    """Gives the replies of `script` in turn, and the last one for ever."""

    def __init__(self, segue):
        super().__init__(self.next_reply)
        self.script = [says("Here you are.")]
        self.may_answer = threading.Event()
        self.may_answer.set()
        segue.env["SEGUE_LLM_API_KEY"] = KEY
        for key, value in {"provider": "custom", "base_url": self.url, "model": "m"}.items():
            segue("config", "set", f"llm.{key}", value)

    @contextlib.contextmanager
    def held(self):
        """Makes it a slow model: no call is answered until the block ends."""
        self.may_answer.clear()
        try:
            yield
        finally:
            self.may_answer.set()

    def next_reply(self, call):
        self.may_answer.wait()
        if call.path == "/models":
            return as_json({"data": [{"id": "small"}, {"id": "large"}]})
        return self.script.pop(0) if len(self.script) > 1 else self.script[0]

    def told(self, at=-1):
        return json.dumps(self.calls[at].body["messages"], ensure_ascii=False)
