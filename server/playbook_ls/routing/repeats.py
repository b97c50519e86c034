"""Passages that two parts of one compiled context both hold."""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from playbook_ls.compiler.recipes import recipe
from playbook_ls.compiler.texts import excerpt, file_lines
from playbook_ls.documents.span import Span, moved, span_between
from playbook_ls.hosts.host import Kind
from playbook_ls.references.graph import Node, Shape, activities, edges
from playbook_ls.routing.contexts import activity_nodes, file_nodes
from playbook_ls.routing.tally import Tally
from playbook_ls.wording.passages import fingerprints, repeated_passages
from playbook_ls.workspace.catalog import files_of, playbooks
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.workspace import Workspace


class Root(Struct, frozen=True):
    """What is compiled: an activity, or an entry file with its imports."""

    path: str
    activity: str = ""


class Repeat(Struct, frozen=True):
    text: str
    span: Span
    other: Node
    other_span: Span
    root: Root


_Pair = tuple[Node, Node, Root]


def repeats_in(workspace: Workspace, path: str) -> Iterator[Repeat]:
    """Each passage of a file that another part of some context has already brought."""
    reported: list[Span] = []
    for node, other, root in _pairs_in(workspace, path) if _has_pairs(workspace) else ():
        (line, text), (other_line, other_text) = _located(workspace, node), _located(workspace, other)
        for passage in repeated_passages(other_text, text):
            span = _span(line, text, passage.span)
            if not any(earlier.holds(span.line, span.column) for earlier in reported):
                reported.append(span)
                other_span = _span(other_line, other_text, passage.earlier_span)
                yield Repeat(text[slice(*passage.span)], span, other, other_span, root)


@compared
def _has_pairs(workspace: Workspace) -> bool:
    return bool(_pairs(workspace))


@compared
def _pairs_in(workspace: Workspace, path: str) -> list[_Pair]:
    return _pairs(workspace).get(path, [])


@compared
def _pairs(workspace: Workspace) -> dict[str, list[_Pair]]:
    """By file, each node that shares a passage with an earlier node of one context."""
    contexts, suspects = _contexts(workspace), _suspects(workspace)
    roots: dict[tuple[Node, ...], Root] = {}
    for nodes, root in contexts.items() if suspects else ():
        roots.setdefault(tuple(filter(suspects.__contains__, nodes)), root)
    pairs: dict[tuple[Node, Node], Root] = {}
    for nodes, root in roots.items():
        first: dict[int, Node] = {}
        for node in nodes:
            for other in sorted({first.setdefault(found, node) for found in suspects[node]}):
                if not _overlap(workspace, node, other):
                    pairs.setdefault((node, other), root)
    by_file: dict[str, list[_Pair]] = {}
    for (node, other), root in pairs.items():
        by_file.setdefault(node.path, []).append((node, other, root))
    return by_file


@compared
def _suspects(workspace: Workspace) -> dict[Node, frozenset[int]]:
    """The fingerprints that each node shares with any other. Typing seldom changes them."""
    return _tally(workspace).shared({node: _fingerprints(workspace, node) for node in _nodes(workspace)})


@derived
def _tally(workspace: Workspace) -> Tally[Node]:
    """It reads nothing, so it outlives edits."""
    return Tally()


@compared
def _contexts(workspace: Workspace) -> dict[tuple[Node, ...], Root]:
    found: dict[tuple[Node, ...], Root] = {}
    for playbook in playbooks(workspace):
        for name, nodes in activity_nodes(workspace, playbook).items():
            found.setdefault(nodes, Root(playbook, name))
    for path in files_of(workspace, Kind.ENTRY):
        if edges(workspace, Node(Shape.FILE, path)):
            found.setdefault(file_nodes(workspace, path), Root(path))
    return found


@compared
def _nodes(workspace: Workspace) -> set[Node]:
    return {node for nodes in _contexts(workspace) for node in nodes if node.shape is not Shape.TOOLS}


@compared
def _fingerprints(workspace: Workspace, node: Node) -> frozenset[int]:
    if node.shape is Shape.ACTIVITY:
        return fingerprints(recipe(workspace, node.path, node.name).prose)
    return fingerprints(excerpt(workspace, node).text)


def _overlap(workspace: Workspace, a: Node, b: Node) -> bool:
    """A section and the file around it are compiled as one."""
    if a == b or a.path != b.path or Shape.ACTIVITY in (a.shape, b.shape):
        return a == b
    mine, theirs = excerpt(workspace, a).lines, excerpt(workspace, b).lines
    return mine.start in theirs or theirs.start in mine


def _located(workspace: Workspace, node: Node) -> tuple[int, str]:
    """A node's first line and its text, with blank lines for those that are not compiled."""
    if node.shape is Shape.ACTIVITY:
        prose = activities(workspace, node.path)[node.name].prose
        kept = {number: line for each in prose for number, line in enumerate(each.text.split("\n"), each.span.line)}
        return min(kept), "\n".join(kept.get(number, "") for number in range(min(kept), max(kept) + 1))
    covered, lines = excerpt(workspace, node).lines, file_lines(workspace, node.path)
    return covered.start, "\n".join(line or "" for line in lines[covered.start : covered.stop])


def _span(first_line: int, text: str, offsets: tuple[int, int]) -> Span:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    return moved(span_between(starts, *offsets), first_line)
