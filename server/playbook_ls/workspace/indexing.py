"""Parsing many files at once: from the cache where it is current, and the rest on all cores."""

import os
import sys
from collections.abc import Iterable

from playbook_ls.workspace import disk
from playbook_ls.workspace.cache import load_cache, save_cache
from playbook_ls.workspace.catalog import roles
from playbook_ls.workspace.store import Progress, Stored, parse_file
from playbook_ls.workspace.workspace import Workspace

# Starting a worker takes about as long as parsing this many files.
_FILES_PER_WORKER = 100


def index(workspace: Workspace, progress: Progress | None = None) -> None:
    """Call this before work that reads most of a workspace. It changes no result, only how long that takes."""
    preload(workspace, roles(workspace), progress)


def preload(workspace: Workspace, paths: Iterable[str], progress: Progress | None = None, share: bool = True) -> None:
    """Fill `workspace.stored`. Without `share` this process only waits, so that it can be called from a thread."""
    stored = (load_cache(workspace.root, "documents", dict[str, Stored]) or {}) | workspace.stored
    current: dict[str, Stored] = {}
    missing: list[str] = []
    for path in filter(workspace.may_read, paths):
        entry = stored.get(path)
        if entry and disk.is_current(workspace.absolute(path), entry.stamp):
            current[path] = entry
        else:
            missing.append(path)
    if missing:
        parsed = _parse([workspace.absolute(path) for path in missing], progress, share)
        current.update((missing[number], entry) for number, entry in parsed.items())
        save_cache(workspace.root, "documents", current)
    workspace.stored = current


def _parse(files: list[str], progress: Progress | None, share: bool) -> dict[int, Stored]:
    spare_cores = max((os.cpu_count() or 1) - 1, 0 if share else 1)
    workers = (
        min(spare_cores, len(files) // _FILES_PER_WORKER, 8) if share else min(spare_cores, 1 + len(files) // 500, 4)
    )
    done: dict[int, Stored] = {}
    if workers and sys.executable:
        from playbook_ls.workspace.workers import Workers

        with Workers(files, workers, done) as running:
            if share:
                _parse_here(files, done, progress)
            while not share and running.busy(0.1):
                if progress:
                    progress(len(done), len(files))
    _parse_here(files, done, progress)
    return done


def _parse_here(files: list[str], done: dict[int, Stored], progress: Progress | None) -> None:
    """From the back, while workers come from the front, until they meet."""
    for number in reversed(range(len(files))):
        if number not in done:
            done[number] = parse_file(files[number])
            if progress:
                progress(len(done), len(files))
