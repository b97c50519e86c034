"""Both official clients, on both revisions of the protocol, hold conversations with the real process."""

import re
from functools import partial

import pytest

from tests.delivery.agent import Agent
from tests.mcp.clients import STATELESS, install_typescript_client, python_client, server_in, typescript_client
from tests.support import Project

PLAYBOOK = """
    //- PLAYBOOK.md
    ## Always
    - [Identity](identity.md)

    ## Activities
    ### test
    Add automated tests.
    - [Testing](testing.md)
    - [Naming](style.md#naming)

    ### debug
    Find the cause of a bug.
    - [Testing](testing.md)
    - [Debugging](debugging.md)

    ### review
    Review a change.
    - [Style](style.md)

    ### long
    Follow the long rules.
    - [Long](long.md)

    ### broken
    Needs a file that is not there.
    - [Gone](gone.md)
    //- identity.md
    You are cäreful.
    //- testing.md
    Test one thing.
    //- debugging.md
    Reproduce it first.
    //- style.md
    # Style
    ## Naming
    Use nouns.
    ## Layout
    Use spaces.
    //- long.md
""" + "".join(f"    Règle {number} must arrive, exactly once. ✓\n" for number in range(600))


@pytest.fixture(scope="module")
def typescript(tmp_path_factory):
    return install_typescript_client(tmp_path_factory.mktemp("typescript"))


@pytest.fixture(
    scope="module",
    params=[(sdk, revision) for sdk in ("python", "typescript") for revision in ("handshake", STATELESS)],
    ids="-".join,
)
def setup(request, tmp_path_factory):
    """The root, a way to start a server on it, and one connection that the tests share."""
    sdk, revision = request.param
    client = python_client if sdk == "python" else partial(typescript_client, request.getfixturevalue("typescript"))
    root = tmp_path_factory.mktemp("project")
    connect = partial(client, server_in(root, "--no-log"), revision)
    with connect() as connection:
        assert (connection.revision == STATELESS) == (revision == STATELESS)
        yield root, connect, connection


@pytest.fixture
def files(setup):
    return Project(setup[0], PLAYBOOK)


@pytest.fixture
def server(setup, files):
    return setup[2]


def ask(server, *activities, after=None):
    context = after.rpartition("\ncontext: ")[2] if after else "new"
    reply = server.call("getInstructions", activities=list(activities), context=context)
    assert re.search(r"\ncontext: \w+\Z", reply)
    return reply


def sources(reply):
    return re.findall(r"^<!-- source: (\S+)", reply, re.MULTILINE)


def test_the_reply_is_the_bytes_of_compile_and_a_receipt(server, files):
    assert ask(server, "debug", "test").rpartition("\n")[0] == files.cli("compile", "test", "debug").stdout


def test_a_repeat_is_a_few_lines(server):
    first = ask(server, "test")
    assert ask(server, "test", after=first).splitlines() == [
        "These instructions are already in your context. If they are not, stop and tell the user.",
        "Left out, as you hold them unchanged: identity.md, testing.md, style.md#naming",
        "",
        first.splitlines()[-1],
    ]


def test_an_overlap_brings_only_what_is_new(server):
    second = ask(server, "debug", after=ask(server, "test"))
    assert sources(second) == ["debugging.md"]
    assert "Left out, as you hold them unchanged: identity.md, testing.md\n" in second


def test_a_section_and_its_file_share_no_text_in_either_order(server):
    for one, other in ("test", "review"), ("review", "test"):
        first = ask(server, one)
        both = first + ask(server, other, after=first)
        assert (both.count("Use nouns."), both.count("Use spaces.")) == (1, 1)


def test_an_edit_and_its_undo_each_replace_the_part(server, files):
    reply = ask(server, "test")
    for rule in "Test two things", "Test one thing.":
        files.write("testing.md", rule + "\n")
        reply = ask(server, "test", after=reply)
        assert sources(reply) == ["testing.md"]
        assert "replaces your earlier copy of: testing.md\n" in reply
        assert rule in reply


def test_a_removed_part_is_withdrawn_by_name(server, files):
    first = ask(server, "debug")
    files.write("PLAYBOOK.md", files.read("PLAYBOOK.md").replace("- [Debugging](debugging.md)\n", ""))
    assert "Withdrawn, so no longer follow your earlier copy of: debugging.md\n" in ask(server, "debug", after=first)


def test_a_parent_and_its_sub_agent_share_the_connection_and_nothing_else(server):
    parent = ask(server, "test")
    child = ask(server, "debug")
    assert sources(child) == ["identity.md", "testing.md", "debugging.md"]
    parent = ask(server, "debug", after=parent)
    assert sources(parent) == ["debugging.md"]
    assert sources(ask(server, "test", after=child)) == ["style.md#naming"]
    assert sources(ask(server, "test", after=parent)) == []


def test_after_a_restart_everything_comes_again_and_a_generous_host_gets_it_at_once(server, setup, files):
    before = ask(server, "test")
    with setup[1](name="claude-code") as restarted:
        after = ask(restarted, "test", after=before)
        assert after.startswith("Your receipt is not known")
        assert sources(after) == sources(before)
        assert ask(restarted, "long").rpartition("\n")[0] == files.cli("compile", "long").stdout


def test_a_part_larger_than_a_page_arrives_whole(server, files):
    agent = Agent(r"^<!-- source: (\S+) -->\n")
    replies = [ask(server, "long")]
    while agent.read(replies[-1]):
        replies.append(ask(server, "long", after=replies[-1]))
    assert len(replies) == 4
    assert max(len(reply.encode()) for reply in replies) <= 8_000
    assert "".join(agent.holds.values()) == files.cli("compile", "long").stdout


def test_a_broken_activity_is_an_error_and_the_others_work(server):
    first = ask(server, "test")
    error = server.error("getInstructions", activities=["broken"], context=first.rpartition(" ")[2])
    assert "`gone.md` does not exist" in error
    assert sources(error) == []
    assert sources(ask(server, "debug", after=error)) == ["debugging.md"]


def test_the_tool_is_typed_described_and_not_hidden(server):
    tools = {tool["name"]: tool for tool in server.send("listTools", {})["tools"]}
    assert list(tools) == ["getInstructions", "list_skills", "load_skill"]
    tool = tools["getInstructions"]
    activities = tool["inputSchema"]["properties"]["activities"]
    assert activities["items"]["enum"] == ["test", "debug", "review", "long", "broken"]
    assert "- debug: Find the cause of a bug.\n" in activities["description"]
    assert tool["inputSchema"]["required"] == ["activities", "context"]
    assert tool["_meta"] == {"anthropic/alwaysLoad": True, "anthropic/maxResultSizeChars": 500_000}
    assert "outputSchema" not in tool
    assert "- debug: Find the cause of a bug.\n" in ask(server)


def test_activities_are_prompts(server, files):
    assert {"name": "review", "description": "Review a change."} in server.send("listPrompts", {})["prompts"]
    text, receipt = (message["content"]["text"] for message in server.send("getPrompt", {"name": "long"})["messages"])
    assert text == files.cli("compile", "long").stdout
    assert sources(ask(server, "long", after=f"\n{receipt}")) == []


def test_skills_are_listed_and_loaded_under_the_guard(server):
    assert "- writing-playbooks (built-in): " in server.call("list_skills")
    assert server.call("list_skills", query=None, context=None) == server.call("list_skills")
    first = server.call("load_skill", name="writing-playbooks", context="new")
    assert "# Writing playbooks" in first
    again = server.call("load_skill", name="writing-playbooks", context=first.rpartition(" ")[2])
    assert "already in your context" in again


def test_wrong_arguments_are_an_error_that_names_them(server):
    assert "`context`" in server.error("getInstructions", activities=["test"])
    assert "$.activities" in server.error("getInstructions", activities="test", context="new")
    assert "Did you mean `debug`?" in server.error("getInstructions", activities=["debgu"], context="new")
