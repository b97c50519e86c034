"""`playbook-ls mcp install`."""

import json
import shlex
import shutil
import sys
from argparse import Namespace

from playbook_ls.cli.arguments import find_playbook, no_playbook, open_workspace
from playbook_ls.cli.terminal import printable
from playbook_ls.errors import UsageError
from playbook_ls.mcp.install import ENTRY_LINES, REGISTRATIONS, register
from playbook_ls.workspace.paths import is_outside


def install(arguments: Namespace) -> None:
    if arguments.host is None:
        raise UsageError(f"Name the host: {', '.join(REGISTRATIONS)}.")
    if arguments.allow or arguments.user:
        raise UsageError("--allow and --user are your own choice, so they are not written into a project's file.")
    host, launcher = REGISTRATIONS[arguments.host], _words(arguments.launcher)
    workspace = open_workspace(arguments)
    playbook = find_playbook(workspace, arguments)
    if playbook and is_outside(playbook):
        raise UsageError(f"{workspace.label(playbook)} is outside the project, so the server could not read it.")
    outcome = register(workspace.root, host, launcher, _server_options(arguments, playbook))
    done = "Registered" if outcome.changed else "Already registered"
    print(f"{done} in {host.config}. {host.next_step}", file=sys.stderr)
    for key, value in outcome.replaced.items():
        print(f'This replaced "{key}": {json.dumps(value, default=str)}', file=sys.stderr)
    if playbook is None:
        print(printable(no_playbook(workspace)), file=sys.stderr)
    if not shutil.which(launcher[0]):
        print(f"`{launcher[0]}` is not on PATH, so the host may not find it. See --launcher.", file=sys.stderr)
    print(f"Put these lines in {host.entry_file}:\n", file=sys.stderr, flush=True)
    print(ENTRY_LINES, end="")


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\"))  # A backslash is part of a Windows path.
    except ValueError as error:
        raise UsageError(f"--launcher cannot be read: {error}.") from None
    if not words:
        raise UsageError("--launcher is empty.")
    return words


def _server_options(arguments: Namespace, playbook: str | None) -> list[str]:
    values = {
        "--agent": arguments.agent,
        "--playbook": arguments.playbook and playbook,
        "--max-reply": arguments.max_reply,
    }
    options = [word for flag, value in values.items() if value for word in (flag, str(value))]
    return options + ["--no-log"] * arguments.no_log
