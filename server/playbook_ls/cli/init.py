"""`playbook-ls init`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import add_workspace, open_indexed_workspace
from playbook_ls.cli.terminal import printable
from playbook_ls.drafting import create_playbook
from playbook_ls.markup import counted
from playbook_ls.references.graph import activity_names


def configure(parser: ArgumentParser) -> None:
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_indexed_workspace(arguments)
    path = create_playbook(workspace)
    names = list(activity_names(workspace, path))
    print(f"Drafted {path} with {counted(len(names), 'activity', 'activities')}. Edit it, then try:")
    print(printable(f"  playbook-ls tokens\n  playbook-ls compile {names[0]}"))
    return 0
