"""A Markdown link is meant to resolve, unless it is a blank, a site's own link, or one in a template."""

import re

from playbook_ls.documents.mentioned_paths import variable_of
from playbook_ls.documents.reference import Cue, Reference
from playbook_ls.hosts.host import Kind
from playbook_ls.references.evidence.grounds import (
    PROJECT_FOLDERS,
    Ground,
    is_blank,
    is_ignored,
    is_own_variable,
    is_project_file,
    is_stand_in,
)
from playbook_ls.references.evidence.scene import Scene
from playbook_ls.references.homes import Home, home_of
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_ADDRESS = re.compile(r"~.*|www\..*|[^@]*@.*|.*\.(?:com|org|io|net|dev|ai)")
_LINE = re.compile(r":\d{1,9}(?:[-:]\d{1,9})?$")


def ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    home, target = home_of(workspace, paths.parent(source)), reference.target.replace("\\", "/")
    variable = variable_of(target)
    rest = target[len(variable) :]
    if is_blank(rest) or is_ignored(workspace, home, rest):
        return Ground.NONE
    # A published Cursor rule links to the files of whoever installs it.
    if (reference.cues & Cue.ATTACHED and ".cursor/" not in source) or _is_served(workspace, source, target):
        return Ground.NONE
    if variable:
        return Ground.STRONG if is_own_variable(variable, home) else Ground.NONE
    return _plain_ground(workspace, home, target)


def _is_served(workspace: Workspace, source: str, target: str) -> bool:
    """`app.py:12` for a line of a file, or a page of a documentation site by the address that it is built to."""
    if line := _LINE.search(target):
        files = [workspace.join(base, target[: line.start()]) for base in (paths.parent(source), "")]
    elif role(workspace, source) is None:
        page = workspace.join(paths.parent(source), target.removesuffix(".html"))
        files = [page + ending for ending in (".md", ".mdx")]
    else:
        return False
    return any(locate(workspace, file) for file in files)


def _plain_ground(workspace: Workspace, home: Home, target: str) -> Ground:
    first, is_file = target.lstrip("/").partition("/")[0], "." in paths.name_of(target).strip(".")
    if _ADDRESS.fullmatch(first):
        return Ground.NONE
    # A site's own link, in pages copied from it, or a path on somebody's machine.
    if paths.is_outside(target) and (not home.has(first.lower()) or (home.published and not is_file)):
        return Ground.NONE if home.published or not paths.is_markdown(target) else Ground.STRONG
    if not is_file:
        # GitHub serves `../../issues`.
        inside = not paths.is_outside(workspace.join(home.folder, target))
        rooted = target.startswith(("./", "../")) or ("/" in target and home.has(first.lower()))
        return Ground.STRONG if inside and (rooted or (target.endswith("/") and not home.published)) else Ground.NONE
    if home.published and (is_project_file(target) or (first in PROJECT_FOLDERS and home.skill is None)):
        return Ground.WEAK
    return Ground.STRONG


def was_meant(scene: Scene, reference: Reference, ground: Ground) -> bool:
    if scene.kind in (Kind.ENTRY, Kind.PLAYBOOK):
        return True
    around = scene.around(reference)
    if scene.is_specimen and not scene.sound_neighbours(reference, around):
        return False
    if ground is Ground.WEAK:
        is_sent = scene.home.skill is not None and around.is_pointed_at()
        return (is_sent and not scene.teaches) or bool(scene.sound_neighbours(reference, around))
    may_be_shown = scene.teaches or scene.home.published
    return not (may_be_shown and (is_stand_in(reference.target) or (scene.teaches and around.is_said_to_be_example())))
