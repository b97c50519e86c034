"""`playbook-ls compile`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import (
    add_agent,
    add_format,
    add_playbook,
    add_workspace,
    open_workspace,
    require_playbook,
)
from playbook_ls.cli.terminal import print_json, print_verbatim
from playbook_ls.compiler.compile import compile_activities


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("activities", nargs="+", metavar="ACTIVITY")
    add_agent(parser)
    add_playbook(parser)
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_workspace(arguments)
    playbook = require_playbook(workspace, arguments)
    context = compile_activities(workspace, playbook, arguments.activities, arguments.agent).whole()
    if arguments.format == "json":
        print_json(context.to_json())
    else:
        print_verbatim(context.text)
    return 0
