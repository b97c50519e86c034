"""The graph of hard references as plain records, ready to be drawn."""

from msgspec import Struct

from playbook_ls.compiler.locations import node_span, reference_spans
from playbook_ls.hosts.host import Kind
from playbook_ls.references.graph import Edge, Node, Shape, activities, edges, roots, step
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.catalog import display_name, files_of
from playbook_ls.workspace.roles import is_skill_file
from playbook_ls.workspace.workspace import Workspace


class GraphNode(Struct, frozen=True):
    id: str
    label: str
    kind: str  # a `Shape`, or `skill` or `missing`
    path: str  # of a `missing` node, the file that refers to it
    line: int  # from 0
    cycle: bool = False


class GraphEdge(Struct, frozen=True):
    source: str
    target: str
    cycle: bool = False


class Graph(Struct, frozen=True):
    nodes: tuple[GraphNode, ...]
    edges: tuple[GraphEdge, ...]


def dependency_graph(workspace: Workspace, playbook: str | None) -> Graph:
    """All that a playbook reaches. Without one: the entry files, and every file that has a hard reference."""
    pending = _starts(workspace, playbook)
    ids = {node: _id(workspace, node) for node in pending}
    missing: dict[str, GraphNode] = {}
    links: dict[tuple[str, str], None] = {}
    for node in pending:
        for edge in edges(workspace, node):
            if edge.target is None:
                broken = _missing(workspace, node, edge)
                links[ids[node], missing.setdefault(broken.id, broken).id] = None
                continue
            if edge.target not in ids:
                ids[edge.target] = _id(workspace, edge.target)
                pending.append(edge.target)
            links[ids[node], ids[edge.target]] = None
    cyclic = _on_cycles(list(links))
    tangled = {source for source, _ in cyclic}
    nodes = [_described(workspace, node, name, name in tangled) for node, name in ids.items()]
    return Graph((*nodes, *missing.values()), tuple(GraphEdge(*link, link in cyclic) for link in links))


def _on_cycles(links: list[tuple[str, str]]) -> set[tuple[str, str]]:
    """Among these links alone: the workspace's own cycles would take parsing every file."""
    from networkx import DiGraph, strongly_connected_components

    tangles = strongly_connected_components(DiGraph(links))
    tangle_of = {name: number for number, tangle in enumerate(tangles) for name in tangle}
    return {(source, target) for source, target in links if tangle_of[source] == tangle_of[target]}


def _starts(workspace: Workspace, playbook: str | None) -> list[Node]:
    if playbook is not None:
        return [node for node in roots(workspace, playbook) if node.name in activities(workspace, playbook)]
    entries = [Node(Shape.FILE, path) for path in files_of(workspace, Kind.ENTRY)]
    every = (node for path in instruction_files(workspace) for node in roots(workspace, path))
    return list(dict.fromkeys([*entries, *(node for node in every if edges(workspace, node))]))


def _id(workspace: Workspace, node: Node) -> str:
    return f"{node.shape}:{workspace.label(node.path)}" + (f"#{node.name}" if node.name else "")


def _described(workspace: Workspace, node: Node, name: str, cycle: bool) -> GraphNode:
    text, kind = step(workspace, node), node.shape.value
    if node.shape is Shape.FILE and is_skill_file(node.path):
        text, kind = display_name(workspace, node.path), "skill"
    return GraphNode(name, text, kind, node.path, node_span(workspace, node).line, cycle)


def _missing(workspace: Workspace, node: Node, edge: Edge) -> GraphNode:
    assert edge.reference
    written, spans = edge.reference.written, reference_spans(workspace, node, edge.reference)
    name = f"missing:{workspace.label(node.path)}:{written}"
    return GraphNode(name, written, "missing", node.path, spans[0].line if spans else 0)
