"""Who acts on the `@` imports of a file. Where nobody does, they are prose."""

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts import HOSTS
from playbook_ls.hosts.host import Kind
from playbook_ls.references.graph import Node, activities, edges, roots
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

COMPILER = "playbook"
_EXPANDED = {host.name: host.imports.kinds for host in HOSTS.values() if host.imports and host.imports.documented}


@compared
def expanders(workspace: Workspace, path: str) -> frozenset[str]:
    """The names of the hosts that expand the file's imports, and `COMPILER` if a playbook does."""
    inherited = _inherited(workspace).get(path, frozenset()) if workspace.indexed else frozenset()
    return _own(workspace, path) | inherited


def is_compiled(workspace: Workspace, path: str, reference: Reference) -> bool:
    """Whether a playbook's compile follows a hard reference. In a playbook, only `Always` and the activities count."""
    if workspace.document(path).playbook:
        return reference in _required(workspace, path)
    return COMPILER in expanders(workspace, path)


@derived
def _required(workspace: Workspace, playbook: str) -> frozenset[Reference]:
    return frozenset(each for activity in activities(workspace, playbook).values() for each in activity.requires)


@compared
def compiled_files(workspace: Workspace) -> tuple[str, ...]:
    return tuple(path for path, who in _inherited(workspace).items() if COMPILER in who)


def _own(workspace: Workspace, path: str) -> frozenset[str]:
    found = role(workspace, path)
    if found and found.kind is Kind.PLAYBOOK:
        return frozenset([COMPILER])
    placements = found.placements if found else ()
    return frozenset(each.host for each in placements if each.kind in _EXPANDED.get(each.host, ()))


@compared
def _inherited(workspace: Workspace) -> dict[str, frozenset[str]]:
    """What a file imports is expanded by whoever expands that file."""
    starts = [path for kind in (Kind.PLAYBOOK, Kind.ENTRY, Kind.RULE) for path in files_of(workspace, kind)]
    pending = [(who, node) for path in starts for who in _own(workspace, path) for node in roots(workspace, path)]
    seen: set[tuple[str, Node]] = set(pending)
    found: dict[str, frozenset[str]] = {}
    for who, node in pending:
        found[node.path] = found.get(node.path, frozenset()) | {who}
        for edge in edges(workspace, node):
            written = edge.reference
            is_import = written and written.form is Form.IMPORT and not written.cues & Cue.PUNCTUATED
            if edge.target and (is_import or who == COMPILER) and (who, edge.target) not in seen:
                seen.add((who, edge.target))
                pending.append((who, edge.target))
    return found
