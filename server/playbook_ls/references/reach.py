"""Which files are instruction files: those with a role, and the Markdown that they depend on or link to."""

from playbook_ls.documents.reference import Form
from playbook_ls.references.graph import Node, Shape, edges
from playbook_ls.references.resolver import resolutions, unplaced_references
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import roles
from playbook_ls.workspace.discovery import is_excluded
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace


@compared
def ordinary_files_reached(workspace: Workspace, path: str) -> tuple[tuple[str, bool], ...]:
    """The Markdown with no role that a file links to, and whether it is compiled in."""
    reached: list[tuple[str, bool]] = []
    for reference, found in zip(unplaced_references(workspace, path), resolutions(workspace, path), strict=True):
        if found.path is None or not (found.hard or reference.form is Form.LINK):
            continue
        if not found.is_folder:
            reached.append((found.path, found.hard))
        elif found.hard:
            reached += [(edge.resolution.path or "", True) for edge in edges(workspace, Node(Shape.FOLDER, found.path))]
    return tuple(
        (target, hard)
        for target, hard in dict.fromkeys(reached)
        if paths.is_markdown(target) and not paths.is_outside(target) and role(workspace, target) is None
    )


@compared
def reached_files(workspace: Workspace) -> frozenset[str]:
    """The instruction files that have no role. The links of a file that is itself only linked to lead no further."""
    pending = list(roles(workspace))
    linked: set[str] = set()
    required: set[str] = set()
    while pending:
        for target, hard in ordinary_files_reached(workspace, pending.pop()):
            linked.add(target)
            if hard and target not in required:
                required.add(target)
                pending.append(target)
    return frozenset(path for path in linked if not is_excluded(workspace, path))


@compared
def instruction_files(workspace: Workspace) -> tuple[str, ...]:
    return tuple(sorted(path for path in {*roles(workspace), *reached_files(workspace)} if not paths.is_outside(path)))


def is_instruction_file(workspace: Workspace, path: str) -> bool:
    if paths.is_outside(path) or is_excluded(workspace, path):
        return False
    return role(workspace, path) is not None or (workspace.indexed and path in reached_files(workspace))
