"""Not written yet."""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    yield from ()
