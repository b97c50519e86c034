"""`playbook-ls mcp`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import add_agent, add_playbook, add_workspace, find_playbook, served_folder
from playbook_ls.cli.mcp_install import install
from playbook_ls.cli.remembering import remembering
from playbook_ls.cli.terminal import explain_waiting
from playbook_ls.delivery.caps import SMALLEST_CAP
from playbook_ls.errors import UsageError
from playbook_ls.mcp.install import REGISTRATIONS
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
    (install if arguments.action else _serve)(arguments)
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
