"""A host cuts this text at a fixed size. The place of the cut is marked; the agent never sees what follows.

| Host | Cap |
|---|---|
| Codex | 32 KiB for all `AGENTS.md` files from the root down, so the deepest loses its end first |
| Claude Code | 1,536 characters of a skill's `description` and `when_to_use` |
| GitHub Copilot | 30,000 characters of an agent's body, on GitHub |
| APC | 6,000 characters of an agent's body; 24,000 of `AGENTS.md` when it runs outside the project |

Shorten the text, or move what is needed only at times into a skill. For Codex, `project_doc_max_bytes` in
`.codex/config.toml` raises the cap. `playbook-ls context FILE --host HOST` shows what is left.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.document import Document
from playbook_ls.documents.span import START, Span
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.loading.caps import Cut, cut
from playbook_ls.loading.listing import is_listed, listed_text
from playbook_ls.loading.places import candidates
from playbook_ls.loading.readers import readers
from playbook_ls.workspace.roles import Role, role
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found = role(workspace, path)
    if found is None or found.kind is Kind.SUPPORT:
        return
    for reader in readers(workspace, path):
        host = reader.host
        if host.listing.entry and found.kind in (Kind.SKILL, Kind.COMMAND):
            yield from _long_description(workspace.document(path), host)
        elif (cap := host.caps.get(found.kind)) and not cap.skips and (lost := _cut(workspace, path, found, host)):
            line = workspace.lines(path)[lost.line]
            related = tuple(Related(other, START, "is loaded first") for other in lost.before)
            advice = "Shorten it, or the files above it." if lost.before else "Shorten it."
            span = Span(lost.line, lost.column, lost.line, len(line))
            yield Diagnostic(span, Severity.WARNING, f"This file {lost.describe(host)}. {advice}", related)


def _cut(workspace: Workspace, path: str, found: Role, host: Host) -> Cut | None:
    for scope in [placement.scope for placement in found.placements if placement.host == host.name] or [""]:
        lost = cut(workspace, host, found.kind, path, scope)
        if lost and not any(
            each.hidden_by for each in candidates(workspace, host, scope, Kind.ENTRY) if each.path == path
        ):
            return lost
    return None


def _long_description(document: Document, host: Host) -> Iterator[Diagnostic]:
    listing = host.listing
    fields = [field for key in listing.keys if (field := document.field(key))]
    if sum([len(field.value.text or "") + 1 for field in fields]) <= listing.entry or not is_listed(document, host):
        return
    text = listed_text(document, listing)
    if len(text) > listing.entry:
        message = (
            f"{host.title} lists only {listing.entry:,} characters of {' and '.join(f'`{f.key}`' for f in fields)}, so "
            f"the agent chooses without the last {len(text) - listing.entry:,}. Put the triggers first, and shorten it."
        )
        yield Diagnostic(fields[0].value.span, Severity.WARNING, message)
