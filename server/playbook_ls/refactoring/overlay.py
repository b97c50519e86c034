"""A workspace as it would be after a change, so that the one resolver can say what a reference would mean there."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from playbook_ls.documents.document import Document
from playbook_ls.documents.parse import parse
from playbook_ls.edits import Change, edited
from playbook_ls.errors import UnreadableError
from playbook_ls.workspace import disk, paths
from playbook_ls.workspace.memo import _UNKNOWN, Memo, Node
from playbook_ls.workspace.workspace import Workspace

Move = tuple[str, str]  # old path, new path
Moves = Sequence[Move]


def after_moves(moves: Moves, path: str) -> str:
    for old, new in moves:
        if path.startswith(old) and path[len(old) : len(old) + 1] in ("", "/"):
            return new + path[len(old) :]
    return path


class Overlay(Workspace):
    """For one request. It leaves the real workspace as it is, and borrows the results that stay the same."""

    def __init__(self, before: Workspace, change: Change) -> None:
        vars(self).update(vars(before))
        self.memo = _BorrowingMemo(self)
        self.before = before
        self.moves = change.moves
        self._backwards = [(new, old) for old, new in change.moves]
        self._texts = dict(change.new_files)
        for path in {edit.path for edit in change.edits}:
            edits = [edit for edit in change.edits if edit.path == path]
            self._texts[self.moved(path)] = edited(before.raw_text(path), edits)
        self._arrivals = [*(new for _, new in change.moves), *(path for path, _ in change.new_files)]
        ends = (*self._arrivals, *(old for old, _ in change.moves))
        self._altered_folders = {folder for path in ends for folder in paths.folders_above(path)}
        self._listings: dict[str, disk.Listing] = {}
        self._documents: dict[str, Document] = {}

    def moved(self, path: str) -> str:
        return after_moves(self.moves, path)

    def _origin(self, path: str) -> str | None:
        """Where what is at a path is now. None if the path is vacated."""
        origin = after_moves(self._backwards, path)
        return origin if origin != path or self.moved(path) == path else None

    def is_untouched(self, path: str) -> bool:
        path = self._inside_if_possible(path) if paths.is_outside(path) else path
        return path not in self._texts and self._origin(path) == path

    def observe(self, path: str) -> disk.Stamp:
        origin = self._origin(self.join("", path))
        return () if origin is None else self.before.observe(origin)

    def raw_text(self, path: str) -> str:
        if path in self._texts:
            return self._texts[path]
        if (origin := self._origin(path)) is None:
            raise UnreadableError("has moved")
        return self.before.raw_text(origin)

    def document(self, path: str) -> Document:
        origin, is_playbook = self._origin(path), paths.is_named_playbook(path)
        if origin is None or not paths.is_markdown(path):
            return Document()
        if path not in self._texts and paths.is_named_playbook(origin) == is_playbook:
            return self.before.document(origin)
        if path not in self._documents:
            self._documents[path] = parse("\n".join(self.lines(path)), is_playbook)
        return self._documents[path]

    def listing(self, folder: str) -> disk.Listing:
        if folder not in self._listings:
            origin = self._origin(folder)
            listing = disk.Listing() if origin is None else self.before.listing(origin)
            if origin != folder or folder in self._altered_folders:
                listing = self._rearranged(folder, listing)
            self._listings[folder] = listing
        return self._listings[folder]

    def _rearranged(self, folder: str, old: disk.Listing) -> disk.Listing:
        names = {*old.files, *old.folders, *old.links}
        names |= {
            paths.relative(path, folder).partition("/")[0] for path in self._arrivals if paths.is_within(path, folder)
        }
        listing = disk.Listing()
        for name in sorted(names - {"."}):
            path = paths.child(folder, name)
            origin = self._origin(path)
            beside = disk.Listing() if origin is None else self.before.listing(paths.parent(origin))
            former = paths.name_of(origin or "")
            if origin is not None and former in beside.links:
                listing.links[name] = self._link_target(origin, path, beside.links[former])
            elif former in beside.files or path in self._texts:
                listing.files[name] = None
            elif former in beside.folders or any(paths.is_within(arrival, path) for arrival in self._arrivals):
                listing.folders[name] = None
        return listing

    def _link_target(self, old: str, new: str, target: str) -> str:
        """A symlink keeps its text, so a relative one may lead elsewhere from its new place."""
        with suppress(OSError):
            if old != new:
                return self.absolute(self.join(paths.parent(new), os.readlink(self.absolute(old))))
        return target


class _BorrowingMemo(Memo):
    """Takes a result from the real workspace if all that it read is the same here, and else computes it."""

    def __init__(self, overlay: Overlay) -> None:
        super().__init__(overlay)
        self._overlay = overlay
        self._verdicts: dict[Node, bool] = {}

    def compute(self, node: Node) -> Any:
        known = self._overlay.before.memo.nodes.get(node.key)
        if known is None or not self._reads_the_same(known):
            return super().compute(node)
        node.value = known.value
        return node.value

    def _reads_the_same(self, known: Node) -> bool:
        verdicts = self._verdicts
        for source in known.reads:
            if source not in verdicts:
                verdicts[source] = self._is_the_same(source)
            if not verdicts[source]:
                return False
        return known.value is not _UNKNOWN

    def _is_the_same(self, known: Node) -> bool:
        function, overlay = known.key[0], self._overlay
        if function == "file":
            return overlay.is_untouched(known.key[1])
        if function is Workspace.listing:
            value: object = overlay.listing(known.key[1])
        elif function is Workspace.document:
            value = overlay.document(known.key[1])
        elif not callable(function) or self._reads_the_same(known):
            return True
        elif known.value is _UNKNOWN:
            return False
        else:
            value = function(overlay, *known.key[1:])
        return value is known.value or value == known.value
