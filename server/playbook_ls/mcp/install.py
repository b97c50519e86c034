"""Register the server in a host's project configuration. Nothing here needs the SDK."""

import os
from collections.abc import Mapping, MutableMapping, Sequence
from pathlib import Path

import msgspec

from playbook_ls.atomic import is_read_only, write_atomically
from playbook_ls.errors import PlaybookError, UnreadableError
from playbook_ls.mcp import jsonc
from playbook_ls.workspace import disk

Entry = Mapping[str, object]

SERVER_NAME = "playbook"  # Short and without `_`, as Cursor and Gemini CLI ask.
_BOM = "\ufeff"

ENTRY_LINES = """\
Before you start a task, call the `getInstructions` tool of the `playbook` MCP server with the activities that fit it,
and follow the reply: it is this project's own instructions. Call again when the kind of work changes. Pass
`context: "new"` unless you can still see an earlier reply; then pass the receipt on its last line.
"""


class Registration(msgspec.Struct, frozen=True):
    config: str
    table: str
    entry_file: str
    next_step: str
    settings: Mapping[str, str] = {}
    folder: str | None = None  # The host's variable for the project, where it may start servers elsewhere.


REGISTRATIONS = {
    "claude": Registration(".mcp.json", "mcpServers", "CLAUDE.md", "Claude Code asks once to approve the server."),
    "codex": Registration(
        ".codex/config.toml", "mcp_servers", "AGENTS.md", "Codex reads this file only in a project that you trust."
    ),
    "vscode": Registration(
        ".vscode/mcp.json",
        "servers",
        ".github/copilot-instructions.md",
        "VS Code asks once to trust the server.",
        {"type": "stdio"},
    ),
    "cursor": Registration(
        ".cursor/mcp.json",
        "mcpServers",
        "AGENTS.md",
        "Enable the server in Cursor's MCP settings.",
        {"type": "stdio"},
        "${workspaceFolder}",
    ),
    "gemini": Registration(
        ".gemini/settings.json",
        "mcpServers",
        "GEMINI.md",
        "Gemini CLI tells its model to distrust tool results unless the user asks otherwise, so it needs these lines.",
    ),
}


class InstallError(PlaybookError):
    """The configuration was left as it is."""


class Outcome(msgspec.Struct, frozen=True):
    changed: bool
    replaced: Entry  # What the entry had in the keys that were overwritten.


def register(root: Path, host: Registration, command: Sequence[str], options: Sequence[str]) -> Outcome:
    """Put the server in the host's configuration."""
    path = Path(os.path.realpath(root / host.config))
    if not path.is_relative_to(root.resolve()) or ".git" in path.relative_to(root.resolve()).parts:
        raise InstallError(f"{host.config} is a link that leaves the project, so it was not changed.")
    folder = ["-C", host.folder] if host.folder else []
    entry = {**host.settings, "command": command[0], "args": [*command[1:], *folder, "mcp", *options]}
    try:
        before = disk.read_text(str(path)) if os.path.lexists(path) else ""
        after, earlier = _with_entry(before, host, entry)
    except UnreadableError as error:
        raise InstallError(f"{host.config} {error}, so it was not changed.") from None
    except (ValueError, RecursionError) as error:
        raise InstallError(f"{host.config} cannot be read, so it was not changed: {error}") from error
    # With a command beside its address, the entry would be neither server.
    if "url" in earlier or "httpUrl" in earlier:
        raise InstallError(f"A remote server is already registered as `{SERVER_NAME}`. Rename it, then install again.")
    if after != before:
        if is_read_only(path):
            raise InstallError(f"{host.config} is read-only, so it was not changed.")
        write_atomically(path, after.encode())
    return Outcome(after != before, {key: value for key, value in earlier.items() if entry.get(key, value) != value})


def _with_entry(stored: str, host: Registration, entry: Entry) -> tuple[str, Entry]:
    """The new text and the earlier entry, whose other settings stay, as do the byte order mark and the line ends."""
    text = stored.removeprefix(_BOM)
    crlf = 0 < text.count("\r\n") == text.count("\n")
    edit = _edit_toml if host.config.endswith(".toml") else _edit_json
    text, earlier = edit(text.replace("\r\n", "\n") if crlf else text, host.table, entry)
    return _BOM * stored.startswith(_BOM) + (text.replace("\n", "\r\n") if crlf else text), earlier


def _edit_json(text: str, table: str, entry: Entry) -> tuple[str, Entry]:
    edited = text
    for key, value in entry.items():
        edited = jsonc.with_value(edited, [table, SERVER_NAME, key], value)
    return edited, jsonc.loads(text).get(table, {}).get(SERVER_NAME, {})


def _edit_toml(text: str, table: str, entry: Entry) -> tuple[str, Entry]:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError
    from tomlkit.items import InlineTable

    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise ValueError(error) from error
    servers = document.get(table, {})
    if not isinstance(servers, MutableMapping):
        raise ValueError(f"`{table}` is not a table")
    if SERVER_NAME not in servers and not isinstance(servers, InlineTable):
        # At the end: anywhere else, the new table could part a comment from its subject, or take in later keys.
        gap = "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
        return text + gap + tomlkit.dumps({table: {SERVER_NAME: entry}}), {}
    earlier = document.unwrap()[table].get(SERVER_NAME, {})
    if SERVER_NAME not in servers:
        servers[SERVER_NAME] = entry
    elif isinstance(existing := servers[SERVER_NAME], MutableMapping):
        existing.update({key: value for key, value in entry.items() if existing.get(key) != value})
    else:
        raise ValueError(f"`{SERVER_NAME}` is not a table")
    return tomlkit.dumps(document), earlier
