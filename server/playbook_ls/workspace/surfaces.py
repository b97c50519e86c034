"""Carrying a memo over to the next run.

A result is *about* a file if that Markdown file is its first argument. The file's *surface* is those of its results
that anything else read: its name, its description, its headings. While every surface is the same, so is every result
that is not about a changed file, and the ones about the whole library need not be computed again.
"""

from collections.abc import Callable, Iterable
from functools import cache
from hashlib import blake2b
from typing import Any, get_type_hints

import msgspec

from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import REMEMBERED, Memo, Node, name_of
from playbook_ls.workspace.workspace import Workspace

# Each entry is the name of a remembered function, its packed arguments, and a digest of its result.
Facts = list[tuple[str, bytes, bytes]]
_OPAQUE = ("", b"", b"")  # something was read that cannot be compared, so any change counts
_pack = msgspec.msgpack.Encoder().encode
_pack_in_order = msgspec.msgpack.Encoder(order="deterministic").encode


def subject(node: Node) -> str | None:
    """The file, or the listed folder, that a result is about."""
    function, first = node.key[0], node.key[1] if len(node.key) > 1 else ""
    if function == "file" or function is Workspace.listing:
        return str(first)
    # A node of the dependency graph stands for its file.
    path = first if isinstance(first, str) else first.path if hasattr(first, "shape") else ""
    return path if callable(function) and paths.is_markdown(path) else None


def surfaces(memo: Memo) -> dict[str, Facts]:
    subjects = {node: subject(node) for node in memo.nodes.values()}
    found: dict[str, Facts] = {}
    for node, path in subjects.items():
        if path is not None and (
            memo.has_listener(node.key[0]) or any(subjects[reader] != path for reader in node.readers)
        ):
            found.setdefault(path, []).append(_fact(node.key, node.value))
    return found


def _fact(key: tuple[Any, ...], value: object) -> tuple[str, bytes, bytes]:
    try:
        return (name_of(key[0]), _pack(key[1:]), _digest(value)) if callable(key[0]) else _OPAQUE
    except (TypeError, ValueError, OverflowError):
        return _OPAQUE


def _digest(value: object) -> bytes:
    packed = _pack_in_order(value)
    return packed if len(packed) < 16 else blake2b(packed, digest_size=16).digest()


def still_holds(workspace: Workspace, facts: Facts) -> bool:
    for name, arguments, result in facts:
        if (function := REMEMBERED.get(name)) is None:
            return False
        parameters = _signature(function)[0]
        values = msgspec.msgpack.decode(arguments, type=list[msgspec.Raw])
        key = (
            function,
            *(msgspec.msgpack.decode(raw, type=model) for raw, model in zip(values, parameters, strict=False)),
        )
        try:
            if _fact(key, function(workspace, *key[1:]))[2] != result:
                return False
        except Exception:
            # Such as for a heading or a file that has gone. A whole run finds out what that means.
            return False
    return True


def library_results(memo: Memo) -> dict[tuple[str, bytes], bytes]:
    """The results that are about no path, as far as they are plain data that comes back the same."""
    results = {}
    for key, node in memo.nodes.items():
        if callable(key[0]) and node.reads and not any(type(argument) is str for argument in key[1:]):
            try:
                packed = _pack(node.value)
                if subject(node) is None and _signature(key[0])[1].decode(packed) == node.value:
                    results[name_of(key[0]), _pack(key[1:])] = packed
            except (TypeError, ValueError, NameError, OverflowError):
                continue
    return results


@cache
def _signature(function: Callable[..., Any]) -> tuple[Iterable[Any], "msgspec.msgpack.Decoder[Any]"]:
    hints = get_type_hints(function)
    result = hints.pop("return")
    return [hint for hint in hints.values() if hint is not Workspace], msgspec.msgpack.Decoder(result)


class RecallingMemo(Memo):
    """Starts with `library_results` of an earlier run. It is right only while the surfaces of that run hold."""

    def __init__(self, workspace: Workspace, results: dict[tuple[str, bytes], bytes]) -> None:
        super().__init__(workspace)
        self._results = results
        self._names = {name for name, _ in results}

    def compute(self, node: Node) -> Any:
        function, name = node.key[0], name_of(node.key[0])
        if name in self._names and (packed := self._results.get((name, _pack(node.key[1:])))):
            node.value = _signature(function)[1].decode(packed)
            return node.value
        return super().compute(node)
