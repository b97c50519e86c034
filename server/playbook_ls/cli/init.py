"""`playbook-ls init`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import add_workspace, open_workspace
from playbook_ls.cli.terminal import printable, progress
from playbook_ls.drafting import create_playbook
from playbook_ls.references.graph import activity_names
from playbook_ls.workspace.indexing import index


def configure(parser: ArgumentParser) -> None:
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_workspace(arguments)
    with progress() as show:
        index(workspace, show)
    path = create_playbook(workspace)
    names = list(activity_names(workspace, path))
    print(f"Drafted {path} with {len(names):,} {'activity' if len(names) == 1 else 'activities'}. Edit it, then try:")
    print(printable(f"  playbook-ls tokens\n  playbook-ls compile {names[0]}"))
    return 0
