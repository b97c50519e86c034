"""Telling `requires` from other tools' keys of that name, which list programs, packages, servers and inputs."""

import re

from playbook_ls.documents.reference import Form, Reference
from playbook_ls.references.evidence.grounds import PROJECT_FOLDERS, is_project_file
from playbook_ls.references.homes import home_of
from playbook_ls.references.resolver import resolutions, unplaced_references
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import find_named, roles
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace

_NAME = re.compile(r"[\w:-]+")
_TOOL = re.compile(r"^mcp-|-(?:mcp|cli|sdk|server|key|token)$")


def is_foreign(workspace: Workspace, path: str, reference: Reference) -> bool:
    """Of an entry that no playbook compiles: whether it names something else than instructions."""
    target = reference.target
    if reference.form is not Form.NAME:
        return _is_foreign_path(workspace, path, target)
    return not _NAME.fullmatch(target) or bool(_TOOL.search(target)) or _is_run(workspace, path, target)


def is_among_foreign(workspace: Workspace, path: str) -> bool:
    """Whether the file's list, or the workspace's lists together, mostly name other things than skills."""
    pairs = zip(unplaced_references(workspace, path), resolutions(workspace, path), strict=True)
    own = [(each.target, found.path) for each, found in pairs if each.declared]
    has_plain_word = any(target.isalnum() or target.isupper() for target, _ in own)
    if len(own) > 1 and has_plain_word and not any(found for _, found in own):
        return True
    found, unfound = required_names(workspace)
    return unfound > max(found, 2)


def _is_foreign_path(workspace: Workspace, path: str, target: str) -> bool:
    if not (paths.is_markdown(target) or target.endswith("/")):
        return True
    if target.startswith(("./", "../")):
        return False
    # In a published library, these are inputs from the user's project.
    is_input = is_project_file(target) or target.partition("/")[0] in PROJECT_FOLDERS
    return " " in target or "://" in target or (is_input and home_of(workspace, paths.parent(path)).published)


def _is_run(workspace: Workspace, path: str, name: str) -> bool:
    """The file's text runs or installs it."""
    command = re.compile(rf"(?:^[ $]*|`){re.escape(name)} +[^\s`]|\binstall (?:-\S+ )*{re.escape(name)}(?![\w-])")
    return any(name in line and command.search(line) for line in workspace.lines(path))


@compared
def required_names(workspace: Workspace) -> tuple[int, int]:
    """How many of the names under `requires`, in all files, are skills, and how many are not."""
    every = ((path, each) for path in roles(workspace) for each in _names_required_by(workspace, path))
    found = {name: find_named(workspace, name, path) is not None for path, name in every}
    return sum(found.values()), len(found) - sum(found.values())


def _names_required_by(workspace: Workspace, path: str) -> list[str]:
    return [each.target for each in unplaced_references(workspace, path) if each.declared and each.form is Form.NAME]
