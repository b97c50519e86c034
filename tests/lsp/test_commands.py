from pathlib import Path

import pytest
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from tests.support import cli_json

PLAYBOOK = """
    //- PLAYBOOK.md
    ## Always
    - [Who](who.md)
    ## Activities
    ### debug
    Find the cause of a crash.

    - [Rules](rules.md#two)
    - Budget: 500
    ### release
    Tag and publish a version.

    - [Notes](gone.md)
    //- who.md
    We build ferries.
    //- rules.md
    $0---
    agents: [coder]
    ---
    # One
    # Two
    Reproduce first.
"""


async def test_compile_gives_the_json_of_the_command_line_from_unsaved_buffers(editor):
    session = await editor(PLAYBOOK)
    request = {"uri": session.uri("PLAYBOOK.md"), "activities": ["debug"]}
    assert await session.command("playbook.compile", **request) == cli_json(session.project.root, "compile", "debug")
    session.change("rules.md", "# Two\nBisect.\n")
    assert (await session.command("playbook.compile", **request))["text"].endswith("Bisect.\n\n")


async def test_only_a_preview_shows_the_rest_of_a_broken_activity(editor):
    session = await editor(PLAYBOOK)
    request = {"uri": session.uri("PLAYBOOK.md"), "activities": ["debug", "release"]}
    with pytest.raises(JsonRpcException, match=r"release → gone\.md"):
        await session.command("playbook.compile", **request)
    preview = await session.command("playbook.compile", **request, preview=True)
    assert [(error["uri"], error["line"]) for error in preview["errors"]] == [(session.uri("PLAYBOOK.md"), 12)]
    assert [(part["uri"], part["line"], part["prefix"]) for part in preview["parts"]] == [
        (session.uri("who.md"), 1, True),
        (session.uri("rules.md"), 5, False),
    ]
    assert preview["agents"] == ["coder"]


async def test_the_preview_opens_as_a_file(editor):
    session = await editor(PLAYBOOK)
    await session.command("playbook.preview", uri=session.uri("PLAYBOOK.md"), activities=["release"])
    [shown] = await session.until(lambda: session.client.shown_documents)
    page = Path(to_fs_path(shown.uri)).read_text()
    assert page.index("ERROR") < page.index("o200k tokens") < page.index("We build ferries.")


async def test_what_a_host_loads(editor):
    session = await editor("//- CLAUDE.md\n@a.md\n//- a.md\nA rule.\n//- src/x.py")
    context = await session.command("playbook.compile", uri=session.uri("src/x.py"), host="claude")
    assert context.items() <= cli_json(session.project.root, "context", "src/x.py", "--host", "claude").items()
    assert "A rule." in context["text"]


async def test_outline_graph_and_route(editor):
    session = await editor(PLAYBOOK)
    [playbook] = (await session.command("playbook.outline"))["playbooks"]
    debug, release = playbook["activities"]
    assert (debug["line"], debug["budget"], debug["error"], release["tokens"]) == (4, 500, None, None)
    graph = await session.command("playbook.graph")
    assert ("rules.md#two", session.uri("rules.md"), 5) in [(n["label"], n["uri"], n["line"]) for n in graph["nodes"]]
    best = (await session.command("playbook.route", task="why does it crash"))["ranking"][0]
    assert (best["name"], best["words"], best["line"]) == ("debug", ["crash"], 5)


async def test_init_creates_a_playbook_once(editor):
    session = await editor("//- CLAUDE.md\nBe brief.\n")
    assert await session.command("playbook.init", uri=session.uri("")) == {"uri": session.uri("PLAYBOOK.md")}
    with pytest.raises(JsonRpcException, match=r"PLAYBOOK\.md"):
        await session.command("playbook.init", uri=session.uri(""))


@pytest.mark.parametrize("wrong", [{"activities": "debug"}, {"activities": ["nope"]}, {"host": "nope"}, {"uri": "x:"}])
async def test_a_wrong_call_gets_an_error_and_no_traceback(editor, wrong):
    session = await editor(PLAYBOOK)
    with pytest.raises(JsonRpcException) as raised:
        await session.command("playbook.compile", **{"uri": session.uri("PLAYBOOK.md")} | wrong)
    assert raised.value.code in (-32602, -32803)


async def test_a_folder_alone_is_nothing_to_compile(editor):
    session = await editor(PLAYBOOK)
    with pytest.raises(JsonRpcException, match="Name `activities`"):
        await session.command("playbook.compile")


async def test_an_error_message_holds_no_link(editor):
    session = await editor(PLAYBOOK)
    with pytest.raises(JsonRpcException, match=r"\[run\] \(command:x\)"):
        await session.command("playbook.compile", uri=session.uri("PLAYBOOK.md"), host="[run](command:x)")
