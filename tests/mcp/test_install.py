import difflib
import os
import tomllib

import pytest

from playbook_ls.mcp import jsonc
from playbook_ls.mcp.install import REGISTRATIONS, InstallError, register

ENTRY = {"command": "playbook-ls", "args": ["mcp"]}


def install(root, host, before=None, options=()):
    path = root / REGISTRATIONS[host].config
    path.parent.mkdir(exist_ok=True)
    if before is not None:
        path.write_bytes(before.encode())
    register(root, REGISTRATIONS[host], ["playbook-ls"], options)
    return path.read_bytes().decode()


def only_adds(before, after):
    remaining = iter(after)
    return all(character in remaining for character in before)


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("claude", {"mcpServers": {"playbook": ENTRY}}),
        ("gemini", {"mcpServers": {"playbook": ENTRY}}),
        ("vscode", {"servers": {"playbook": {"type": "stdio", **ENTRY}}}),
        (
            "cursor",
            {"mcpServers": {"playbook": {**ENTRY, "type": "stdio", "args": ["-C", "${workspaceFolder}", "mcp"]}}},
        ),
    ],
)
def test_a_new_file_has_the_hosts_shape(tmp_path, host, expected):
    assert jsonc.loads(install(tmp_path, host)) == expected


@pytest.mark.parametrize(
    "before",
    [
        "{}",
        '{"theme": "dünn"}',
        '{\n\t"mcpServers": {}\n}\n',
        '{"mcpServers": {"other": {"command": "x"}}, "n": 1e3}',
        '// head, }\n{\n  "url": "http://x/*y*/", /* a "b */\n  "mcpServers": {\n    "other": {} // last, one\n  }\n}',
        '{\n    "mcpServers": {\n        "other": {"args": ["a\\",}",],},\n        // nothing more\n    },\n}\n',
        '{"mcpServers": { // none yet\n}}',
    ],
)
def test_json_keeps_everything_else(tmp_path, before):
    after = install(tmp_path, "claude", before)
    expected = jsonc.loads(before)
    expected.setdefault("mcpServers", {})["playbook"] = ENTRY
    assert jsonc.loads(after) == expected
    assert only_adds(before, after)
    assert install(tmp_path, "claude", after) == after


def test_the_entry_follows_the_files_indentation(tmp_path):
    before = '{\n\t"mcpServers": {\n\t\t"other": {} // mine\n\t}\n}\n'
    added = difflib.ndiff(before.splitlines(), install(tmp_path, "claude", before).splitlines())
    assert [line[2:] for line in added if line[0] == "+"] == [
        '\t\t"other": {}, // mine',
        '\t\t"playbook": {',
        '\t\t\t"command": "playbook-ls",',
        '\t\t\t"args": ["mcp"]',
        "\t\t}",
    ]


@pytest.mark.parametrize("before", ["", " \n", "// nothing yet"])
def test_a_file_without_a_value_counts_as_empty(tmp_path, before):
    after = install(tmp_path, "claude", before)
    assert jsonc.loads(after) == {"mcpServers": {"playbook": ENTRY}}
    assert after.startswith(before.strip())


@pytest.mark.parametrize(
    "before",
    [
        "",
        '# mine\nmodel = "x"  # fast',
        '[mcp_servers.other]\ncommand = "x" # why\n\n# About profiles\n[profiles.a]\nb = 1\n',
        '[mcp_servers.a]\ncommand = "x"\n[profiles.a]\nb = 1\n[mcp_servers.b]\ncommand = "y"\n',
        'mcp_servers = { other = { command = "x" } }\n',
        'mcp_servers.other.command = "x"\nmodel = "y"\n',
        '[mcp_servers]\nother = { command = "x" }\n',
    ],
)
def test_toml_keeps_everything_else(tmp_path, before):
    after = install(tmp_path, "codex", before)
    expected = tomllib.loads(before)
    expected.setdefault("mcp_servers", {})["playbook"] = ENTRY
    assert tomllib.loads(after) == expected
    assert only_adds(before, after)
    assert install(tmp_path, "codex", after) == after


@pytest.mark.parametrize(
    ("host", "before"),
    [
        ("claude", '{"mcpServers": {"playbook": {"command": "old", "args": [], "env": {"A": "1"}}}}'),
        ("codex", '[mcp_servers.playbook]\ncommand = "old"\nargs = []\nenv = { A = "1" }\n'),
    ],
)
def test_an_existing_entry_keeps_its_other_settings(tmp_path, host, before):
    after = install(tmp_path, host, before, ["--agent", "qa"])
    assert after == before.replace('"old"', '"playbook-ls"').replace("[]", '["mcp", "--agent", "qa"]')


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_options_that_a_second_install_drops_are_named(project, host):
    files = project()
    assert "replaced" not in files.cli("mcp", "install", host, "--no-log").stderr
    assert 'This replaced "args": ["mcp", "--no-log"]\n' in files.cli("mcp", "install", host).stderr


def test_a_read_only_file_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write to any file.
    with pytest.raises(InstallError, match="read-only"):
        install(tmp_path, "claude", "{}")


@pytest.mark.parametrize(("host", "clean"), [("claude", '{\n  "a": 1 // b\n}\n'), ("codex", "a = 1\n# b\n")])
def test_a_bom_and_crlf_stay(tmp_path, host, clean):
    def as_on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    assert install(tmp_path, host, as_on_windows(clean)) == as_on_windows(install(tmp_path, host, clean))


@pytest.mark.parametrize(
    ("host", "before", "cause"),
    [
        ("claude", '{\n"a": }', "line 2"),
        ("claude", "[]", "does not hold an object"),
        ("claude", '{"mcpServers": []}', "`mcpServers` is not an object"),
        ("codex", "a = \n", "line 1"),
        ("codex", "mcp_servers = 1\n", "`mcp_servers` is not a table"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused(tmp_path, host, before, cause):
    with pytest.raises(InstallError, match=cause):
        install(tmp_path, host, before)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("../elsewhere.json", "leaves the project"),
        (".git/hooks/x", "leaves the project"),
        (".mcp.json", "cannot be read"),
    ],
)
def test_a_link_that_leads_astray_is_refused(tmp_path, target, cause):
    (root := tmp_path / "project").mkdir()
    (root / ".mcp.json").symlink_to(target)
    with pytest.raises(InstallError, match=cause):
        install(root, "claude")
    assert not (root / target).exists()


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / ".mcp.json")
    with pytest.raises(InstallError, match="not a regular file"):
        install(tmp_path, "claude")


@pytest.mark.parametrize(
    ("host", "before"),
    [
        ("claude", '{"mcpServers": {"playbook": {"type": "http", "url": "https://example.com"}}}'),
        ("codex", '[mcp_servers.playbook]\nurl = "https://example.com"\n'),
    ],
)
def test_a_remote_server_of_the_same_name_is_left_alone(tmp_path, host, before):
    with pytest.raises(InstallError, match="remote server"):
        install(tmp_path, host, before)
