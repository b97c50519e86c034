"""Following hard references: dependencies before their dependents, without recursion."""

from collections.abc import Iterator, Mapping, Sequence

from playbook_ls.compiler.context import Chain, Failure
from playbook_ls.compiler.options import traits
from playbook_ls.documents.reference import Form
from playbook_ls.references.graph import Edge, Node, Shape, edges, step
from playbook_ls.references.resolver import Fault
from playbook_ls.workspace.workspace import Workspace

_FAULTS = {
    Fault.MISSING: "does not exist",
    Fault.MISSING_HEADING: "has no such heading",
    Fault.WRONG_CASE: "is spelled in another letter case",
    Fault.OUTSIDE: "is outside the workspace",
}


class Walk:
    """Each node is reached once, however often `reach` is called."""

    def __init__(self, workspace: Workspace, agent: str | None, merged: Mapping[Node, Node] | None = None) -> None:
        """`merged` sends some nodes to others that stand in for them."""
        self.failures: list[Failure] = []
        self.chains: dict[Node, Chain | None] = {}
        self._workspace = workspace
        self._agent = agent
        self._merged = merged or {}

    def reach(self, roots: Sequence[Node]) -> list[Node]:
        order: list[Node] = []
        for root in roots:
            if root not in self.chains:
                order += self._descend(root)
        return order

    def _descend(self, root: Node) -> Iterator[Node]:
        workspace = self._workspace
        self.chains[root] = None
        stack = [(root, Chain(step(workspace, root)), iter(edges(workspace, root)))]
        active = {root}
        while stack:
            node, chain, remaining = stack[-1]
            edge = next(remaining, None)
            if edge is None:
                active.remove(stack.pop()[0])
                yield node
                continue
            target = edge.target and self._merged.get(edge.target, edge.target)
            if target is None:
                self._fail(node, chain, edge)
            elif target in active:
                names = " → ".join(Chain(step(workspace, target), chain).steps())
                self.failures.append(Failure(f"Cyclic dependency: {names}", node, edge.reference))
            elif target not in self.chains and self._is_for_agent(target):
                self.chains[target] = chain
                active.add(target)
                stack.append((target, Chain(step(workspace, target), chain), iter(edges(workspace, target))))

    def _is_for_agent(self, node: Node) -> bool:
        if not self._agent or node.shape not in (Shape.FILE, Shape.SECTION):
            return True
        return traits(self._workspace, node.path).is_for(self._agent)

    def _fail(self, node: Node, chain: Chain, edge: Edge) -> None:
        assert edge.reference
        assert edge.resolution.fault
        subject = "The skill " * (edge.reference.form is Form.NAME) + f"`{edge.reference.written}`"
        message = f"{subject} {_FAULTS[edge.resolution.fault]}: {' → '.join([*chain.steps(), edge.reference.written])}"
        self.failures.append(Failure(message, node, edge.reference))
