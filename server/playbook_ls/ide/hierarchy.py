"""What pulls in what: the graph of hard references, one step at a time, with their places."""

from playbook_ls.documents.span import Span
from playbook_ls.ide.cursor import activity_around
from playbook_ls.ide.usages import Sort, Subject, subject_at, usages
from playbook_ls.ide.users import overlaps
from playbook_ls.references.graph import Node, Shape, activities, edges, own_references, target
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace

Calls = dict[Node, list[Span]]


def node_at(workspace: Workspace, path: str, line: int, column: int) -> Node:
    """What the cursor refers to, or else what it stands in."""
    subject = subject_at(workspace, path, line, column)
    if subject and (subject.reference or not is_playbook(workspace, path)):
        return subject.node
    return _holder(workspace, path, line)


def _holder(workspace: Workspace, path: str, line: int) -> Node:
    activity = activity_around(workspace.document(path), line)
    return Node(Shape.ACTIVITY, path, activity.name) if activity else Node(Shape.FILE, path)


def pulled_in_by(workspace: Workspace, node: Node) -> Calls:
    """What a node pulls in, each with the places in the node that say so."""
    if node.shape is Shape.FILE and is_playbook(workspace, node.path):
        return {
            Node(Shape.ACTIVITY, node.path, name): [each.heading.span]
            for name, each in activities(workspace, node.path).items()
        }
    calls: Calls = {edge.target: [] for edge in edges(workspace, node) if edge.target}
    targets = {edge.reference: edge.target for edge in edges(workspace, node)}
    for reference in own_references(workspace, node) if node.shape is not Shape.FOLDER else ():
        if found := targets.get(reference.unplaced()):
            calls[found].append(reference.span)
    return calls


def pulling_in(workspace: Workspace, node: Node) -> Calls:
    """The activities and files that pull in a node or part of it, by a folder too, each with its places."""
    subjects = [Subject(Sort.FILE, node.path)]
    if node.shape in (Shape.FILE, Shape.SECTION):
        subjects += [Subject(Sort.FILE, folder) for folder in paths.folders_above(node.path)]
    calls: Calls = {}
    for source, reference, resolution in (usage for subject in subjects for usage in usages(workspace, subject)):
        found = target(workspace, source, reference, resolution) if resolution.hard else None
        if found and _brings(workspace, found, node):
            calls.setdefault(_holder(workspace, source, reference.span.line), []).append(reference.span)
    return calls


def _brings(workspace: Workspace, found: Node, node: Node) -> bool:
    if found.shape is Shape.FOLDER and node.shape is not Shape.FOLDER:
        return any(edge.resolution.path == node.path for edge in edges(workspace, found))
    return found.path == node.path and overlaps(workspace, node, found)
