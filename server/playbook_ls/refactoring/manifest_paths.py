"""The paths in plugin manifests and marketplaces. A host silently loses a component whose path there is stale."""

import json
import re
from collections.abc import Iterator

import yaml

from playbook_ls.documents.span import Span
from playbook_ls.edits import TextEdit
from playbook_ls.hosts import HOSTS
from playbook_ls.refactoring.overlay import Moves, after_moves
from playbook_ls.workspace import paths
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

# What YAML reads otherwise than JSON. One character stands in for each, which keeps the columns.
_NOT_YAML = re.compile(r"[\t\x7f-\x9f\u2028\u2029]|\\(?=u[dD])")


def manifest_edits(workspace: Workspace, moves: Moves) -> Iterator[TextEdit]:
    plugins = [host.plugins for host in HOSTS.values() if host.plugins]
    folders = {folder for old, _ in moves for folder in paths.folders_above(old)}
    files = {(folder, name) for each in plugins for folder in folders for name in each.manifests}
    files |= {("", each.marketplace) for each in plugins if each.marketplace}
    for folder, name in sorted(files):
        found = locate(workspace, paths.child(folder, name))
        if found is None or paths.is_outside(found.path) or not name.endswith(".json"):
            continue
        text = "\n".join(workspace.lines(found.path))
        if any(paths.name_of(old) in text for old, _ in moves) and (root := _placed(text)):
            yield from _edits(workspace, moves, found.path, root, folder)


def _placed(text: str) -> yaml.Node | None:
    """JSON is YAML, whose parser keeps positions."""
    try:
        json.loads(text)  # PyYAML has no limit on depth
        node: yaml.Node | None = yaml.compose(_NOT_YAML.sub(" ", text), yaml.CSafeLoader)
    except (ValueError, RecursionError, yaml.YAMLError):
        return None
    return node


def _edits(workspace: Workspace, moves: Moves, path: str, root: yaml.Node, folder: str) -> Iterator[TextEdit]:
    pending = [(root, folder)]
    for node, base in pending:
        if isinstance(node, yaml.SequenceNode):
            pending += [(item, base) for item in node.value]
        elif isinstance(node, yaml.MappingNode):
            # The paths of a marketplace's entry start at its `source`.
            source = next((value.value for key, value in node.value if key.value == "source"), None)
            inner = workspace.join(base, source) if isinstance(source, str) else base
            pending += [(value, base if key.value == "source" else inner) for key, value in node.value]
        elif node.value.startswith("./") and locate(workspace, old := workspace.join(base, node.value)):
            route = paths.relative(after_moves(moves, old), after_moves(moves, base))
            if route != paths.relative(old, base):
                text = ("" if route.startswith("..") else "./") + route + "/" * node.value.endswith("/")
                start, end = node.start_mark, node.end_mark
                yield TextEdit(
                    path, Span(start.line, start.column, end.line, end.column), json.dumps(text, ensure_ascii=False)
                )
