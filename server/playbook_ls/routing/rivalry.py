"""The rivals of a workspace's entries, kept current so that an edit touches only its old and new rivals."""

from playbook_ls.hosts.host import Kind
from playbook_ls.references.graph import Shape
from playbook_ls.routing.contest import Contest
from playbook_ls.routing.contexts import activity_nodes
from playbook_ls.routing.entries import Entry, entries_in, tools_in
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.workspace import Workspace

Rivals = dict[Entry, tuple[Entry, ...]]


def rivals_in(workspace: Workspace, path: str) -> Rivals:
    """The activities, skill or agent of a file that have rivals."""
    entries = entries_in(workspace, path)
    if not entries:
        return {}
    if entries[0].role:
        return {entry: rivals for entry in entries if (rivals := _rivals_in_library(workspace, entry))}
    contest = _playbook(workspace, path)
    contest.update(path, entries)
    return {entry: rivals for entry in entries if (rivals := contest.rivals(entry))}


@derived
def _rivals_in_library(workspace: Workspace, entry: Entry) -> tuple[Entry, ...]:
    assert entry.role
    workspace.require_index()
    workspace.memo.depend_on(("rivals", entry.path))
    return _library(workspace, entry.role.kind).current().rivals(entry)


# These two read nothing, so each lives as long as the memo.
@derived
def _playbook(workspace: Workspace, path: str) -> Contest:
    return Contest()


@derived
def _library(workspace: Workspace, kind: Kind) -> "_Library":
    return _Library(workspace, kind)


class _Library:
    """All skills, or all agents. It listens for changes: as a reader of every file, each edit would rebuild it."""

    def __init__(self, workspace: Workspace, kind: Kind) -> None:
        self._workspace = workspace
        self._kind = kind
        self._contest = Contest()
        self._files: set[str] = set()
        self._listed = False
        self._unread: list[str] = []
        workspace.memo.on_change(files_of, self._files_changed)
        workspace.memo.on_change(entries_in, self._file_changed)

    def current(self) -> Contest:
        self._catch_up()
        return self._contest

    def _catch_up(self) -> set[str]:
        """Returns the files whose rivals may have changed."""
        workspace = self._workspace
        touched = set()
        with workspace.memo.untracked():
            if not self._listed:
                files = set(files_of(workspace, self._kind))
                self._unread += files ^ self._files
                self._files, self._listed = files, True
            while self._unread:
                workspace.memo.checkpoint()
                path = self._unread[-1]  # It stays on the list if time runs out.
                entries = entries_in(workspace, path) if path in self._files else ()
                self._unread.pop()
                touched |= self._contest.update(path, entries)
        return touched

    def _notify(self) -> None:
        self._workspace.memo.invalidate(("rivals", path) for path in self._catch_up())

    def _files_changed(self, kind: Kind) -> None:
        if kind is self._kind:
            self._listed = False
            self._notify()

    def _file_changed(self, path: str) -> None:
        if path in self._files:
            self._unread.append(path)
            self._notify()


@compared
def tool_rivals(workspace: Workspace, playbook: str) -> Rivals:
    """The tools that compete in some activity of a playbook."""
    found: dict[Entry, dict[Entry, None]] = {}
    for files in _tool_sets(workspace, playbook):
        contest = Contest()
        tools = {path: tools_in(workspace, path) for path in files}
        for path, entries in tools.items():
            contest.update(path, entries)
        for entry in (entry for entries in tools.values() for entry in entries):
            if rivals := contest.rivals(entry):
                found.setdefault(entry, {}).update(dict.fromkeys(rivals))
    return {entry: tuple(rivals) for entry, rivals in found.items()}


@compared
def _tool_sets(workspace: Workspace, playbook: str) -> list[tuple[str, ...]]:
    contexts = activity_nodes(workspace, playbook).values()
    return sorted({tuple(sorted(node.path for node in nodes if node.shape is Shape.TOOLS)) for nodes in contexts})
