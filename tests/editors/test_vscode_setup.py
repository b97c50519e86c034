"""How the extension finds its server, on machines and in workspaces of different kinds."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.editors.vscode import SERVER, Profile, eventually


def add_server(library, path):
    """Puts a working server in the workspace, and gives the file that shows whether it ever ran."""
    trace = library.root.parent / f"{Path(path).name}.ran"
    library.write(path, f'#!/bin/sh\n: > "{trace}"\nexec "{SERVER}" "$@"\n')
    (library.root / path).chmod(0o755)
    return trace


def test_without_python_it_says_what_to_install(tmp_path, vsix, browser, library):
    with Profile(tmp_path / "vscode", vsix, python=False) as profile, profile.window(browser, library.root) as window:
        notice = window.notification("needs Python 3.11 or later")
        expect(notice.get_by_role("button", name="Download Python")).to_be_visible()
        expect(window.side_bar()).to_contain_text("The server is not running.")


def test_a_wrong_setting_is_named_and_correcting_it_starts_the_server(tmp_path, vsix, browser, library):
    library.write(".vscode/settings.json", json.dumps({"playbook.serverPath": "tools/absent"}))
    with Profile(tmp_path / "vscode", vsix) as profile, profile.window(browser, library.root) as window:
        expect(window.notification("playbook.serverPath")).to_contain_text("tools/absent")
        trace = add_server(library, "tools/server")
        library.replace(".vscode/settings.json", "absent", "server")
        window.wait_for_server()
    assert trace.exists()


def test_a_server_that_dies_at_start_can_be_mended_and_restarted(tmp_path, vsix, browser, library):
    add_server(library, ".venv/bin/playbook-ls")
    library.replace(".venv/bin/playbook-ls", "exec ", '[ "$1" = serve ] && exit 1\nexec ')
    with Profile(tmp_path / "vscode", vsix) as profile, profile.window(browser, library.root) as window:
        expect(window.side_bar()).to_contain_text("The server is not running.")
        add_server(library, ".venv/bin/playbook-ls")
        window.command("Playbook: Restart Server")
        window.wait_for_server()


def test_the_workspace_chooses_no_program_until_it_is_trusted(tmp_path, vsix, browser, library):
    named, in_venv = add_server(library, "tools/server"), add_server(library, ".venv/bin/playbook-ls")
    library.write(".vscode/settings.json", json.dumps({"playbook.serverPath": "tools/server"}))
    profile = Profile(tmp_path / "vscode", vsix, trusting=False)
    profile.put_on_path(SERVER)
    with profile, profile.window(browser, library.root) as window:
        window.wait_for_server()
        assert not named.exists()
        assert not in_venv.exists()

        window.command("Workspaces: Manage Workspace Trust")
        window.page.get_by_role("button", name="Trust", exact=True).click()
        eventually(named.exists)


def test_the_agent_is_offered_the_mcp_server_of_the_workspace_venv(tmp_path, vsix, browser, library):
    trace = add_server(library, ".venv/bin/playbook-ls")
    profile = Profile(tmp_path / "vscode", vsix, {"chat.disableAIFeatures": False})
    with profile, profile.window(browser, library.root) as window:
        window.wait_for_server()
        window.command("MCP: List Servers")
        window.choose("playbook")
        window.choose("Start Server")
        expect(window.page.locator(".part.panel")).to_contain_text(re.compile(r"Discovered\s[1-9]\stools"))
    assert trace.exists()
