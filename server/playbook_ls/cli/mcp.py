"""`playbook-ls mcp`."""

import shlex
import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playbook_ls.atomic import write_atomically
from playbook_ls.cli.arguments import add_playbook, add_workspace, find_playbook
from playbook_ls.cli.remembering import remembering
from playbook_ls.delivery.caps import SMALLEST_CAP
from playbook_ls.errors import UsageError
from playbook_ls.mcp.install import ENTRY_LINES, REGISTRATIONS, registered
from playbook_ls.workspace.paths import is_named_playbook
from playbook_ls.workspace.settings import user_settings
from playbook_ls.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["install"], help="register the server instead of running it")
    parser.add_argument("host", nargs="?", choices=REGISTRATIONS, help="the host to register it with")
    parser.add_argument("--agent", help="leave out the files and skills that are only for other agents")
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

    root = project_around(Path.cwd()) if arguments.directory == Path() else arguments.directory
    workspace = Workspace(root, arguments.allow, arguments.user)
    library = Library(workspace, arguments.agent, lambda workspace: find_playbook(workspace, arguments))
    log = Log(root) if not arguments.no_log and logging_is_on() and user_settings().log else None
    try:
        with remembering(workspace):
            serve(Engine(library, log, arguments.max_reply))
    finally:
        if log:
            log.close()


def project_around(start: Path) -> Path:
    """Hosts start servers wherever the user is: take the nearest folder of that repository with a playbook."""
    folders = [start, *start.parents]
    top = next((depth for depth, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    with_playbook = (
        folder for folder in folders[: top + 1] if any(is_named_playbook(f.name) for f in folder.iterdir())
    )
    return next(with_playbook, start)


def _install(arguments: Namespace) -> None:
    if arguments.host is None:
        raise UsageError(f"Name the host: {', '.join(REGISTRATIONS)}.")
    if arguments.allow or arguments.user:
        raise UsageError("--allow and --user are your own choice, so they are not written into a project's file.")
    host, launcher = REGISTRATIONS[arguments.host], _words(arguments.launcher)
    path = arguments.directory / host.config
    content = registered(arguments.directory, host, launcher, _server_options(arguments))
    is_new = not path.exists() or path.read_bytes() != content
    if is_new:
        write_atomically(path, content)
    print(f"{'Registered' if is_new else 'Already registered'} in {host.config}. {host.next_step}", file=sys.stderr)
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


def _server_options(arguments: Namespace) -> list[str]:
    playbook = arguments.playbook and arguments.playbook.as_posix()
    values = {"--agent": arguments.agent, "--playbook": playbook, "--max-reply": arguments.max_reply}
    options = [word for flag, value in values.items() if value for word in (flag, str(value))]
    return options + ["--no-log"] * arguments.no_log
