"""Checking a workspace once, redoing only the files that have changed since the last time."""

from collections.abc import Callable, Sequence

import msgspec

from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.workspace import disk
from playbook_ls.workspace.cache import load_cache, save_cache
from playbook_ls.workspace.memo import Memo
from playbook_ls.workspace.store import Progress, Stored
from playbook_ls.workspace.surfaces import Facts, RecallingMemo, library_results, still_holds, surfaces
from playbook_ls.workspace.workspace import Workspace

# With more changes than this, some surface has changed too.
_MOST_CHANGES = 30
Choice = Callable[[Sequence[str]], list[str]]


class _Run(msgspec.Struct):
    access: list[str]
    files: tuple[str, ...] = ()
    stamps: dict[str, disk.Stamp] = {}
    surfaces: dict[str, bytes] = {}
    library: dict[tuple[str, bytes], bytes] = {}
    diagnostics: dict[str, tuple[Diagnostic, ...]] = {}


def check_files(workspace: Workspace, choose: Choice, progress: Progress | None) -> dict[str, tuple[Diagnostic, ...]]:
    """The diagnostics of the files that `choose` takes from the instruction files. It starts the workspace afresh."""
    run = load_cache(workspace.root, "check", _Run)
    changed = _changes(workspace, run) if run and run.access == workspace.access() else None
    chosen = choose(run.files) if run and changed is not None else []
    if run and changed == [] and run.diagnostics.keys() >= set(chosen):
        return {path: run.diagnostics[path] for path in chosen}
    # Importing the checks takes longer than all of the above.
    from playbook_ls.checks.diagnose import diagnose
    from playbook_ls.references.reach import instruction_files
    from playbook_ls.workspace.indexing import index

    if not (run and changed is not None and _resume(workspace, run, changed)):
        workspace.memo, workspace.stamps = Memo(workspace), {}
        index(workspace, progress)
        run = _Run(workspace.access(), instruction_files(workspace))
        chosen = choose(run.files)
    for path in chosen:
        if path not in run.diagnostics:
            run.diagnostics[path] = diagnose(workspace, path)
    # What makes a file the user's own is not among the things that the memo tracks.
    if not workspace.include_user:
        _save(workspace, run)
    return {path: run.diagnostics[path] for path in chosen}


def _changes(workspace: Workspace, run: _Run) -> list[str] | None:
    changed = [path for path, stamp in run.stamps.items() if not disk.is_current(workspace.absolute(path), stamp)]
    return changed if len(changed) <= _MOST_CHANGES else None


def _resume(workspace: Workspace, run: _Run, changed: list[str]) -> bool:
    """Whether the changes reach no other file, in which case the workspace goes on from `run`."""
    workspace.memo, workspace.stamps = RecallingMemo(workspace, run.library), {}
    workspace.stored = load_cache(workspace.root, "documents", dict[str, Stored]) or {}
    for path in changed:
        run.stamps[path] = workspace.observe(path)
        run.diagnostics.pop(path, None)
    return all(still_holds(workspace, _surface(run, path)) for path in changed)


def _surface(run: _Run, path: str) -> Facts:
    return msgspec.msgpack.decode(run.surfaces[path], type=Facts) if path in run.surfaces else []


def _save(workspace: Workspace, run: _Run) -> None:
    for path, stamp in workspace.stamps.items():
        # A file that changed during this run is looked at again, whichever of its versions was read.
        run.stamps[path] = stamp if run.stamps.get(path, stamp) == stamp else None
    for path, facts in surfaces(workspace.memo).items():
        run.surfaces[path] = msgspec.msgpack.encode(list(dict.fromkeys(_surface(run, path) + facts)))
    run.library |= library_results(workspace.memo)
    save_cache(workspace.root, "check", run)
