"""What can be done at a place in a file."""

from collections.abc import Iterator

from msgspec import Struct

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.documents.span import Span
from playbook_ls.edits import Fix
from playbook_ls.hosts import HOSTS
from playbook_ls.references.reach import is_instruction_file
from playbook_ls.workspace.workspace import Workspace

_PREVIEW = "Preview compiled context"


class QuickFix(Struct, frozen=True):
    fix: Fix
    diagnostic: Diagnostic
    preferred: bool = False


class Preview(Struct, frozen=True):
    title: str
    subject: dict[str, object]  # what the preview command takes, beside the file


def quick_fixes(workspace: Workspace, path: str, span: Span) -> Iterator[QuickFix]:
    """The fixes of the diagnostics on the span's lines, those at the span first, and then how to silence each."""
    on_lines = [
        found
        for found in diagnose(workspace, path)
        if found.span.line <= span.end_line and span.line <= found.span.end_line
    ]
    chosen = [found for found in on_lines if _touch(found.span, span)] or on_lines
    for diagnostic in chosen:
        for fix in diagnostic.fixes:
            yield QuickFix(fix, diagnostic, preferred=fix is diagnostic.fixes[0])
    for (code, line), diagnostic in {(found.code, found.span.line): found for found in chosen}.items():
        from playbook_ls.refactoring.silence import silence

        if silencing := silence(workspace, path, code, line):
            yield QuickFix(silencing, diagnostic)


def _touch(one: Span, other: Span) -> bool:
    return one.holds(other.line, other.column) or other.holds(one.line, one.column)


def previews(workspace: Workspace, path: str, line: int) -> list[Preview]:
    if playbook := workspace.document(path).playbook:
        # A section ends where the next one starts, or past the last line.
        names = [found.name for found in playbook.activities if found.span.line <= line < found.span.end_line]
        return [Preview(f"{_PREVIEW} of `{name}`", {"activities": [name]}) for name in names]
    if not is_instruction_file(workspace, path):
        return []
    from playbook_ls.loading.context import hosts_for

    for_hosts = [Preview(f"{_PREVIEW} in {HOSTS[host].title}", {"host": host}) for host in hosts_for(workspace, path)]
    return for_hosts or [Preview(_PREVIEW, {})]
