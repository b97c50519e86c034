"""Frontmatter that a host does not find: missing, late, unclosed, or behind a byte order mark."""

from collections.abc import Iterator
from functools import lru_cache

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.frontmatter.stakes import Schemas, stakes
from playbook_ls.documents.document import Document
from playbook_ls.documents.span import START, Span, on_line
from playbook_ls.edits import replacing
from playbook_ls.errors import UnreadableError
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.mentions import is_mentioned
from playbook_ls.loading.misplaced import misplaced
from playbook_ls.loading.triggers import stray_header
from playbook_ls.workspace import disk, paths
from playbook_ls.workspace.roles import is_inside_skill
from playbook_ls.workspace.workspace import Workspace


def missing(workspace: Workspace, path: str, kind: Kind, schemas: Schemas) -> Iterator[Diagnostic]:
    if not schemas:
        return
    severity, loss = stakes(schemas, kind)
    if (line := stray_header(workspace, path)) is not None:
        message = (
            f"This is not read as frontmatter, so {loss}. "
            "The file's first line must be exactly `---`, with a second `---` after the keys."
        )
        yield Diagnostic(on_line(line, 0, len(workspace.lines(path)[line])), severity, message)
        return
    needed = dict.fromkeys(f"`{key.name}`" for _, schema in schemas for key in schema.keys if key.required)
    if not needed or paths.name_of(path).startswith("_") or misplaced(workspace, path):
        return
    # Beside agents, or inside another skill, it may be a page that they refer to.
    may_be_page = kind is not Kind.SKILL or is_inside_skill(workspace, path)
    if not (may_be_page and is_mentioned(workspace, path, None, None)):
        message = f"There is no frontmatter, so {loss}. Start the file with {' and '.join(needed)} between `---` lines."
        yield Diagnostic(START, Severity.WARNING if may_be_page else severity, message)


def misfenced(
    workspace: Workspace, path: str, document: Document, kind: Kind, schemas: Schemas
) -> Iterator[Diagnostic]:
    assert document.frontmatter
    line = document.frontmatter.span.line
    if not document.frontmatter.closed:
        loss = stakes(schemas, kind)[1] if schemas else "the file cannot be compiled"
        message = f"The frontmatter has no closing `---`, so {loss}. Add one after the last key."
        yield Diagnostic(on_line(line, 0, 3), Severity.ERROR, message)
    elif schemas and line:
        severity, loss = stakes(schemas, kind)
        fix = replacing("Remove the blank lines", path, Span(0, 0, line, 0), "", safe=True)
        message = f"The frontmatter does not start on the first line, so {loss}. Remove the blank lines before it."
        yield Diagnostic(Span(0, 0, line, 3), severity, message, (), (fix,))
    elif schemas and (document.bom or (path in workspace.buffers and _is_saved_with_bom(workspace, path))):
        message = (
            "The file starts with a byte order mark, which has hidden frontmatter from Codex and other hosts: "
            f"the agent may not get this {kind}. Save it as UTF-8 without BOM."
        )
        yield Diagnostic(on_line(0, 0, 3), Severity.WARNING, message)


def _is_saved_with_bom(workspace: Workspace, path: str) -> bool:
    """Editors take the mark out of the buffer, and put it back on saving."""
    stamp = workspace.observe(path)
    read = _starts_with_bom.__wrapped__ if stamp is None else _starts_with_bom
    return stamp != () and workspace.may_read(path) and read(workspace.absolute(path), stamp)


@lru_cache(maxsize=64)
def _starts_with_bom(file: str, stamp: disk.Stamp) -> bool:
    try:
        return disk.read_text(file).startswith("\ufeff")
    except UnreadableError:
        return False
