"""What can be done at a place in a file."""

from collections.abc import Iterator

from msgspec import Struct

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.documents.document import Heading
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import Span
from playbook_ls.edits import Fix
from playbook_ls.hosts import HOSTS
from playbook_ls.ide.cursor import activity_around, heading_at, is_title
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


def extractable(workspace: Workspace, path: str, line: int) -> Heading | None:
    """The heading on a line, if its section is a part of an instruction file and not the whole."""
    document = workspace.document(path)
    heading = heading_at(document, line)
    if heading is None or heading.nested or document.playbook or not is_instruction_file(workspace, path):
        return None
    if document.frontmatter and not document.frontmatter.closed:
        return None
    return None if is_title(document, heading) else heading


def previews(workspace: Workspace, path: str, line: int) -> list[Preview]:
    document = workspace.document(path)
    if document.playbook:
        if (activity := activity_around(document, line)) is None:
            return []
        return [
            Preview(f"{_PREVIEW} of `{activity.name}`", {"activities": [activity.name] * (activity.name != ALWAYS)})
        ]
    if not is_instruction_file(workspace, path):
        return []
    from playbook_ls.loading.context import hosts_for

    for_hosts = [Preview(f"{_PREVIEW} in {HOSTS[host].title}", {"host": host}) for host in hosts_for(workspace, path)]
    return for_hosts or [Preview(_PREVIEW, {})]
