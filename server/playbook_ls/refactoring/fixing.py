"""`check --fix`: writing the safe fixes to disk."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from playbook_ls.atomic import write_atomically
from playbook_ls.checks.diagnose import diagnose
from playbook_ls.documents.parse import parse
from playbook_ls.edits import Change, TextEdit, collide, edited
from playbook_ls.errors import UnreadableError
from playbook_ls.workspace import disk
from playbook_ls.workspace.paths import is_markdown, is_named_playbook, is_outside
from playbook_ls.workspace.workspace import Workspace

# One fix can uncover the next, or stand in its way.
_MOST_ROUNDS = 10


def apply_safe_fixes(workspace: Workspace, paths: Iterable[str]) -> int:
    """Apply the safe fixes of these files' diagnostics, and say how many. The workspace is current afterwards."""
    pending, applied = list(paths), 0
    for _ in range(_MOST_ROUNDS):
        workspace.refresh()
        changes = [change for change in _safe_changes(workspace, pending) if _is_allowed(workspace, change)]
        # A move would pull a file from under the edits of other fixes, so moves wait for a round of their own.
        changes = [change for change in changes if not change.moves] or changes
        done = [batch for batch in _batches(changes) if _write(workspace, batch)]
        if not done:
            break
        applied += sum(map(len, done))
        moves = dict(move for batch in done for change in batch for move in change.moves)
        pending = [moves.get(path, path) for path in pending]
    workspace.refresh()
    return applied


def _safe_changes(workspace: Workspace, paths: Iterable[str]) -> list[Change]:
    found = (diagnostic.fixes for path in paths for diagnostic in diagnose(workspace, path))
    firsts = (next((fix.change for fix in fixes if fix.safe), None) for fixes in found)
    return list(dict.fromkeys(filter(None, firsts)))


def _touched(change: Change) -> set[str]:
    moved = (path for move in change.moves for path in move)
    return {*(edit.path for edit in change.edits), *(path for path, _ in change.new_files), *moved}


def _is_allowed(workspace: Workspace, change: Change) -> bool:
    return not any(
        path in workspace.buffers or is_outside(workspace.path_of(workspace.absolute(path)))
        for path in _touched(change)
    )


def _batches(changes: list[Change]) -> Iterator[list[Change]]:
    """Changes that can be written together, batch by batch. Those that are in another's way are left out."""
    batches: dict[frozenset[str], list[Change]] = {}
    taken: set[str] = set()
    for change in changes:
        files = frozenset(_touched(change))
        if files.isdisjoint(taken):
            batches[files] = [change]
            taken |= files
        elif files in batches and not (change.moves or change.new_files):
            others = [edit for other in batches[files] for edit in other.edits]
            if not any(collide(edit, other) for edit in change.edits for other in others):
                batches[files].append(change)
    yield from batches.values()


def _write(workspace: Workspace, batch: list[Change]) -> bool:
    """Nothing is written unless every file is still as the checks saw it."""
    edits: dict[str, list[TextEdit]] = {}
    for edit in (edit for change in batch for edit in change.edits):
        edits.setdefault(edit.path, []).append(edit)
    new_files, moves, root = batch[0].new_files, batch[0].moves, workspace.root
    try:
        texts = {path: workspace.raw_text(path) for path in edits}
        results = {path: edited(texts[path], edits[path]) for path in edits}
        if (
            (results == texts and not new_files and not moves)
            or not all(_is_as_checked(workspace, path, text) for path, text in texts.items())
            or any(os.path.lexists(root / path) for path, _ in new_files)
            or any(_is_taken(root / new, root / old) for old, new in moves)
        ):
            return False
        for path, text in (*new_files, *results.items()):
            write_atomically(root / path, text.encode())
        for old, new in moves:
            (root / new).parent.mkdir(parents=True, exist_ok=True)
            (root / old).rename(root / new)
    except (OSError, UnreadableError) as error:
        logging.getLogger(__name__).warning("Could not fix %s: %s", min(_touched(batch[0])), error)
        return False
    return True


def _is_taken(new: Path, old: Path) -> bool:
    """Where letter case does not count, `skill.md` is found under its new name too, but is not listed under it."""
    return os.path.lexists(new) and (new.name in os.listdir(new.parent) or not new.samefile(old))


def _is_as_checked(workspace: Workspace, path: str, text: str) -> bool:
    file, stamp = workspace.absolute(path), workspace.stamps[path]
    if not os.access(file, os.W_OK):
        raise UnreadableError("the file is read-only")
    # A file that was written a moment ago has no stamp to go by.
    if stamp is None and is_markdown(path) and parse(text, is_named_playbook(path)) != workspace.document(path):
        return False
    return stamp == disk.stamp(file) if stamp is not None else text == disk.read_text(file)
