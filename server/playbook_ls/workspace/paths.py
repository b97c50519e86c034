"""Workspace paths: relative to the root, with `/`, and "" for the root itself. Outside it, they are absolute."""

import posixpath
from collections.abc import Iterator

MARKDOWN = (".md", ".mdc", ".markdown", ".cursorrules")


def is_outside(path: str) -> bool:
    return path[:1] == "/" or path[1:3] == ":/"


def is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN)


def is_named_playbook(path: str) -> bool:
    return name_of(path).lower() == "playbook.md"


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def parent(path: str) -> str:
    folder, slash, _ = path.rpartition("/")
    return folder or slash


def child(folder: str, name: str) -> str:
    return f"{folder.rstrip('/')}/{name}" if folder else name


def folders_above(path: str) -> Iterator[str]:
    """From the path's own folder up to the root."""
    while path not in ("", "/"):
        path = parent(path)
        yield path


def is_within(path: str, folder: str) -> bool:
    if not folder:
        return not is_outside(path)
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def relative(path: str, folder: str) -> str:
    """How a file in `folder` would write `path`. Both are inside the workspace, or both outside."""
    return posixpath.relpath(f"/{path}", f"/{folder}")


def shared_depth(path: str, other: str) -> int:
    """How many folders two paths have in common: the more, the nearer."""
    return len(posixpath.commonprefix([path.split("/")[:-1], other.split("/")[:-1]]))
