"""Running the checks on a file, with the project's severities and the file's own suppressions."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.registry import CHECKS
from playbook_ls.documents.document import Document
from playbook_ls.documents.span import START
from playbook_ls.references.reach import is_instruction_file
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import StillIndexing, Workspace


@derived
def diagnose(workspace: Workspace, path: str) -> tuple[Diagnostic, ...]:
    """A file's diagnostics in text order; none unless it is an instruction file."""
    if not is_instruction_file(workspace, path):
        return ()
    document, chosen = workspace.document(path), workspace.settings().severity
    found: list[Diagnostic] = []
    for code in ("unreadable-file",) if document.unreadable else CHECKS:
        level = chosen.get(code)
        for diagnostic in _run(workspace, path, code) if level != "off" else ():
            if not (document.suppressions and _is_suppressed(document, code, diagnostic.span.line)):
                found.append(replace(diagnostic, code=code, path=path, severity=Severity(level or diagnostic.severity)))
    return tuple(sorted(found, key=lambda diagnostic: diagnostic.span))


def _run(workspace: Workspace, path: str, code: str) -> Iterable[Diagnostic]:
    found: list[Diagnostic] = []
    try:
        for diagnostic in CHECKS[code].check(workspace, path):
            found.append(diagnostic)
    except StillIndexing:
        pass  # every file is diagnosed again once the index is there
    except Exception as error:
        logging.getLogger(__name__).exception("The check %s failed on %s", code, path)
        message = f"This check failed on this file, which is a fault in playbook-ls: {error!r}"
        found.append(Diagnostic(START, Severity.WARNING, message))
    return found


def _is_suppressed(document: Document, code: str, line: int) -> bool:
    return any(
        (not comment.codes or code in comment.codes)
        and (comment.whole_file or comment.span.line <= line <= comment.span.end_line)
        for comment in document.suppressions
    )
