"""`playbook-ls context`."""

import sys
from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import add_format, add_workspace, open_workspace
from playbook_ls.cli.terminal import print_json, print_verbatim, printable
from playbook_ls.compiler.context import Context
from playbook_ls.errors import UsageError
from playbook_ls.hosts import HOSTS
from playbook_ls.loading.context import host_context, hosts_for
from playbook_ls.workspace import paths
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file or folder to work on; it need not exist yet")
    parser.add_argument("--host", choices=HOSTS, help="needed if the project uses several")
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_workspace(arguments)
    path = workspace.join("", arguments.file)
    if paths.is_outside(path):
        path = workspace.path_of(path)  # it may reach the workspace through a symlink
    host = arguments.host or _only_host(workspace, path)
    context = host_context(workspace, path, host)
    if arguments.format == "json":
        print_json({**context.to_json(), "host": host, "notes": context.notes})
        summary = []
    else:
        print_verbatim(context.text)
        sys.stdout.flush()
        summary = _summary(context, f"{HOSTS[host].title} loads for {path or '.'}")
    absent = [] if locate(workspace, path) else [f"{path} does not exist; this is what a new file there would get."]
    for line in (*summary, *(f"note: {note}" for note in (*absent, *context.notes))):
        print(printable(line), file=sys.stderr)
    return 0


def _only_host(workspace: Workspace, path: str) -> str:
    hosts = hosts_for(workspace, path)
    if len(hosts) != 1:
        raise UsageError(f"Choose a host with --host: {', '.join(hosts or HOSTS)}.")
    return hosts[0]


def _summary(context: Context, subject: str) -> list[str]:
    if not context.parts:
        return [f"There is nothing that {subject}."]
    rows = [f"{context.tokens_of(part):>8,}  {'  ' * len(part.via)}{part.source}" for part in context.parts]
    return [f"What {subject}:", *rows, f"{context.tokens:>8,}  tokens ({context.tokenizer})"]
