"""A file, an import, a skill or an activity resolves to nothing.

The agent goes on without it, and usually says nothing. A playbook item, a `requires` entry, or an import that a
host or a playbook expands is an error. A link, a path or a name in the text is a warning, and only where the files
and the words around it show that it was meant to resolve: see [References](../references.md#what-is-reported).

```markdown
See `references/vault-setup.md`.          <!-- the skill does not ship it -->
Then use the `ledger-post` skill.         <!-- it has been renamed -->
Releases: @docs/shipping.md, step by step <!-- the comma becomes part of the path -->
```

Quick fixes change the reference to the nearest name, create the file or the skill, or put a space before the
punctuation. If a skill is installed elsewhere, name it under `external-skills` in the
[project's settings](../settings.md).
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import on_line
from playbook_ls.edits import Change, Fix, TextEdit
from playbook_ls.hosts import HOSTS
from playbook_ls.references.evidence import dead_references
from playbook_ls.references.expansion import COMPILER, expanders
from playbook_ls.references.mending import change_to, creations
from playbook_ls.references.names import is_external
from playbook_ls.references.nearest import replacement
from playbook_ls.references.resolver import (
    Fault,
    Resolution,
    has_hard_references,
    resolutions,
    resolve,
    unplaced_references,
    with_fault,
)
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for reference, severity in _missing(workspace, path).items():
        message, near, creation = _advice(workspace, path)[reference.unplaced()]
        fixes = (change_to(path, reference, near), *creation) if near else creation
        yield Diagnostic(reference.span, severity, message, (), fixes)
    for index in _punctuated(workspace, path) if has_hard_references(workspace, path) else ():
        yield from _check_punctuation(workspace, path, workspace.document(path).references[index])


@derived
def _missing(workspace: Workspace, path: str) -> dict[Reference, Severity]:
    missing = dict.fromkeys(dead_references(workspace, path), Severity.WARNING)
    if has_hard_references(workspace, path):
        for reference, resolution in with_fault(workspace, path, Fault.MISSING):
            if resolution.hard and _is_needed(workspace, path, reference):
                # Without a playbook, `requires` may be another tool's key, with names of another kind.
                is_doubtful = reference.form is Form.NAME and not playbooks(workspace)
                missing[reference] = Severity.WARNING if is_doubtful else Severity.ERROR
    return missing


def _is_needed(workspace: Workspace, path: str, reference: Reference) -> bool:
    readers = expanders(workspace, path)
    if COMPILER in readers:
        return True
    if reference.declared:
        return reference.form is not Form.NAME or not is_external(workspace, reference.target)
    # People import a personal file that git ignores, so that each of them can have one.
    return bool(readers) and not is_git_ignored(workspace, workspace.join(paths.parent(path), reference.target))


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
        advice[reference] = _message(reference, resolution, near), near, creation
    return advice


def _message(reference: Reference, resolution: Resolution, near: str | None) -> str:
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
    rule = " An import starts from the file that holds it." * (reference.form is Form.IMPORT and resolution.hard)
    return f"`{reference.written}` does not exist, so the agent will not get it.{rule} {advice}"


@compared
def _punctuated(workspace: Workspace, path: str) -> list[int]:
    """The imports that would load, were it not for the punctuation after them."""
    pairs = enumerate(zip(unplaced_references(workspace, path), resolutions(workspace, path), strict=True))
    return [index for index, (each, found) in pairs if each.cues & Cue.PUNCTUATED and found.hard and found.path]


def _check_punctuation(workspace: Workspace, path: str, reference: Reference) -> Iterator[Diagnostic]:
    hosts, span = sorted(expanders(workspace, path) - {COMPILER}), reference.span
    # Claude Code drops a fragment, and the punctuation with it.
    hosts = [host for host in hosts if host != "claude" or not reference.fragment]
    if not hosts:
        return
    line = "".join(workspace.lines(path)[span.line : span.line + 1])
    mark, opening = line[span.end_column : span.end_column + 1], line[: span.column - 1][-1:]
    columns = [span.column - 1] * bool(opening.strip()) + [span.end_column]
    edits = tuple(TextEdit(path, on_line(span.line, column, 0), " ") for column in columns)
    who = " and ".join(HOSTS[host].title for host in hosts)
    message = (
        f"{who} will take the `{mark}` after `@{reference.written}` for part of the path, and not load the file. "
        "Set the import off with spaces."
    )
    # Of Claude Code, only the colon and the comma are on record.
    severity = Severity.ERROR if mark in (":", ",") or "gemini" in hosts else Severity.WARNING
    yield Diagnostic(span, severity, message, (), (Fix(f"Put a space before `{mark}`", Change(edits)),))
