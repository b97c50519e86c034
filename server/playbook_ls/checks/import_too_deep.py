"""An `@import` is further from the entry file than the host follows. The agent never sees what it names.

Claude Code follows four imports in a row, and Gemini CLI five. The import that goes one further is marked, with the
chain that leads to it. Import the file from higher up the chain instead.

```
CLAUDE.md → a.md → b.md → c.md → d.md → e.md    Claude Code does not load e.md
```
"""

from collections.abc import Iterator
from itertools import pairwise

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.reference import Form
from playbook_ls.documents.span import Span
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.loading.imports import Miss, Step, follow, imports
from playbook_ls.loading.readers import readers
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    if not imports(workspace, path):
        return
    for host, step in _too_deep(workspace).get(path, {}).values():
        chain = " → ".join(map(workspace.label, (*step.chain, step.target)))
        message = (
            f"{host.title} follows only {len(step.chain) - 1} imports in a row, so the agent never sees this file: "
            f"{chain}. Import it from higher up."
        )
        related = tuple(
            Related(source, span, f"imports {workspace.label(target)}")
            for source, target in pairwise(step.chain)
            for span in _spans(workspace, source, target)[:1]
        )
        for span in _spans(workspace, path, step.target):
            yield Diagnostic(span, Severity.WARNING, message, related)


@compared
def _too_deep(workspace: Workspace) -> dict[str, dict[str, tuple[Host, Step]]]:
    """By the file that has the import, and then by its target."""
    found: dict[str, dict[str, tuple[Host, Step]]] = {}
    for kind in (Kind.ENTRY, Kind.RULE):
        for root in files_of(workspace, kind):
            for host in [reader.host for reader in readers(workspace, root)] if imports(workspace, root) else ():
                if host.imports and host.imports.documented and kind in host.imports.kinds:
                    loaded = {root}
                    steps = list(follow(workspace, host.imports, (root,), loaded))
                    for step in steps:
                        if step.miss is Miss.TOO_DEEP and step.target not in loaded:
                            found.setdefault(step.chain[-1], {}).setdefault(step.target, (host, step))
    return found


@compared
def _spans(workspace: Workspace, source: str, target: str) -> tuple[Span, ...]:
    wanted = {reference for reference, to in imports(workspace, source) if to.path == target}
    references = workspace.document(source).references
    return tuple(found.span for found in references if found.form is Form.IMPORT and found.unplaced() in wanted)
