"""`playbook-ls mcp`."""

import json
import shlex
import shutil
import sys
from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import (
    add_agent,
    add_playbook,
    add_workspace,
    find_playbook,
    no_playbook,
    open_workspace,
    served_folder,
)
from playbook_ls.cli.remembering import remembering
from playbook_ls.cli.terminal import explain_waiting, printable
from playbook_ls.delivery.caps import SMALLEST_CAP
from playbook_ls.errors import UsageError
from playbook_ls.mcp.install import ENTRY_LINES, REGISTRATIONS, register
from playbook_ls.workspace.paths import is_outside
from playbook_ls.workspace.settings import user_settings
from playbook_ls.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["install"], help="register the server instead of running it")
    parser.add_argument("host", nargs="?", choices=REGISTRATIONS, help="the host to register it with")
    add_agent(parser)
    parser.add_argument("--max-reply", type=int, metavar="BYTES", help="page at this size, whatever the host")
    parser.add_argument("--no-log", action="store_true", help="keep no log of the calls")
    parser.add_argument(
        "--launcher", default="playbook-ls", metavar="COMMAND", help="for install: how the host starts playbook-ls"
    )
    add_playbook(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    if arguments.max_reply is not None and arguments.max_reply < SMALLEST_CAP:
        raise UsageError(f"--max-reply must be at least {SMALLEST_CAP}.")
    (_install if arguments.action else _serve)(arguments)
    return 0


def _serve(arguments: Namespace) -> None:
    from playbook_ls.delivery.engine import Engine
    from playbook_ls.delivery.library import Library
    from playbook_ls.mcp.server import serve
    from playbook_ls.usage.log import Log, logging_is_on

    explain_waiting("This is the MCP server, for a host to start: see `playbook-ls mcp install`.")
    root = served_folder(arguments)
    workspace = Workspace(root, arguments.allow, arguments.user)
    library = Library(workspace, arguments.agent, lambda workspace: find_playbook(workspace, arguments))
    log = Log(root) if not arguments.no_log and logging_is_on() and user_settings().log else None
    try:
        with remembering(workspace):
            serve(Engine(library, log, arguments.max_reply))
    finally:
        if log:
            log.close()


def _install(arguments: Namespace) -> None:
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
