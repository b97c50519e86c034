import random
import shutil
import subprocess
import sys

import pytest
from lsprotocol import types

from playbook_ls.lsp.files import location_of, uri_of
from playbook_ls.lsp.positions import changed
from tests.support import COMMAND, SAMPLE
from tests.wire import Wire

SERVE = [*COMMAND, "serve", "--stdio"]
AT_POSITION = ["hover", "definition", "completion", "prepareCallHierarchy"]


def place(line, character):
    return {"line": line, "character": character}


def test_malformed_messages_and_stale_positions(project):
    with Wire(SERVE, project("//- a.md").root) as wire:
        for body in (b"{not json", b"[]", b"\xff\xfe", b'{"jsonrpc": "2.0"}', b'{"jsonrpc": "2.0", "id": 99}', b"null"):
            wire.send(body)
        wire.tell("textDocument/didOpen", {"textDocument": 3})
        wire.change("never-opened.md", {"text": "x"})
        assert wire.ask("textDocument/hover", {"position": "here"})["error"]["code"] == -32602
        assert wire.ask("no/suchMethod", {})["error"]["code"] == -32601
        wire.open("CLAUDE.md", "half a pair \ud83d\n")
        wire.change("CLAUDE.md", {"range": {"start": place(90, 5), "end": place(99, 0)}, "text": "@gone.md"})
        assert wire.diagnostics("CLAUDE.md", lambda published: published["diagnostics"])[0]["range"]["end"] == place(
            1, 8
        )
        for document in (wire.document("CLAUDE.md"), wire.document("gone.md"), {"uri": "untitled:1"}):
            for method in AT_POSITION:
                for position in (place(500, 500), place(0, 500)):
                    assert "error" not in wire.ask(
                        f"textDocument/{method}", {"textDocument": document, "position": position}
                    )


def test_a_request_that_waits_can_be_cancelled(project):
    files = project("".join(f"//- .claude/rules/{number}.md\nRule.\n" for number in range(500)))
    with Wire(SERVE, files.root) as wire:
        number = wire.start("workspace/executeCommand", {"command": "playbook.outline", "arguments": [{}]})
        wire.tell("$/cancelRequest", {"id": number})
        assert wire.reply(number)["error"]["code"] == -32800


def test_memory_stays_flat_over_10_000_random_edits(tmp_path):
    root = shutil.copytree(SAMPLE, tmp_path / "sample")
    chance = random.Random(1)
    paths = ["PLAYBOOK.md", "rules/style.md", "AGENTS.md"]
    pieces = ["\n", "\n### ", "\n- [x](", "\n- Skill: ", ".md)", "@./", "```", "`", "😀", "#", "../", "/", " "]
    with Wire(SERVE, root) as wire:
        for path in paths:
            wire.open(path, (root / path).read_text())
        wire.ask("workspace/executeCommand", {"command": "playbook.outline", "arguments": [{}]})
        # The first cycle imports networkx, which is no leak.
        wire.change("AGENTS.md", {"text": "@AGENTS.md"})
        wire.diagnostics("AGENTS.md", lambda published: "cyclic-dependency" in str(published))
        for number in range(10_000):
            path, start = chance.choice(paths), place(chance.randrange(120), chance.randrange(30))
            change = {"range": {"start": start, "end": start}, "text": f"{chance.choice(pieces)}w{number % 1000}"}
            version = wire.change(path, change if number % 20 else {"text": (root / path).read_text()})
            if number % 100 == 99:
                found = wire.diagnostics(path, lambda published, version=version: published.get("version") == version)
                assert not [each for each in found if "fault in playbook-ls" in each["message"]]
            if number == 2999:
                warm = wire.megabytes()
        assert wire.megabytes() - warm < 15


@pytest.mark.parametrize("how", ["closed pipe", "dead editor", "exit"])
def test_the_server_leaves_with_its_editor(project, how):
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with Wire(SERVE, project().root, process_id=editor.pid) as wire:
        if how == "closed pipe":
            wire.process.stdin.close()
        elif how == "exit":
            wire.ask("shutdown", None)
            wire.tell("exit", None)
        if how != "dead editor":
            wire.process.wait(30)
        editor.communicate(b"\n")
        assert wire.process.wait(30) == (how != "exit")


@pytest.mark.parametrize("uri", ["file:///C:/My%20Docs/c%2B%2B/%C3%A9.md", "file:///c%3A/My%20Docs/c++/é.md"])
def test_uris_with_a_drive_however_they_are_encoded(uri):
    assert location_of(uri).as_posix() == "c:/My Docs/c++/é.md"
    assert location_of(uri_of(location_of(uri))) == location_of(uri)


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_change_lands_in_the_clients_units(encoding, units, end):
    span = types.Range(types.Position(1, units), types.Position(1, 99))
    change = types.TextDocumentContentChangePartial(range=span, text="new")
    assert changed(f"a\u2028b{end}😀é old{end}z", change, encoding) == f"a\u2028b{end}😀é new{end}z"
