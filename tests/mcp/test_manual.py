"""Follows docs/mcp.md from top to bottom, on a copy of the sample playbook."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import ExitStack

from playbook_ls.delivery.caps import cap_for
from playbook_ls.mcp.install import REGISTRATIONS
from tests.mcp.clients import python_client, server_in
from tests.support import REPOSITORY, SAMPLE

MANUAL = (REPOSITORY / "docs/mcp.md").read_text(encoding="utf-8")
RECEIPT = r"\br[0-9a-f]{12}\b"


def steps():
    for block in re.findall(r"^```\w+\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL):
        before, *found = re.split(r"^([$>]) (.*)\n", block, flags=re.MULTILINE)
        assert not before, "an example that this test cannot run"
        yield from zip(found[::3], found[1::3], found[2::3], strict=True)


def shell(root, line):
    program, *arguments = shlex.split(line)
    if program == "cat":
        return (root / arguments[0]).read_text(encoding="utf-8")
    command = [shutil.which(program), *arguments]
    return subprocess.check_output(command, cwd=root, stderr=subprocess.STDOUT, encoding="utf-8")


def registered_server(root):
    entry = json.loads((root / ".mcp.json").read_text())["mcpServers"]["playbook"]
    return python_client({**server_in(root), **entry}, "handshake", "claude-code")


def test_the_examples_run_as_shown(tmp_path, monkeypatch, home):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    root = shutil.copytree(SAMPLE, tmp_path / "sample")
    server, receipts = None, {}
    with ExitStack() as stack:
        for prompt, line, shown in steps():
            if prompt == "$":
                output = shell(root, line)
            else:
                server = server or stack.enter_context(registered_server(root))
                tool, _, arguments = re.sub(RECEIPT, lambda found: receipts[found[0]], line).partition(" ")
                output = server.call(tool, **json.loads(arguments))
                for receipt in re.findall(RECEIPT, shown):
                    shown = shown.replace(receipt, receipts.setdefault(receipt, output.rpartition(" ")[2]))
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, output.strip(), re.DOTALL), f"{line}\n{output}"
    assert receipts


def test_the_table_of_hosts_is_true():
    clients = {"claude": "claude-code", "codex": "codex-mcp-client", "gemini": "gemini-cli-mcp-client"}
    for name, host in REGISTRATIONS.items():
        assert f"| `{name}` | `{host.config}` | `{host.entry_file}` | {cap_for(clients.get(name, name)):,} |" in MANUAL
