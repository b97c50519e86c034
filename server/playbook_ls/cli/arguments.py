"""The options that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from playbook_ls.cli.terminal import progress
from playbook_ls.errors import UsageError
from playbook_ls.workspace.catalog import default_playbook
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace


def add_workspace(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        type=Path,
        metavar="FOLDER",
        help="read files in this outside folder too",
    )
    parser.add_argument("--user", action="store_true", help="include your own user-level instructions and skills")


def add_playbook(parser: ArgumentParser) -> None:
    parser.add_argument("--playbook", type=Path, metavar="FILE", help="the playbook, if there are several")


def add_format(parser: ArgumentParser, *more: str) -> None:
    parser.add_argument("--format", choices=("text", "json", *more), default="text")


def open_workspace(arguments: Namespace) -> Workspace:
    """The workspace of a command that called `add_workspace`."""
    workspace = Workspace(arguments.directory, arguments.allow, arguments.user)
    if isinstance(problem := workspace.settings_or_problem(), str):
        raise UsageError(problem)
    return workspace


def open_indexed_workspace(arguments: Namespace) -> Workspace:
    """For a command that reads most of the workspace."""
    from playbook_ls.workspace.indexing import index

    workspace = open_workspace(arguments)
    with progress() as show:
        index(workspace, show)
    return workspace


def find_playbook(workspace: Workspace, arguments: Namespace) -> str | None:
    """The playbook of a command that called `add_playbook`, if the workspace has one."""
    if arguments.playbook is None:
        return default_playbook(workspace)
    path = workspace.path_of(workspace.root / arguments.playbook)
    if not is_playbook(workspace, path):
        raise UsageError(f"{arguments.playbook} is not a PLAYBOOK.md with an `Activities` heading.")
    return path


def require_playbook(workspace: Workspace, arguments: Namespace) -> str:
    playbook = find_playbook(workspace, arguments)
    if playbook is None:
        raise UsageError("There is no PLAYBOOK.md with an `Activities` heading here. `playbook-ls init` drafts one.")
    return playbook
