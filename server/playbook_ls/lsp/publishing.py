"""Diagnostics, as the editor takes them."""

from functools import cache

from lsprotocol import types

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.pages import page_uri
from playbook_ls.lsp.files import File

SOURCE = "playbook-ls"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def to_lsp(file: File, found: tuple[Diagnostic, ...]) -> list[types.Diagnostic]:
    other = cache(file.other)
    return [
        types.Diagnostic(
            file.positions.range(diagnostic.span),
            diagnostic.message,
            _SEVERITIES[diagnostic.severity],
            diagnostic.code,
            types.CodeDescription(page_uri(diagnostic.code)),
            SOURCE,
            related_information=[
                types.DiagnosticRelatedInformation(other(related.path).location(related.span), related.message)
                for related in diagnostic.related
            ]
            or None,
        )
        for diagnostic in found
    ]
