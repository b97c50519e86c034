"""The whole workspace's dependency graph, and the cycles in it."""

from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

from playbook_ls.references.graph import Node, edges, roots
from playbook_ls.references.reach import instruction_files
from playbook_ls.references.resolver import has_hard_references
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.workspace import Workspace

if TYPE_CHECKING:
    from networkx import DiGraph


@compared
def _dependent_files(workspace: Workspace) -> list[str]:
    return [path for path in instruction_files(workspace) if has_hard_references(workspace, path)]


@compared
def dependencies(workspace: Workspace) -> dict[Node, tuple[Node, ...]]:
    """Every node that depends on anything, with what it depends on."""
    pending = [node for path in _dependent_files(workspace) for node in roots(workspace, path)]
    seen = set(pending)
    graph: dict[Node, tuple[Node, ...]] = {}
    for node in pending:
        if targets := tuple(dict.fromkeys(edge.target for edge in edges(workspace, node) if edge.target)):
            graph[node] = targets
            pending += [target for target in targets if target not in seen]
            seen.update(targets)
    return graph


@derived
def network(workspace: Workspace) -> "DiGraph[Node]":
    """`dependencies` in networkx, which takes long to import: ask only when it is needed."""
    from networkx import DiGraph

    graph: DiGraph[Node] = DiGraph()
    graph.add_edges_from((node, target) for node, targets in dependencies(workspace).items() for target in targets)
    return graph


@compared
def cyclic_edges(workspace: Workspace) -> dict[str, dict[tuple[Node, Node], int]]:
    """Every edge on a cycle, by the path it starts in, with the number of nodes that its cycles tangle together.

    Edges, because a dense graph has too many cycles to list.
    """
    graph = dependencies(workspace)
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        from networkx import strongly_connected_components
    else:
        return {}
    found: dict[str, dict[tuple[Node, Node], int]] = {}
    for tangle in strongly_connected_components(network(workspace)):
        for node in sorted(tangle):
            for target in graph.get(node, ()):
                if target in tangle:
                    found.setdefault(node.path, {})[node, target] = len(tangle)
    return found


def cycle_through(workspace: Workspace, node: Node, target: Node) -> list[Node]:
    """The shortest cycle through an edge of `cyclic_edges`, from `node` back to it."""
    from networkx import bidirectional_shortest_path

    return [node, *bidirectional_shortest_path(network(workspace), target, node)]
