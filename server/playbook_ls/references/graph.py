"""The graph of hard references. Nothing in it has a position, so typing prose never recomputes it."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from sys import maxsize

from msgspec import Struct

from playbook_ls.documents.document import Activity
from playbook_ls.documents.headings import anchors, section_lines
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.references.resolver import Resolution, has_hard_references, resolutions, resolve, unplaced_references
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored, markdown_under
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace


class Shape(StrEnum):
    FILE = "file"
    SECTION = "section"
    FOLDER = "folder"
    ACTIVITY = "activity"  # or `Always`
    REGISTRY = "registry"  # `Skill: *`, as seen from the file at `path`
    TOOLS = "tools"


class Node(Struct, frozen=True, order=True, gc=False, cache_hash=True):
    shape: Shape
    path: str
    name: str = ""  # of the section or the activity


class Edge(Struct, frozen=True, gc=False):
    target: Node | None  # None if the reference is broken
    reference: Reference | None  # unplaced; None from a folder to its files
    resolution: Resolution


def label(workspace: Workspace, node: Node) -> str:
    """The node as a source: `rules/style.md#naming`, `rules/`, `PLAYBOOK.md#debug`."""
    path = workspace.label(node.path)
    if node.shape is Shape.REGISTRY:
        return "Skill: *"
    if node.shape is Shape.FOLDER:
        return f"{path or '.'}/"
    return f"{path}#{node.name.lower()}" if node.name else path


def step(workspace: Workspace, node: Node) -> str:
    """The node as one step of a chain, where an activity goes by its name."""
    return node.name if node.shape is Shape.ACTIVITY else label(workspace, node)


@derived
def activities(workspace: Workspace, path: str) -> dict[str, Activity]:
    """A playbook's `Always` and activities by name. Of two with one name, the first."""
    found: dict[str, Activity] = {}
    if playbook := workspace.document(path).playbook:
        for activity in (*filter(None, [playbook.always]), *playbook.activities):
            found.setdefault(activity.name, activity)
    return found


@compared
def activity_names(workspace: Workspace, path: str) -> dict[str, int]:
    """The activities of a playbook, each with its place in it."""
    names = (name for name in activities(workspace, path) if name != ALWAYS)
    return {name: place for place, name in enumerate(names)}


def own_references(workspace: Workspace, node: Node) -> list[Reference]:
    """The references in a node's text that may be hard. A section takes its file's `requires` too."""
    if node.shape is Shape.ACTIVITY:
        activity = activities(workspace, node.path).get(node.name)
        return list(activity.requires) if activity else []
    document, lines = workspace.document(node.path), range(maxsize)
    if node.shape is Shape.SECTION and (heading := anchors(document).get(node.name)):
        lines = section_lines(document, heading, maxsize)
    body = document.first_body_line
    return [
        found
        for found in document.references
        if (found.form is Form.IMPORT and found.span.line in lines) or (found.declared and found.span.line < body)
    ]


@compared
def _items(workspace: Workspace, path: str) -> dict[str, tuple[Reference, ...]]:
    """Typing in a description leaves these the same objects, which are quick to compare."""
    return {name: activity.requires for name, activity in activities(workspace, path).items()}


@compared
def _activity_references(workspace: Workspace, path: str) -> dict[str, tuple[Reference, ...]]:
    return {name: tuple([item.unplaced() for item in items]) for name, items in _items(workspace, path).items()}


@compared
def _references(workspace: Workspace, node: Node) -> tuple[Reference, ...]:
    if node.shape is Shape.ACTIVITY:
        return _activity_references(workspace, node.path).get(node.name, ())
    return tuple([found.unplaced() for found in own_references(workspace, node)])


@compared
def edges(workspace: Workspace, node: Node) -> tuple[Edge, ...]:
    """What a node depends on, in the order written."""
    if node.shape is Shape.FOLDER:
        return tuple(
            Edge(Node(Shape.FILE, path), None, Resolution(path)) for path in _folder_files(workspace, node.path)
        )
    if node.shape in (Shape.REGISTRY, Shape.TOOLS):
        return ()
    found = [(reference, resolve(workspace, node.path, reference)) for reference in _references(workspace, node)]
    return tuple(Edge(target(workspace, node.path, *pair), *pair) for pair in found if pair[1].hard)


def _folder_files(workspace: Workspace, folder: str) -> Iterator[str]:
    # Ignored files differ between machines, so they come only with a folder that is itself ignored.
    wholly_ignored = is_git_ignored(workspace, paths.child(folder, "SKILL.md"))
    for path in dict.fromkeys(real for _, real in markdown_under(workspace, folder)):
        if not is_playbook(workspace, path) and (wholly_ignored or not is_git_ignored(workspace, path)):
            yield path


def target(workspace: Workspace, source: str, reference: Reference, resolution: Resolution) -> Node | None:
    """The node that a hard reference brings in."""
    path, name = resolution.path, resolution.fragment
    if resolution.fault:
        return None
    if path is None:
        return Node(Shape.REGISTRY, source)
    if reference.cues & Cue.TOOLS:
        return Node(Shape.TOOLS, path)
    if resolution.is_folder:
        return Node(Shape.FOLDER, path)
    if name and paths.is_named_playbook(path):
        name = name.strip("-\ufe0f") if name.strip("-\ufe0f") in activity_names(workspace, path) else name
        if name in activity_names(workspace, path):
            return Node(Shape.ACTIVITY, path, name)
        if name == ALWAYS.lower():
            return Node(Shape.ACTIVITY, path, ALWAYS)
    return Node(Shape.SECTION if name else Shape.FILE, path, name)


def roots(workspace: Workspace, path: str) -> list[Node]:
    """The nodes that a file is made of: a playbook's `Always` and activities, or else the file."""
    if is_playbook(workspace, path):
        return [Node(Shape.ACTIVITY, path, name) for name in (ALWAYS, *activity_names(workspace, path))]
    return [Node(Shape.FILE, path)]


@derived
def _hard_targets(workspace: Workspace, path: str, shape: Shape, only: Callable[[str], bool]) -> list[tuple[int, Node]]:
    found = []
    references = unplaced_references(workspace, path)
    for index, resolution in enumerate(resolutions(workspace, path)):
        node = target(workspace, path, references[index], resolution) if resolution.hard else None
        if node and node.shape is shape and only(node.path):
            found.append((index, node))
    return found


def _any_path(path: str) -> bool:
    return True


def hard_targets(
    workspace: Workspace, path: str, shape: Shape, only: Callable[[str], bool] = _any_path
) -> list[tuple[Reference, Node]]:
    """The file's hard references to nodes of one shape, and of those `only` the paths that pass a test."""
    if not has_hard_references(workspace, path):
        return []
    references = workspace.document(path).references
    return [(references[index], node) for index, node in _hard_targets(workspace, path, shape, only)]
