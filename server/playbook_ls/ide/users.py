"""Which activities get a file, a section or another activity."""

from playbook_ls.compiler.options import options, traits
from playbook_ls.compiler.parts import TEXTS
from playbook_ls.compiler.recipes import recipe
from playbook_ls.documents.headings import anchors, section_lines
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.references.graph import Node, Shape, activity_names, edges, roots
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


def activities_using(workspace: Workspace, playbook: str, node: Node) -> list[str]:
    """In playbook order. It follows the graph backwards and compiles nothing, so typing prose does not slow it."""
    dependents = _dependents(workspace, playbook)
    pending = [other for other in dependents if other.path == node.path and overlaps(workspace, node, other)]
    reached = set(pending)
    while pending:
        new = [other for other in dependents[pending.pop()] if other not in reached]
        reached.update(new)
        pending += new
    names = {other.name for other in reached if other.shape is Shape.ACTIVITY and other.path == playbook}
    if node.shape is Shape.ACTIVITY and node.path == playbook and node.name != ALWAYS:
        names.discard(node.name)
    leaving_out = _leaving_out(workspace, playbook).get(_layer(workspace, playbook, node), ())
    known = activity_names(workspace, playbook)
    return [name for name in known if (ALWAYS in names or name in names) and name not in leaving_out]


@derived
def _dependents(workspace: Workspace, playbook: str) -> dict[Node, list[Node]]:
    pending = roots(workspace, playbook)
    dependents: dict[Node, list[Node]] = {root: [] for root in pending}
    while pending:
        node = pending.pop()
        for edge in edges(workspace, node):
            if edge.target in dependents:
                dependents[edge.target].append(node)
            elif edge.target:
                dependents[edge.target] = [node]
                pending.append(edge.target)
    return dependents


@derived
def _leaving_out(workspace: Workspace, playbook: str) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for name in activity_names(workspace, playbook):
        for layer in recipe(workspace, playbook, name).without:
            names.setdefault(layer, set()).add(name)
    return names


def _layer(workspace: Workspace, playbook: str, node: Node) -> str:
    if node.shape not in TEXTS:
        return "tools" if node.shape is Shape.TOOLS else ""
    file = traits(workspace, node.path)
    return file.layer if file.layer in options(workspace, playbook).layers else file.default_layer


def overlaps(workspace: Workspace, node: Node, other: Node) -> bool:
    """Of two nodes of one file, whether they share text."""
    if node.shape is not Shape.SECTION or other.shape is not Shape.SECTION:
        return node == other or (node.shape is not Shape.ACTIVITY and other.shape is not Shape.ACTIVITY)
    document = workspace.document(node.path)
    known = anchors(document)
    first, second = known.get(node.name), known.get(other.name)
    if first is None or second is None:
        return True
    outer, inner = sorted((first, second), key=lambda heading: heading.span)
    return inner.span.line in section_lines(document, outer, inner.span.line + 1)
