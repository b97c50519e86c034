"""The parse cache, for commands that read only what a playbook reaches."""

from collections.abc import Iterator
from contextlib import contextmanager

from playbook_ls.workspace.cache import load_cache, save_cache
from playbook_ls.workspace.store import Stored
from playbook_ls.workspace.workspace import Workspace


@contextmanager
def remembering(workspace: Workspace) -> Iterator[Workspace]:
    """Start from the documents that earlier runs parsed, and keep new ones. Unlike `index`, it parses nothing ahead."""
    known = load_cache(workspace.root, "documents", dict[str, Stored]) or {}
    workspace.stored = dict(known)
    yield workspace
    if workspace.stored != known:
        save_cache(workspace.root, "documents", workspace.stored)
