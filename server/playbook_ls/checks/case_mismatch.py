"""A reference or a file name is right but for its letter case.

It works on macOS and Windows, whose file systems ignore case, and fails without a word on Linux: in CI, in a
container, for a cloud agent. So it is reported on every system.

```markdown
See `references/security.md`.  <!-- the file is references/Security.md -->
```

Hosts look for `SKILL.md`, `CLAUDE.md`, `AGENTS.md` and `GEMINI.md` in exactly that spelling, so a `skill.md` is
reported too. The quick fixes correct the reference or rename the file. Where the file system ignores case, rename
with `git mv`, or git will not notice.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.span import on_line
from playbook_ls.edits import Change, Fix
from playbook_ls.hosts import HOSTS, placements
from playbook_ls.hosts.host import Kind
from playbook_ls.references.evidence import near_misses
from playbook_ls.references.mending import change_to
from playbook_ls.references.nearest import recased
from playbook_ls.references.resolver import Fault
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

_FIXED_NAMES = {place.file.lower(): place.file for host in HOSTS.values() for place in host.locations}


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    yield from _check_file_name(workspace, path)
    for reference, resolution in near_misses(workspace, path, Fault.WRONG_CASE):
        right = recased(reference, resolution)
        message = f"`{reference.written}` is spelled `{right}` on disk, so on Linux the agent will not get it."
        severity = Severity.ERROR if resolution.hard else Severity.WARNING
        yield Diagnostic(reference.span, severity, message, (), (change_to(path, reference, right, safe=True),))


def _check_file_name(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    name, folder = paths.name_of(path), paths.parent(path)
    right = _FIXED_NAMES.get(name.lower(), name)
    # Beside a file of the right name, it is a file of its own.
    if right == name or right in workspace.listing(folder).files or right in workspace.listing(folder).links:
        return
    found, renamed = role(workspace, path), paths.child(folder, right)
    hosts = list(dict.fromkeys(HOSTS[placement.host].title for placement in placements(renamed)))
    if found and (found.kind is Kind.SKILL or (found.kind is Kind.STRAY and hosts)):
        who = ", ".join(hosts) or "hosts"
        message = f"On Linux, {who} will not find `{name}`, so the agent will not get it. Rename it to `{right}`."
        fix = Fix(f"Rename to `{right}`", Change(moves=((path, renamed),)))
        yield Diagnostic(on_line(0, 0, len("".join(workspace.lines(path)[:1]))), Severity.ERROR, message, (), (fix,))
