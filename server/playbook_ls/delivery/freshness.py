"""Results that follow the disk, without looking at every file of a large workspace on every call."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any, TypeVar, cast

from playbook_ls.errors import PlaybookError
from playbook_ls.hosts import HOST_FOLDERS, LOCATION_FOLDERS
from playbook_ls.workspace.catalog import roles
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.workspace import Workspace

T = TypeVar("T")

SMALL_WORKSPACE = 100  # Files and folders. Up to here, every call looks at all of them.
SECONDS_BETWEEN_SWEEPS = 1.0
_MOST_RESULTS = 500
_WHOLE_TREE = (markdown_files, roles)


class Fresh:
    """A call looks at what its own result was made from, and a sweep at everything that has been read.

    Only a sweep finds a file elsewhere in the tree that takes over a name. Calls in quick succession share one.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._results: OrderedDict[Hashable, tuple[Any, frozenset[str]]] = OrderedDict()
        self._swept_at = 0.0
        self._swept = False
        self._seen: set[str] = set()

    def begin_call(self, may_sweep: bool = True) -> None:
        self._swept, self._seen = False, set()
        is_due = monotonic() - self._swept_at > SECONDS_BETWEEN_SWEEPS
        if may_sweep and (is_due or len(self._workspace.stamps) <= SMALL_WORKSPACE):
            self.sweep()

    def sweep(self) -> None:
        if not self._swept:
            if changed := [path for path in self._workspace.changes_on_disk() if path is not None]:
                self._workspace.forget(changed)
                self._results.clear()
            self._swept, self._swept_at = True, monotonic()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What `compute` gives on the workspace as it is now."""
        try:
            result, paths = self._results.pop(key) if key in self._results else self._traced(compute)
        except PlaybookError:
            if self._swept:
                raise
        else:
            if self._swept or not self._any_changed(paths):
                self._results[key] = result, paths
                if len(self._results) > _MOST_RESULTS:
                    self._results.popitem(last=False)
                return cast(T, result)
        self.sweep()
        return self.get(key, compute)

    def _any_changed(self, paths: frozenset[str]) -> bool:
        unseen = paths - self._seen
        self._seen |= unseen
        return any(path is not None for path in self._workspace.changes_on_disk(unseen))

    def _traced(self, compute: Callable[[], T]) -> tuple[T, frozenset[str]]:
        result, inputs = self._workspace.memo.with_inputs(compute, stop_at=_WHOLE_TREE)
        # The hosts' folders are where a new skill is most likely to take over a name.
        likely = [folder for folder in (*HOST_FOLDERS, *LOCATION_FOLDERS) if folder in self._workspace.stamps]
        return result, frozenset(likely + [key[1] for key in inputs if key[0] == "file"])
