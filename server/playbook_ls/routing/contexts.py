"""Which nodes are compiled together. It follows references only, so typing prose recomputes nothing here."""

from playbook_ls.compiler.options import Options, options
from playbook_ls.compiler.parts import own_part
from playbook_ls.compiler.recipes import recipe
from playbook_ls.compiler.walk import Walk
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.errors import UnreadableError
from playbook_ls.references.graph import Node, Shape, activity_names
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


@compared
def activity_nodes(workspace: Workspace, playbook: str) -> dict[str, tuple[Node, ...]]:
    """For each activity, the nodes whose text or tools it gets."""
    return {name: _activity_nodes(workspace, playbook, name) for name in activity_names(workspace, playbook)}


@compared
def _activity_nodes(workspace: Workspace, playbook: str, name: str) -> tuple[Node, ...]:
    roots = [Node(Shape.ACTIVITY, playbook, each) for each in (ALWAYS, name)]
    return _given(workspace, roots, options(workspace, playbook), recipe(workspace, playbook, name).without)


@compared
def file_nodes(workspace: Workspace, path: str) -> tuple[Node, ...]:
    """A file and what it imports."""
    return _given(workspace, [Node(Shape.FILE, path)], options(workspace, None), frozenset())


def _given(workspace: Workspace, roots: list[Node], chosen: Options, without: frozenset[str]) -> tuple[Node, ...]:
    layers = ((node, _layer(workspace, node, chosen)) for node in Walk(workspace, None).reach(roots))
    return tuple(node for node, layer in layers if layer and layer not in without)


@compared
def _layer(workspace: Workspace, node: Node, chosen: Options) -> str | None:
    """None if the node brings no text of its own."""
    if node.shape is Shape.TOOLS:
        return "tools"
    try:
        part = own_part(workspace, node, chosen) if node.shape is not Shape.REGISTRY else None
    except UnreadableError:
        return None
    return part.layer if part and not part.pointer else None
