"""Long work in slices of a few milliseconds, so that the editor is answered in between."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from time import perf_counter
from typing import TypeVar

from playbook_ls.workspace.memo import OutOfTime
from playbook_ls.workspace.workspace import Workspace

T = TypeVar("T")
SLICE = 0.002


async def pause() -> None:
    # Not 0: a message needs several turns of the loop, and must not wait a slice for each.
    await asyncio.sleep(0.0005)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    due = perf_counter() + SLICE
    for item in items:
        yield item
        if perf_counter() > due:
            await pause()
            due = perf_counter() + SLICE


async def in_slices(workspace: Workspace, work: Callable[..., T], *arguments: object) -> T:
    """`work(workspace, *arguments)`."""
    while True:
        try:
            with workspace.memo.time_slice(SLICE):
                return work(workspace, *arguments)
        except OutOfTime:
            await pause()
