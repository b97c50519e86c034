"""Remembers what each function read, so that a change recomputes only what depends on it."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from time import perf_counter
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
T = TypeVar("T")
Key = tuple[Any, ...]
_UNKNOWN: Any = object()
_CHANGES_OF_GRACE = 50
_FEW_READERS = 8
REMEMBERED: dict[str, Callable[..., Any]] = {}


class OutOfTime(BaseException):
    """A time slice is over. What was finished is remembered, so the same call goes further next time."""


def derived(function: Function) -> Function:
    """Remember `function(workspace, *hashables)` until something that it read changes. Never mutate the result."""
    return _remembered(function, compared=False)


def compared(function: Function) -> Function:
    """Like `derived`, but recomputed at once after a change; if the result is equal, its readers are kept."""
    return _remembered(function, compared=True)


def _remembered(function: Function, compared: bool) -> Function:
    @wraps(function)
    def read(owner: Any, *arguments: Hashable) -> Any:
        memo: Memo = owner.memo
        key = (read, *arguments)
        node = memo.nodes.get(key) or memo.add(key, compared)
        memo.reading.append(node)
        return memo.compute(node) if node.value is _UNKNOWN else node.value

    REMEMBERED[name_of(read)] = read
    return cast(Function, read)


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


class Node:
    __slots__ = ("compared", "key", "readers", "reads", "value")

    def __init__(self, key: Key, compared: bool) -> None:
        self.key = key
        self.compared = compared
        self.value = _UNKNOWN
        self.reads: tuple[Node, ...] = ()
        # Most nodes have a reader or two, for which a dictionary would take four times the memory.
        self.readers: tuple[Node, ...] | dict[Node, None] = ()

    def read(self, sources: Iterable["Node"]) -> None:
        """Become a reader of these too."""
        known = len(self.reads)
        self.reads = tuple(dict.fromkeys((*self.reads, *sources) if known else sources))
        for source in self.reads[known:]:
            readers = source.readers
            if isinstance(readers, dict):
                readers[self] = None
            else:
                source.readers = (*readers, self) if len(readers) < _FEW_READERS else dict.fromkeys((*readers, self))

    def clear(self) -> Any:
        """Forget the value, and give it."""
        for source in self.reads:
            if isinstance(source.readers, dict):
                del source.readers[self]
            else:
                source.readers = tuple([reader for reader in source.readers if reader is not self])
        value, self.value, self.reads = self.value, _UNKNOWN, ()
        return value


class Memo:
    def __init__(self, owner: object) -> None:
        self.nodes: dict[Key, Node] = {}
        self.reading: list[Node] | deque[Node] = deque(maxlen=0)
        self._owner = owner
        self._unread: deque[list[Node]] = deque()
        self._listeners: dict[object, list[Callable[..., object]]] = {}
        self._slice: _Slice | None = None

    def add(self, key: Key, compared: bool = False) -> Node:
        node = self.nodes[key] = Node(key, compared)
        return node

    def depend_on(self, key: Key) -> None:
        """Make the running function a reader of an input, which `invalidate` takes by the same key."""
        self.reading.append(self.nodes.get(key) or self.add(key))

    def on_change(self, function: Callable[..., object], listener: Callable[..., object]) -> None:
        """Call `listener(*arguments)` once after a remembered result of `function` has changed or been forgotten."""
        self._listeners.setdefault(function, []).append(listener)

    def has_listener(self, function: object) -> bool:
        return function in self._listeners

    def compute(self, node: Node) -> Any:
        if self._slice:
            self._slice.check()
        outer, self.reading = self.reading, []
        try:
            node.value = node.key[0].__wrapped__(self._owner, *node.key[1:])
        except Exception:
            # A caller that handles the error depends on what led to it.
            outer.extend(self.reading)
            raise
        finally:
            reads, self.reading = self.reading, outer
        node.read(reads)
        if self._slice:
            self._slice.advanced = True
        return node.value

    def checkpoint(self) -> None:
        """Let a time slice end here: for a long loop that keeps its own progress."""
        if self._slice:
            self._slice.check()
            self._slice.advanced = True

    def bypass(self, node: Node) -> None:
        """Forget a result but not those made from it, which now depend on what it read."""
        for reader in node.readers:
            reader.reads = tuple([source for source in reader.reads if source is not node])
            reader.read(node.reads)
        node.readers = ()
        node.clear()
        del self.nodes[node.key]

    def invalidate(self, keys: Iterable[Key]) -> None:
        """Forget what depends on these inputs. If time runs out, all that is in doubt goes, and `OutOfTime` follows."""
        changed = [self.nodes[key] for key in keys if key in self.nodes]
        doubted: deque[tuple[Node, Any]] = deque()
        released: list[Node] = []
        done: dict[Node, None] = {}
        with self.untracked():
            while changed or doubted:
                if not changed:
                    node, old = doubted.popleft()
                    if not node.readers or not self._is_still(node, old):
                        changed.append(node)
                    continue
                done[node := changed.pop()] = None
                for reader in list(node.readers):
                    released += reader.reads
                    old = reader.clear()
                    if reader.compared:
                        doubted.append((reader, old))
                    else:
                        changed.append(reader)
        self._collect([*done, *released])
        with self.time_slice(None):
            for node in done:
                for listener in self._listeners.get(node.key[0], ()):
                    listener(*node.key[1:])
        if self._slice and self._slice.over:
            raise OutOfTime

    def _collect(self, released: list[Node]) -> None:
        """Drop what has had no reader for a while, such as the results for a half-typed name."""
        expired = self._unread.popleft() if len(self._unread) > _CHANGES_OF_GRACE else []
        for node in expired:
            if node.reads and not node.readers and not self.has_listener(node.key[0]):
                released += (node, *node.reads)
                node.clear()
        self._unread.append(unread := [])
        for node in dict.fromkeys(released):
            if not node.readers and node.value is not _UNKNOWN:
                unread.append(node)
            elif not node.readers and self.nodes.get(node.key) is node:
                del self.nodes[node.key]

    def _is_still(self, node: Node, old: Any) -> bool:
        try:
            return bool(old == (self.compute(node) if node.value is _UNKNOWN else node.value))
        except (Exception, OutOfTime):
            # Whoever asks next meets the error.
            return False

    def with_inputs(self, function: Callable[[], T], stop_at: Container[object] = ()) -> tuple[T, list[Key]]:
        """What `function` gives, and the keys of the inputs behind it. Calls of `stop_at` count as inputs."""
        with self.untracked():
            self.reading = pending = list[Node]()
            result = function()
        seen: set[Node] = set()
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                pending += () if node.key[0] in stop_at else node.reads
        return result, [node.key for node in seen if node.key[0] in stop_at or not callable(node.key[0])]

    @contextmanager
    def untracked(self) -> Iterator[None]:
        """Read without becoming a reader: for an index that keeps itself current through `on_change`."""
        outer, self.reading = self.reading, deque(maxlen=0)
        try:
            yield
        finally:
            self.reading = outer

    @contextmanager
    def time_slice(self, seconds: float | None) -> Iterator[None]:
        """Raise `OutOfTime` inside the block once it has done `seconds` of new work. None lifts the limit."""
        outer, self._slice = self._slice, None if seconds is None else _Slice(seconds)
        try:
            yield
        finally:
            self._slice = outer


class _Slice:
    def __init__(self, seconds: float) -> None:
        self.advanced = self.over = False
        self._seconds = seconds
        self._start = perf_counter()
        self._end = 0.0

    def check(self) -> None:
        now = perf_counter()
        if not self.advanced:
            # New work gets as long as it took to come back here, so retries at most double the cost.
            self._end = now + max(self._seconds, now - self._start)
        elif now > self._end:
            self.over = True
            raise OutOfTime
