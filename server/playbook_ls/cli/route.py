"""`playbook-ls route`."""

import sys
from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import add_format, add_playbook, add_workspace, find_playbook, open_workspace
from playbook_ls.cli.terminal import explain_waiting, print_json, printable
from playbook_ls.routing.router import Routing, router
from playbook_ls.workspace.indexing import index

_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("task", nargs="*", metavar="TASK", help="a request; without one, a request a line from stdin")
    add_playbook(parser)
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_workspace(arguments)
    playbook = find_playbook(workspace, arguments)
    if playbook is None:
        index(workspace)
    route = router(workspace, playbook).route
    tasks = [" ".join(arguments.task).encode(errors="replace").decode()] if arguments.task else sys.stdin
    if not arguments.task:
        explain_waiting("Type a request on each line.")
    note = ""
    for task in tasks:
        routing = route(task.strip("\ufeff \t\n"))
        if routing.note != note:
            print(f"playbook-ls: {printable(note := routing.note)}", file=sys.stderr)
        if arguments.format == "json":
            print_json(routing.to_json())
        else:
            print(printable(_text(routing) if arguments.task else f"> {routing.task}\n{_text(routing)}\n"))
        sys.stdout.flush()  # A program may wait for each answer before it asks again.
    return 0


def _text(routing: Routing) -> str:
    fitting = [ranked for ranked in routing.ranking[:_SHOWN] if ranked.score > 0]
    if not fitting:
        return "No description fits this request."
    width = max(len(ranked.entry.name) for ranked in fitting)
    rows = [f"{one.entry.name:{width}}  {one.score:6.2f}  {', '.join(one.words)}".rstrip() for one in fitting]
    winner = fitting[0].entry.name
    verdict = f"{winner} leads by {routing.margin:.2f}." if routing.margin else "A tie: nothing decides between them."
    return "\n".join([*rows, verdict])
