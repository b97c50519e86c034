"""One workspace folder while it is open: indexing it, following the disk, and keeping its diagnostics current."""

import asyncio
import gc
import logging
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from time import thread_time
from typing import Any, Protocol

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.compiler import tokenizers
from playbook_ls.loading.mentions import targets
from playbook_ls.lsp.pacing import in_slices, paced
from playbook_ls.references.reach import instruction_files, ordinary_files_reached
from playbook_ls.references.resolver import has_hard_references
from playbook_ls.routing.entries import entries_in
from playbook_ls.workspace.catalog import declared_name, playbooks, roles
from playbook_ls.workspace.condensing import condense
from playbook_ls.workspace.discovery import markdown_files, markdown_under
from playbook_ls.workspace.indexing import preload
from playbook_ls.workspace.memo import OutOfTime
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.store import Progress
from playbook_ls.workspace.workspace import Workspace

# From this many files on, a worker process pays.
_MANY_FILES = 60
# What the whole library needs to know of each file. Names come first, since references resolve to them.
_FACTS = ((declared_name, entries_in), (ordinary_files_reached, has_hard_references, targets))
_EDIT_SECONDS = 0.03
_DISK_CHANGE_SECONDS = 0.1
_POLL_SECONDS = 1.0
_POLL_SHARE = 0.02  # of one core


class Editor(Protocol):
    def publish(self, folder: "Folder", path: str, found: tuple[Diagnostic, ...]) -> None: ...
    def changed(self, folder: "Folder") -> None: ...
    def progress(self, title: str) -> AbstractAsyncContextManager[Progress | None]: ...


class Folder:
    def __init__(self, location: Path, editor: Editor, lone: bool = False) -> None:
        """`location` is as the editor names it. A `lone` folder exists only for the sake of open files."""
        self.location = location
        self.lone = lone
        self.workspace = self._new_workspace()
        self.workspace.indexed = False
        self.indexed = asyncio.Event()
        self._editor = editor
        self._files: frozenset[str] = frozenset()
        self._stale: set[str] = set()
        self._files_changed = False
        self._work_to_do = asyncio.Event()
        self._look_at_disk = asyncio.Event()
        self._one_job = asyncio.Lock()
        self._tasks = [asyncio.create_task(_forever(job)) for job in (self._follow_disk, self._republish)]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self.indexed.set()

    def edit(self, path: str, text: str) -> None:
        """The edited file is answered at once; the files that it affects follow."""
        self.workspace.edit(path, text)
        try:
            with self.workspace.memo.time_slice(_EDIT_SECONDS):
                self._editor.publish(self, path, diagnose(self.workspace, path))
            self._stale.discard(path)
        except OutOfTime:
            self._stale.add(path)
        self._wake()

    def close(self, path: str) -> None:
        self.workspace.close(path)
        self._stale.add(path)
        self._wake()

    def look_at_disk(self) -> None:
        self._look_at_disk.set()

    def _wake(self) -> None:
        if self._stale or self._files_changed:
            self._work_to_do.set()
        self._editor.changed(self)

    def _new_workspace(self) -> Workspace:
        workspace = Workspace(self.location)
        workspace.only_host_folders = self.lone and workspace.root in (Path.home().resolve(), workspace.root.parent)
        workspace.memo.on_change(diagnose, self._diagnostics_changed)
        workspace.memo.on_change(instruction_files, self._instruction_files_changed)
        return workspace

    def _diagnostics_changed(self, path: str) -> None:
        self._stale.add(path)
        self._work_to_do.set()

    def _instruction_files_changed(self) -> None:
        self._files_changed = True
        self._work_to_do.set()

    async def _republish(self) -> None:
        await self._work_to_do.wait()
        async with self._one_job:
            await self._publish_stale()

    async def _publish_stale(self) -> None:
        # Whatever the edit's own reply needs comes first.
        await asyncio.sleep(0.005)
        self._work_to_do.clear()
        workspace = self.workspace
        if self._files_changed and not self.lone:
            self._files_changed = False
            files = frozenset(await in_slices(workspace, instruction_files))
            self._stale |= files ^ self._files
            self._files = files
        async for path in paced(sorted(self._stale, key=lambda path: (path not in workspace.buffers, path))):
            if self._files_changed and not self.lone and path not in workspace.buffers:
                break
            if path in self._stale and workspace is self.workspace:
                self._stale.discard(path)
                shown = path in workspace.buffers or path in self._files
                self._editor.publish(self, path, await in_slices(workspace, diagnose, path) if shown else ())
                condense(workspace, path, [diagnose])

    async def _follow_disk(self) -> None:
        if not self.workspace.indexed:
            # The editor is about to open a file, which must not wait for any of this.
            await asyncio.sleep(0.05)
            await self._index()
        self._look_at_disk.clear()
        started = thread_time()
        changed = [path async for path in paced(self.workspace.changes_on_disk()) if path is not None]
        rest = max(_POLL_SECONDS, min((thread_time() - started) / _POLL_SHARE, 5))
        if changed:
            await self._take_in(changed)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._look_at_disk.wait(), rest)

    async def _take_in(self, changed: list[str]) -> None:
        try:
            with self.workspace.memo.time_slice(_DISK_CHANGE_SECONDS):
                self.workspace.forget(changed)
        except OutOfTime:
            # A branch switch, say. The memo has dropped what it could not check, so it stays right meanwhile.
            async with self._one_job:
                await self._index()
        self._wake()

    async def _index(self) -> None:
        """Build a workspace beside the one that is answering, and swap them when it is warm."""
        fresh = self._new_workspace()
        fresh.stored = dict(self.workspace.stored)
        async for _ in paced(markdown_under(fresh, "")):
            pass
        async for path in paced(await in_slices(fresh, markdown_files)):
            role(fresh, path)
        files = list(await in_slices(fresh, roles))
        # A rename needs the ordinary Markdown too, unless the instructions are a small part of a large site.
        wanted = list(markdown_files(fresh)) if len(markdown_files(fresh)) < len(files) * 2 + 500 else files
        if len(wanted) >= _MANY_FILES:
            async with self._editor.progress(f"Indexing {self.location.name}") as report:
                await asyncio.to_thread(preload, fresh, wanted, report, False)
        if playbooks(fresh):
            await asyncio.to_thread(tokenizers.load, tokenizers.TOKENIZERS[0])
        self._copy_buffers(fresh)
        for facts in _FACTS:
            async for path in paced(files):
                for fact in facts:
                    await in_slices(fresh, fact, path)
                condense(fresh, path, facts)
        await in_slices(fresh, instruction_files)
        for path in list(fresh.buffers):
            await in_slices(fresh, diagnose, path)
        self._copy_buffers(fresh)
        old, self.workspace = self.workspace, fresh
        if old.indexed:
            asyncio.get_running_loop().call_later(1, gc.collect)  # a memo is full of cycles
        self._stale |= {*self._files, *fresh.buffers}
        self._files_changed = True
        self.indexed.set()
        self._wake()

    def _copy_buffers(self, fresh: Workspace) -> None:
        for path in fresh.buffers.keys() - self.workspace.buffers.keys():
            fresh.close(path)
        for path, text in self.workspace.buffers.items():
            if fresh.buffers.get(path) != text:
                fresh.edit(path, text)


async def _forever(job: Callable[[], Coroutine[Any, Any, None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            logging.getLogger(__name__).exception("Background work failed, and will be tried again")
            await asyncio.sleep(5)
