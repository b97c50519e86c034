"""Results that follow the disk, without looking at every file of a large workspace on every call."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any, TypeVar, cast

from msgspec import Struct

from playbook_ls.errors import PlaybookError
from playbook_ls.hosts import HOST_FOLDERS
from playbook_ls.hosts.host import Kind
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import files_of, roles
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.workspace import Workspace

T = TypeVar("T")

PLACES_PER_CALL = 150  # Looking at these takes about as long as an empty call.
PLACES_PER_PATROL = 1_000
_MOST_RESULTS = 500
_WHOLE_TREE = (markdown_files, roles)


class _Result(Struct, frozen=True):
    value: Any
    paths: frozenset[str]
    searched_tree: bool  # As finding a skill by name does.


class Fresh:
    """A call looks at what its own result was made from, and a sweep at everything that has been read.

    A new skill anywhere in the tree may take over a name. A call looks at the likeliest places, a patrol at the rest.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._results: OrderedDict[Hashable, _Result] = OrderedDict()
        self._swept = False
        self._likely: frozenset[str] = frozenset()
        self._unlikely: Iterator[Sequence[str]] = iter(())
        self._seen: set[str] = set()

    def begin_call(self) -> None:
        self._swept, self._seen = False, set()

    def patrol(self) -> None:
        """Between calls: look at the next of the places that calls pass over."""
        self.begin_call()
        if not self._are_current(next(self._unlikely, ())):
            self.sweep()

    def sweep(self) -> None:
        if not self._swept:
            if changed := [path for path in self._workspace.changes_on_disk() if path is not None]:
                self._workspace.forget(changed)
                self._results.clear()
                self._likely, self._unlikely = frozenset(), iter(())
            self._swept = True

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
        unseen = (result.paths | self._likely if result.searched_tree else result.paths) - self._seen
        self._seen |= unseen
        return self._are_current(unseen)

    def _are_current(self, places: Iterable[str]) -> bool:
        return all(path is None for path in self._workspace.changes_on_disk(places))

    def _traced(self, compute: Callable[[], object]) -> _Result:
        value, inputs = self._workspace.memo.with_inputs(compute, stop_at=_WHOLE_TREE)
        searched_tree = any(key[0] in _WHOLE_TREE for key in inputs)
        if searched_tree and not self._likely:
            places = _places_for_skills(self._workspace)
            starts = range(PLACES_PER_CALL, len(places), PLACES_PER_PATROL)
            self._likely = frozenset(places[:PLACES_PER_CALL])
            self._unlikely = cycle([places[start : start + PLACES_PER_PATROL] for start in starts])
        return _Result(value, frozenset(key[1] for key in inputs if key[0] == "file"), searched_tree)


def _places_for_skills(workspace: Workspace) -> list[str]:
    """The folders, ignore files and manifests that decide which skills there are, the likeliest to change first."""
    skills = {paths.parent(path) for path in files_of(workspace, Kind.SKILL) if paths.name_of(path) == "SKILL.md"} - {
        ""
    }

    def rank(place: str) -> tuple[bool, bool, int, str]:
        names = place.split("/")
        is_in_skill = not skills.isdisjoint((place, *paths.folders_above(place)))
        is_near_skills = not place or "skills" in names or not HOST_FOLDERS.isdisjoint(names)
        return is_in_skill, not is_near_skills, len(names), place

    _, inputs = workspace.memo.with_inputs(lambda: roles(workspace))
    return sorted((key[1] for key in inputs if key[0] == "file"), key=rank)
