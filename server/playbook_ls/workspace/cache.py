"""Results kept between runs in the user's cache folder: plain data, which any doubt makes a miss."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from playbook_ls.atomic import write_atomically

T = TypeVar("T")
MAX_BYTES = 256 * 2**20
MAX_FILES = 200


def load_cache(root: Path, kind: str, model: type[T]) -> T | None:
    try:
        content = memoryview(_file(root, kind).read_bytes())
        return msgspec.msgpack.decode(content[4:], type=model) if content[:4] == _seal(content[4:]) else None
    except (OSError, msgspec.DecodeError):
        return None


def save_cache(root: Path, kind: str, value: object) -> None:
    content, file = msgspec.msgpack.encode(value), _file(root, kind)
    with suppress(OSError):
        # It holds pieces of the user's files.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(file, _seal(content) + content, durable=False)
        _evict(file.parent)


def _file(root: Path, kind: str) -> Path:
    from platformdirs import user_cache_path

    name = blake2b(os.fsencode(root), digest_size=12).hexdigest()
    return user_cache_path("playbook-ls", appauthor=False) / "workspaces" / f"{name}.{kind}"


def _seal(content: bytes | memoryview) -> bytes:
    """Differs if the content was damaged, or written by other code."""
    return crc32(content, _installation()).to_bytes(4)


@cache
def _installation() -> int:
    """Changes with Python, with any source file of ours, and when any library beside us is installed or removed."""
    libraries = os.stat(Path(msgspec.__file__).parents[1])
    sources = _sources(str(Path(__file__).parents[1]))
    stamps = sorted((entry.path, entry.stat().st_mtime_ns, entry.stat().st_size) for entry in sources)
    return crc32(repr((sys.version, libraries.st_mtime_ns, stamps)).encode())


def _sources(folder: str) -> Iterator[os.DirEntry[str]]:
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _sources(entry.path)


def _evict(folder: Path) -> None:
    newest_first = sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime)
    size = 0
    for number, entry in enumerate(newest_first):
        size += entry.stat().st_size
        if size > MAX_BYTES or number >= MAX_FILES:
            os.unlink(entry)
