"""A host passes over this file, or this import, without a word. The agent never sees it.

| Cause | Example | What to do |
|---|---|---|
| Too deep | `.claude/skills/finance/invoices/SKILL.md` | Move it up, or list it in the plugin's manifest |
| Wrong name or ending | `.claude/skills/invoices.md`, `.cursor/rules/sql.md` | Rename it |
| Wrong folder | `.claude/agent/`, `.claude-plugin/skills/`, `copilot-instructions.md` at the root | Move it |
| Not in the manifest | `plugin.json` lists `agents`, which replaces the `agents` folder | List it |
| Hidden by another | `AGENTS.md` beside `AGENTS.override.md` or `CLAUDE.local.md` | Merge them, or import it |
| A rule that nothing attaches | no `applyTo`, `globs`, `alwaysApply` or `description` | Add one |
| An import that is not expanded | `@docs/style.md` in an `AGENTS.md` for Codex | Put the text in the file |
| A symlink checked out as text | a `CLAUDE.md` that holds only `AGENTS.md` | Write `@AGENTS.md` |
| Too large | a `CLAUDE.md` of over 4 MiB | Split it |

Notes and shared fragments in a host's folder are fine if another instruction file refers to them. What may be on
purpose is only a hint. See [where each host looks](../hosts.md).
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.document import Document
from playbook_ls.documents.reference import Cue, Form
from playbook_ls.documents.span import START, on_line
from playbook_ls.edits import Change, Fix
from playbook_ls.hosts import HOSTS
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.loading.caps import cut
from playbook_ls.loading.imports import imports
from playbook_ls.loading.mentions import is_mentioned, targets
from playbook_ls.loading.misplaced import Intent, Misplaced, misplaced
from playbook_ls.loading.places import candidates, file_at
from playbook_ls.loading.readers import is_used, readers, schemas
from playbook_ls.loading.triggers import is_manual, stray_header
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import Role, is_inside_skill, role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found = role(workspace, path)
    if found is None or found.kind is Kind.SUPPORT:
        return
    if fault := misplaced(workspace, path):
        yield from _misplaced(workspace, path, found, fault)
    elif found.kind is Kind.ENTRY:
        yield from _hidden(workspace, path)
        yield from _too_large(workspace, path, found)
        yield from _unexpanded_imports(workspace, path)
        yield from _flattened_link(workspace, path)
    elif found.kind is Kind.RULE:
        yield from _never_attached(workspace, path)


def _misplaced(workspace: Workspace, path: str, found: Role, fault: Misplaced) -> Iterator[Diagnostic]:
    if found.kind is Kind.SKILL:
        meant = not is_inside_skill(workspace, path)
    else:
        meant = _has_keys(workspace.document(path), fault)
    if not meant and is_mentioned(workspace, path, None, None):
        return
    likely = fault.intent >= (Intent.OPEN if meant else Intent.CLEAR)
    movable = fault.right_path and found.path == path and not locate(workspace, fault.right_path)
    fixes = (Fix(f"Move to `{fault.right_path}`", Change(moves=((path, fault.right_path),))),) if movable else ()
    message = f"{fault.host.title} does not load this file, so the agent never sees it. {fault.advice}"
    yield Diagnostic(START, Severity.WARNING if likely else Severity.HINT, message, (), fixes)


def _has_keys(document: Document, fault: Misplaced) -> bool:
    schema = fault.host.frontmatter.get(fault.kind)
    keys = ["description", *(key.name.lower() for key in (schema.keys if schema else ()))]
    return fault.kind is not Kind.ENTRY and any(map(document.field, keys))


@compared
def _hidden(workspace: Workspace, path: str) -> tuple[Diagnostic, ...]:
    found = []
    for reader in readers(workspace, path):
        host = reader.host
        nearby = list(candidates(workspace, host, paths.parent(path), Kind.ENTRY))
        own = [each for each in nearby if each.path == path]
        if not own or not all(each.hidden_by for each in own):
            continue
        if any(path in targets(workspace, each.path) for each in nearby if not each.hidden_by):
            continue
        rival = own[0].hidden_by
        advice = "Merge the two."
        if host.imports:
            advice = f"Write `@{paths.relative(path, paths.parent(rival))}` there to load both."
        # A file for each host is a choice; a personal file that switches off the team's is a trap.
        likely = reader.installed or rival.endswith(".local.md")
        message = f"{host.title} loads `{rival}` instead of this file, so the agent never sees it there. {advice}"
        found.append(Diagnostic(START, Severity.WARNING if likely else Severity.HINT, message))
    return tuple(found)


def _too_large(workspace: Workspace, path: str, found: Role) -> Iterator[Diagnostic]:
    for host in (reader.host for reader in readers(workspace, path)):
        cap = host.caps.get(found.kind)
        if cap and cap.skips and (lost := cut(workspace, host, found.kind, path, "")):
            yield Diagnostic(START, Severity.ERROR, f"This file {lost.describe(host)}. Split it.")


def _unexpanded_imports(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    wanted = {found for found, to in imports(workspace, path) if not to.fault and to.path != path}
    own = [reader.host for reader in readers(workspace, path) if reader.installed] if wanted else []
    if not own or any(host.imports for host in own):
        return
    expanded = any(_expands(workspace, host) for host in HOSTS.values()) or playbooks(workspace)
    for reference in workspace.document(path).references:
        if reference.form is Form.IMPORT and reference.unplaced() in wanted:
            message = (
                f"{own[0].title} does not expand imports, so the agent gets this path and not the file's text. "
                "Put the text here, or tell the agent when to read the file."
            )
            likely = reference.cues & Cue.ALONE and not expanded
            yield Diagnostic(reference.span, Severity.WARNING if likely else Severity.HINT, message)


def _flattened_link(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    """Where git has no symlinks, it checks one out as a file that holds the target's path and no line end."""
    if not workspace.document(path).headings and len(lines := workspace.lines(path)) == 1:
        written = workspace.join(paths.parent(path), lines[0])
        if paths.is_markdown(written) and not paths.is_outside(written) and file_at(workspace, written):
            message = (
                f"This looks like a symlink that was checked out as text: the agent gets the path `{lines[0]}` and "
                "not that file. Turn on git's `core.symlinks`, or import the file with `@` where the host allows it."
            )
            yield Diagnostic(on_line(0, 0, len(lines[0])), Severity.WARNING, message)


def _expands(workspace: Workspace, host: Host) -> bool:
    return host.imports is not None and is_used(workspace, host)


def _never_attached(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    document = workspace.document(path)
    for reader, schema in schemas(workspace, path)[:1]:
        if reader.host.unscoped_rules or not is_manual(document, schema):
            continue
        # `alwaysApply: false` is how one asks for a manual rule. Broken frontmatter is a fault of its own.
        if document.field(schema.always.lower()) or stray_header(workspace, path) is not None:
            continue
        if not is_mentioned(workspace, path, None, None):
            keys = ", ".join(f"`{key}`" for key in (schema.globs, schema.always) if key)
            message = (
                f"{reader.host.title} never loads this rule by itself, so the agent sees it only if attached. "
                f"Add frontmatter with {keys} or a `description`."
            )
            yield Diagnostic(START, Severity.WARNING, message)
