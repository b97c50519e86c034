"""Where in the files a node, a part or a failure stands. The compiler itself keeps no positions."""

from playbook_ls.compiler.context import Failure
from playbook_ls.documents.headings import anchors
from playbook_ls.documents.reference import Reference
from playbook_ls.documents.span import START, Span
from playbook_ls.references.graph import Node, Shape, activities, own_references
from playbook_ls.workspace.workspace import Workspace


def node_span(workspace: Workspace, node: Node) -> Span:
    """The heading of a section or an activity; the start of anything else."""
    if node.shape is Shape.ACTIVITY and (activity := activities(workspace, node.path).get(node.name)):
        return activity.heading.span
    if node.shape is Shape.SECTION and (heading := anchors(workspace.document(node.path)).get(node.name)):
        return heading.span
    return START


def reference_spans(workspace: Workspace, node: Node, unplaced: Reference) -> list[Span]:
    """Where a node has this reference."""
    return [found.span for found in own_references(workspace, node) if found.unplaced() == unplaced]


def failure_span(workspace: Workspace, failure: Failure) -> Span:
    spans = reference_spans(workspace, failure.node, failure.reference) if failure.reference else []
    return spans[0] if spans else node_span(workspace, failure.node)
