"""Results that follow the disk, without looking at every file of a large workspace on every call."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any, TypeVar, cast

from msgspec import Struct

from playbook_ls.errors import PlaybookError
from playbook_ls.hosts import HOST_FOLDERS, LOCATION_FOLDERS
from playbook_ls.workspace.catalog import roles
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.workspace import Workspace

T = TypeVar("T")

SMALL_WORKSPACE = 100  # Files and folders. Up to here, a sweep is always due.
SECONDS_BETWEEN_SWEEPS = 1.0
_MOST_RESULTS = 500
_WHOLE_TREE = (markdown_files, roles)


class _Result(Struct, frozen=True):
    value: Any
    paths: frozenset[str]
    searched_tree: bool  # As finding a skill by name does.


class Fresh:
    """A call looks at what its own result was made from, and a sweep at everything that has been read.

    Only a sweep finds a file elsewhere in the tree that takes over a name. Calls in quick succession share one.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._results: OrderedDict[Hashable, _Result] = OrderedDict()
        self._swept_at = 0.0
        self._swept = self._sweep_is_due = False
        self._seen: set[str] = set()

    def begin_call(self, may_sweep: bool = True) -> None:
        self._swept, self._seen = False, set()
        is_small = len(self._workspace.stamps) <= SMALL_WORKSPACE
        self._sweep_is_due = may_sweep and (is_small or monotonic() - self._swept_at > SECONDS_BETWEEN_SWEEPS)

    def sweep(self) -> None:
        if not self._swept:
            if changed := [path for path in self._workspace.changes_on_disk() if path is not None]:
                self._workspace.forget(changed)
                self._results.clear()
            self._swept, self._swept_at = True, monotonic()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What `compute` gives on the workspace as it is now."""
        try:
            result = self._results[key] if key in self._results else self._traced(compute)
        except PlaybookError:
            if self._swept:
                raise
        else:
            self._keep(key, result)
            if self._swept or self._is_current(result):
                return cast(T, result.value)
        self.sweep()
        return self.get(key, compute)

    def _keep(self, key: Hashable, result: _Result) -> None:
        self._results[key] = result
        self._results.move_to_end(key)
        if len(self._results) > _MOST_RESULTS:
            self._results.popitem(last=False)

    def _is_current(self, result: _Result) -> bool:
        if result.searched_tree and self._sweep_is_due:
            return False
        unseen = result.paths - self._seen
        self._seen |= unseen
        return all(path is None for path in self._workspace.changes_on_disk(unseen))

    def _traced(self, compute: Callable[[], object]) -> _Result:
        value, inputs = self._workspace.memo.with_inputs(compute, stop_at=_WHOLE_TREE)
        paths = [key[1] for key in inputs if key[0] == "file"]
        if searched_tree := any(key[0] in _WHOLE_TREE for key in inputs):
            # The hosts' folders are where a new skill is most likely to take over a name.
            paths += [folder for folder in (*HOST_FOLDERS, *LOCATION_FOLDERS) if folder in self._workspace.stamps]
        return _Result(value, frozenset(paths), searched_tree)
