"""A reference or a file name is right but for its letter case.

It works on macOS and Windows, whose file systems ignore case, and fails without a word on Linux: in CI, in a
container, for a cloud agent. So it is reported on every system.

```markdown
See `references/security.md`.  <!-- the file is references/Security.md -->
```

Hosts look for their files and folders in one spelling, so a `skill.md`, a `claude.md` or a `.claude/Skills/` is
reported too. The quick fixes correct the reference or rename the file. Where the file system ignores case, rename
with `git mv`, or git will not notice.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.span import on_line
from playbook_ls.edits import Change, Fix
from playbook_ls.hosts import HOSTS, placements, respelled
from playbook_ls.hosts.host import Kind
from playbook_ls.references.evidence import near_misses
from playbook_ls.references.mending import change_to
from playbook_ls.references.nearest import recased
from playbook_ls.references.resolver import Fault
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    yield from _check_file_name(workspace, path)
    for reference, resolution in near_misses(workspace, path, Fault.WRONG_CASE):
        right = recased(reference, resolution)
        message = f"`{reference.written}` is spelled `{right}` on disk, so on Linux the agent will not get it."
        severity = Severity.ERROR if resolution.hard else Severity.WARNING
        yield Diagnostic(reference.span, severity, message, (), (change_to(path, reference, right, safe=True),))


def _check_file_name(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found, name = role(workspace, path), paths.name_of(path)
    if found is None or found.kind is Kind.SUPPORT:
        return
    is_skill = found.kind is Kind.SKILL and name.lower() == "skill.md"
    right = respelled(path) or (paths.child(paths.parent(path), "SKILL.md") if is_skill else path)
    there = locate(workspace, right) if right != path else None
    # Beside a file of the right name, it is a file of its own.
    if right == path or (there and not there.spelled):
        return
    who = ", ".join(dict.fromkeys(HOSTS[placement.host].title for placement in placements(right))) or "hosts"
    shown = paths.name_of(right) if paths.parent(right) == paths.parent(path) else right
    message = f"On Linux, {who} will not find this file, so the agent will not get it. Rename it to `{shown}`."
    fix = Fix(f"Rename to `{shown}`", Change(moves=((path, right),)))
    yield Diagnostic(on_line(0, 0, len("".join(workspace.lines(path)[:1]))), Severity.ERROR, message, (), (fix,))
