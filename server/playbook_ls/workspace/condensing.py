"""Keeping little of a closed file: only what other results read of it, and what that in turn was made from."""

from collections.abc import Callable, Iterable

from playbook_ls.workspace import paths
from playbook_ls.workspace.surfaces import subject
from playbook_ls.workspace.workspace import Workspace


def condense(workspace: Workspace, path: str, results: Iterable[Callable[..., object]]) -> None:
    """Drop the steps, the parsed document among them, that led to these remembered results about a closed file."""
    if path in workspace.buffers or paths.is_named_playbook(path):
        return
    memo = workspace.memo
    steps = [node for function in results if (node := memo.nodes.get((function, path)))]
    seen = set(steps)
    for step in steps:
        for source in step.reads:
            if source not in seen and source.reads and subject(source) == path:
                seen.add(source)
                steps.append(source)
    for step in steps:
        is_private = step.readers and all(reader in seen or subject(reader) == path for reader in step.readers)
        if is_private and step.reads and not memo.has_listener(step.key[0]):
            memo.bypass(step)
