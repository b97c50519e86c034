"""A file, an import, a skill or an activity resolves to nothing.

The agent goes on without it, and usually says nothing. A playbook item, a `requires` entry, or an import that a
host or a playbook expands is an error. A link, a path or a name in the text is a warning, and only where the files
and the words around it show that it was meant to resolve: see [References](../references.md#what-is-reported).

```markdown
See `references/vault-setup.md`.          <!-- the skill does not ship it -->
Then use the `ledger-post` skill.         <!-- it has been renamed -->
Releases: @docs/shipping.md, step by step <!-- the comma becomes part of the path -->
@docs/House Style.md                      <!-- the path ends at the space -->
```

An import is also reported if it names a folder or a glob, has backslashes or quotes, lacks its extension, or is
written `@import path`. So is a link in Copilot's files that starts from the root, since VS Code follows it from the
file. Where no playbook compiles a file, a `requires` that lists programs, packages or the user's files is taken for
another tool's key.

Quick fixes change the reference to the nearest name, create the file or the skill, or put a space before the
punctuation. If a skill is installed elsewhere, name it under `external-skills` in the
[project's settings](../settings.md).
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.misread import misread_references
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.edits import Fix
from playbook_ls.references.evidence import dead_references
from playbook_ls.references.expansion import expanders, is_compiled
from playbook_ls.references.mending import change_to, creations
from playbook_ls.references.names import is_external
from playbook_ls.references.nearest import replacement
from playbook_ls.references.requirements import is_among_foreign, is_foreign, required_names
from playbook_ls.references.resolver import Fault, Resolution, has_hard_references, resolve, with_fault
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for reference, severity in _missing(workspace, path).items():
        message, near, creation = _advice(workspace, path)[reference.unplaced()]
        fixes = (change_to(path, reference, near), *creation) if near else creation
        yield Diagnostic(reference.span, severity, message, (), fixes)
    yield from misread_references(workspace, path)


@derived
def _missing(workspace: Workspace, path: str) -> dict[Reference, Severity]:
    missing = dict.fromkeys(dead_references(workspace, path), Severity.WARNING)
    if has_hard_references(workspace, path):
        for reference, resolution in with_fault(workspace, path, Fault.MISSING):
            if resolution.hard and (severity := _severity(workspace, path, reference)):
                missing[reference] = severity
    return missing


def _severity(workspace: Workspace, path: str, reference: Reference) -> Severity | None:
    """Of a hard reference; None if nobody needs it."""
    if is_compiled(workspace, path, reference):
        return Severity.ERROR
    if is_playbook(workspace, path):
        return Severity.WARNING
    if reference.declared:
        return _of_unused_requirement(workspace, path, reference)
    # People import a personal file that git ignores, so that each of them can have one.
    is_personal = is_git_ignored(workspace, workspace.join(paths.parent(path), reference.target))
    return Severity.ERROR if expanders(workspace, path) and not is_personal else None


def _of_unused_requirement(workspace: Workspace, path: str, reference: Reference) -> Severity | None:
    """Where no playbook compiles it, `requires` may be another tool's key."""
    if is_foreign(workspace, path, reference):
        return None
    if reference.form is not Form.NAME:
        return Severity.ERROR
    if is_external(workspace, reference.target) or is_among_foreign(workspace, path):
        return None
    if "-" not in reference.target and not required_names(workspace)[0]:
        return Severity.HINT
    return Severity.ERROR if playbooks(workspace) else Severity.WARNING


@compared
def _unplaced(workspace: Workspace, path: str) -> tuple[Reference, ...]:
    return tuple(dict.fromkeys(reference.unplaced() for reference in _missing(workspace, path)))


@derived
def _advice(workspace: Workspace, path: str) -> dict[Reference, tuple[str, str | None, tuple[Fix, ...]]]:
    """Kept apart from positions, because the search for a near name looks at the whole library."""
    advice = {}
    for reference in _unplaced(workspace, path):
        resolution = resolve(workspace, path, reference)
        near = replacement(workspace, path, reference, resolution)
        creation = () if resolution.path else tuple(creations(workspace, path, reference))
        advice[reference] = _message(workspace, path, reference, resolution, near), near, creation
    return advice


def _message(workspace: Workspace, path: str, reference: Reference, resolution: Resolution, near: str | None) -> str:
    advice = f"Did you mean `{near}`?" if near else "Create it or correct the reference."
    if reference.form is Form.NAME:
        noun = (
            "agent" if reference.cues & Cue.AGENT else "command or skill" if reference.cues & Cue.INVOKED else "skill"
        )
        elsewhere = "Correct the name, or list it under `external-skills` if it is installed elsewhere."
        is_soft = not near and not reference.declared
        return (
            f"There is no {noun} `{reference.target}`, so the agent cannot use it. {elsewhere if is_soft else advice}"
        )
    if resolution.path:
        return f"The activity `{reference.written}` does not exist, so nothing that needs it can be compiled. {advice}"
    if reference.form is Form.IMPORT and locate(workspace, workspace.join(paths.parent(path), reference.target)):
        return f"`{reference.written}` is a folder, so the agent will not get its files. Import each of them."
    folder = workspace.join(paths.parent(path), paths.parent(reference.target))
    if workspace.may_read(folder) and (gap := workspace.listing(folder).gap):
        return f"`{reference.written}` is not found, so the agent will not get it. Its folder {gap}."
    rule = " An import starts from the file that holds it." * (reference.form is Form.IMPORT and resolution.hard)
    return f"`{reference.written}` does not exist, so the agent will not get it.{rule} {advice}"
