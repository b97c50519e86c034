"""The `mcp` command: its options, where it finds the project, and what it tells the host unasked."""

import json
import subprocess
import sys

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters, types

from playbook_ls.cli.arguments import project_around
from playbook_ls.usage.log import log_path, read_calls
from tests.mcp.clients import python_client, server_in

FILES = (
    """
    //- PLAYBOOK.md
    ## Activities
    ### debug
    Find the cause of a bug.
    - [For testers](qa.md)
    - [Long](long.md)
    //- qa.md
    ---
    agents: qa
    ---
    For testers.
    //- long.md
"""
    + "    A long rule.\n" * 200
)
NEW_ACTIVITY = "\n### review\nReview a change.\n"


def test_options_scope_and_page_the_server_and_calls_are_logged(project):
    files = project(FILES)
    with python_client(server_in(files.root, "--agent", "dev", "--max-reply", "2000"), name="a-host") as server:
        reply = server.call("getInstructions", activities=["Debug"], context="new", task="fix\nthe crash")
    assert "For testers." not in reply
    assert reply.startswith("Incomplete")
    assert len(reply) <= 2000
    (call,) = read_calls(files.root)
    assert (call.names, call.host, call.agent, call.task) == (("debug",), "a-host", "dev", "fix the crash")
    assert sorted(path.name for path in files.root.iterdir()) == ["PLAYBOOK.md", "long.md", "qa.md"]


@pytest.mark.parametrize("way", ["flag", "environment", "settings"])
def test_the_log_can_be_turned_off(project, monkeypatch, tmp_path, way):
    files = project(FILES)
    if way == "environment":
        monkeypatch.setenv("PLAYBOOK_LS_LOG", "off")
    if way == "settings":
        if sys.platform == "win32":
            pytest.skip("the folder of the user's settings cannot be moved on Windows")
        project("//- playbook-ls/config.toml\nlog = false\n", "config")
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    with python_client(server_in(files.root, *["--no-log"] * (way == "flag"))) as server:
        server.call("getInstructions", activities=["debug"], context="new")
    assert not log_path(files.root).exists()


async def test_a_host_of_the_handshake_revision_hears_of_a_new_activity(project):
    files, heard = project(FILES), anyio.Event()

    async def listen(message):
        if isinstance(message, types.ToolListChangedNotification):
            heard.set()

    async with Client(StdioServerParameters(**server_in(files.root)), mode="legacy", message_handler=listen) as client:
        await client.list_tools()
        files.write("PLAYBOOK.md", files.read("PLAYBOOK.md") + NEW_ACTIVITY)
        with anyio.fail_after(60):
            await heard.wait()
        assert "Review a change." in str((await client.list_tools()).tools[0].input_schema)


async def test_a_host_of_the_stateless_revision_hears_of_a_first_playbook(project):
    files = project()
    async with Client(StdioServerParameters(**server_in(files.root))) as client:
        assert (await client.list_prompts()).prompts == []
        with pytest.raises(MCPError, match=r"There is no PLAYBOOK\.md"):
            await client.get_prompt("review")
        async with client.listen(prompts_list_changed=True) as changes:
            files.write("PLAYBOOK.md", "## Activities" + NEW_ACTIVITY)
            with anyio.fail_after(60):
                await anext(aiter(changes))
        assert [prompt.name for prompt in (await client.list_prompts()).prompts] == ["review"]


def test_the_server_ends_quietly_when_the_host_closes_its_input(project):
    done = project(FILES).cli("mcp")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_server_started_in_a_subfolder_finds_the_playbook_of_its_repository_only(project):
    root = project("//- playbook.md\n//- .git/HEAD\n//- src/a/x\n//- vendor/.git/HEAD\n").root
    assert project_around(root / "src/a") == root
    assert project_around(root / "vendor") == root / "vendor"


def test_install_writes_the_options_and_prints_the_entry_lines(project):
    files = project(FILES)
    arguments = "mcp", "install", "claude", "--agent", "qa", "--no-log", "--launcher", r'"C:\My Tools\uvx" playbook-ls'
    done = files.cli(*arguments)
    assert "getInstructions" in done.stdout
    assert "CLAUDE.md" in done.stderr
    assert "is not on PATH" in done.stderr
    assert json.loads(files.read(".mcp.json"))["mcpServers"]["playbook"] == {
        "command": r"C:\My Tools\uvx",
        "args": ["playbook-ls", "mcp", "--agent", "qa", "--no-log"],
    }
    assert files.cli(*arguments).stderr.startswith("Already registered")


def test_install_names_the_playbook_as_every_clone_has_it(project):
    files = project(FILES)
    files.cli("mcp", "install", "claude", "--playbook", files.root / "PLAYBOOK.md")
    assert json.loads(files.read(".mcp.json"))["mcpServers"]["playbook"]["args"] == ["mcp", "--playbook", "PLAYBOOK.md"]


def test_install_says_when_there_is_nothing_to_serve_yet(project):
    assert "`playbook-ls init` drafts one" in project().cli("mcp", "install", "claude").stderr


def test_install_leaves_a_broken_file_alone(project):
    files = project("//- .mcp.json\n{oops")
    done = files.cli("mcp", "install", "claude")
    assert (done.returncode, files.read(".mcp.json")) == (1, "{oops")
    assert ".mcp.json cannot be read" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "install",
        "install emacs",
        "install claude --user",
        "install claude --launcher=",
        "install claude --playbook no.md",
        "--max-reply 10",
    ],
)
def test_a_wrong_call_writes_nothing(project, arguments):
    files = project()
    done = files.cli("mcp", *arguments.split())
    assert done.returncode == 2
    assert list(files.root.iterdir()) == []


def test_install_does_not_load_the_sdk(tmp_path):
    script = "import sys, playbook_ls.cli.main as m; m.run(['mcp', 'install', 'codex']); sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True).returncode == 0
    assert (tmp_path / ".codex/config.toml").exists()
