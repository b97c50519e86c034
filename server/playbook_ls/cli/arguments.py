"""The options that several commands share, and the workspace and the playbook that they choose."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playbook_ls.cli.terminal import progress
from playbook_ls.errors import UsageError
from playbook_ls.workspace.catalog import default_playbook
from playbook_ls.workspace.paths import is_named_playbook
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


def add_agent(parser: ArgumentParser) -> None:
    parser.add_argument("--agent", metavar="NAME", help="leave out the files that are only for other agents")


def add_format(parser: ArgumentParser, *more: str) -> None:
    parser.add_argument("--format", choices=("text", "json", *more), default="text", help="default: text")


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
        raise UsageError(no_playbook(workspace))
    return playbook


def no_playbook(workspace: Workspace) -> str:
    project = project_around(workspace.root)
    if project != workspace.root:
        return f"There is no playbook here. For the one above, add `-C {os.path.relpath(project)}`."
    return "There is no PLAYBOOK.md with an `Activities` heading here. `playbook-ls init` drafts one."


def served_folder(arguments: Namespace) -> Path:
    """The folder that `mcp` serves and `log` reports on. Hosts start servers wherever the user happens to be."""
    return project_around(Path.cwd()) if arguments.directory == Path() else Path(arguments.directory)


def project_around(start: Path) -> Path:
    """The nearest folder with a playbook, from `start` up to the top of its git repository; else `start`."""
    folders = [start, *start.parents]
    top = next((depth for depth, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    return next((folder for folder in folders[: top + 1] if any(map(is_named_playbook, os.listdir(folder)))), start)
