"""The official MCP client, for tests that are not asynchronous."""

import contextlib

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


class Assistant:
    """Calling it calls a tool, and returns its result."""

    def __init__(self, portal, client):
        self.portal, self.client, self.called = portal, client, set()

    def __call__(self, tool, /, **arguments):
        result = self.attempt(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def attempt(self, tool, /, **arguments):
        self.called.add(tool)
        return self.portal.call(self.client.call_tool, tool, arguments)

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}


@contextlib.contextmanager
def connected(server, **options):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **options)) as client,
    ):
        yield Assistant(portal, client)


def on_stdio(segue, *arguments, env=None):
    command, *words = segue.command("mcp", *arguments)
    return StdioServerParameters(command=command, args=words, env={**segue.env, **(env or {})})


def on_http(api):
    http = httpx2.AsyncClient(headers=api.headers, trust_env=False, timeout=120)
    return streamable_http_client(f"{api.url}/mcp", http_client=http)
