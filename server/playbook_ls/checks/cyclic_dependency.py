"""Playbook items, `requires` entries or imports lead back to where they started.

No order puts each file after what it depends on, so the compile fails. Every reference on the cycle is marked.
Remove one of them, or move what both files need into a third. Plain links are never part of a cycle.

```markdown
<!-- in AGENTS.md -->
@CLAUDE.md
<!-- in CLAUDE.md -->
@AGENTS.md
```
"""

from collections.abc import Iterator
from itertools import pairwise

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.reference import Form
from playbook_ls.documents.span import Span
from playbook_ls.references.cycles import cycle_through, cyclic_edges
from playbook_ls.references.expansion import COMPILER, expanders
from playbook_ls.references.graph import Node, edges, own_references, step
from playbook_ls.references.requirements import is_foreign
from playbook_ls.references.resolver import has_hard_references
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace

# In a larger tangle, a path for every reference would take quadratic time, and be too long to read.
_LARGEST_TRACED = 200


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    if not has_hard_references(workspace, path):
        return
    marked: set[Span] = set()
    for (node, target), size in cyclic_edges(workspace).get(path, {}).items():
        if node == target and _wraps_its_program(workspace, node):
            continue
        traced = size <= _LARGEST_TRACED
        cycle = cycle_through(workspace, node, target) if traced else [node, target]
        names = " → ".join(step(workspace, each) for each in cycle) + ("" if traced else f" → … ({size:,} files)")
        message = f"Cyclic dependency: {names}. Nothing that needs these can be compiled. Remove one of the references."
        related = tuple(
            Related(start.path, span, f"{step(workspace, start)} depends on {step(workspace, end)}")
            for start, end in pairwise(cycle[1:])
            for span in _spans(workspace, start).get(end, ())[:1]
        )
        for span in _spans(workspace, node).get(target, ()):
            if span not in marked:
                marked.add(span)
                yield Diagnostic(span, Severity.ERROR, message, related)


def _wraps_its_program(workspace: Workspace, node: Node) -> bool:
    """A skill is often named after the program that it requires."""
    own = [edge.reference for edge in edges(workspace, node) if edge.target == node]
    return all(
        each and each.form is Form.NAME and is_foreign(workspace, node.path, each) for each in own
    ) and COMPILER not in expanders(workspace, node.path)


@derived
def _spans(workspace: Workspace, node: Node) -> dict[Node | None, list[Span]]:
    """Where a node refers to each of its dependencies."""
    targets = {edge.reference: edge.target for edge in edges(workspace, node) if edge.reference}
    spans: dict[Node | None, list[Span]] = {}
    for reference in own_references(workspace, node) if targets else ():
        spans.setdefault(targets.get(reference.unplaced()), []).append(reference.span)
    return spans
