"""The official Python and TypeScript clients behind one blocking interface. Results are as on the wire."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, types

from tests.support import COMMAND

STATELESS = "2026-07-28"


class Connection:
    def __init__(self, send, revision):
        self.send = send
        self.revision = revision

    def result(self, tool, **arguments):
        return self.send("callTool", {"name": tool, "arguments": arguments})

    def call(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert not result.get("isError"), result
        return text_of(result)

    def error(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert result["isError"]
        return text_of(result)


def text_of(result):
    assert "structuredContent" not in result
    (block,) = result["content"]
    return block["text"]


def server_in(root, *options):
    environment = {name: value for name, value in os.environ.items() if name.startswith(("XDG_", "PLAYBOOK_LS_"))}
    command, *arguments = *COMMAND, "mcp", *options
    return {"command": command, "args": arguments, "cwd": str(root), "env": environment}


@contextmanager
def python_client(server, revision=STATELESS, name="test"):
    mode = "legacy" if revision == "handshake" else "auto"
    client = Client(
        StdioServerParameters(**server), mode=mode, client_info=types.Implementation(name=name, version="1")
    )
    methods = {
        "callTool": client.call_tool,
        "listTools": client.list_tools,
        "listPrompts": client.list_prompts,
        "getPrompt": client.get_prompt,
    }
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):

        def send(method, params):
            return portal.call(partial(methods[method], **params)).model_dump(by_alias=True, exclude_none=True)

        yield Connection(send, client.protocol_version)


@contextmanager
def typescript_client(folder, server, revision=STATELESS, name="test"):
    command = ["node", folder / "relay.js", json.dumps({"name": name, "revision": revision, "server": server})]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as relay:

        def send(method, params):
            print(json.dumps({"method": method, "params": params}), file=relay.stdin, flush=True)
            return json.loads(relay.stdout.readline())

        try:
            yield Connection(send, json.loads(relay.stdout.readline()))
        finally:
            relay.stdin.close()


def install_typescript_client(folder):
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        pytest.skip("the TypeScript client needs Node.js 20 or later, with npm")
    source = Path(__file__).with_name("typescript-client")
    shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run([npm, "ci", "--prefer-offline", "--ignore-scripts", "--no-audit"], cwd=folder, check=True)
    return folder
