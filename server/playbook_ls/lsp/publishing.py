"""Diagnostics, as the editor takes them.

As plain JSON: a large playbook's are sent at every keystroke, and lsprotocol takes five times as long to write them.
"""

from functools import cache
from typing import Any

from lsprotocol import types
from pygls.protocol import default_converter

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.pages import page_uri
from playbook_ls.documents.span import Span
from playbook_ls.lsp.files import File

_SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.HINT: 4}
_converter = cache(default_converter)


def to_json(file: File, found: tuple[Diagnostic, ...]) -> list[dict[str, Any]]:
    files = {path: file.other(path) for path in {related.path for each in found for related in each.related}}
    return [
        {
            "range": _range(file, diagnostic.span),
            "message": diagnostic.message,
            "severity": _SEVERITIES[diagnostic.severity],
            "code": diagnostic.code,
            "codeDescription": {"href": page_uri(diagnostic.code)},
            "source": "playbook-ls",
            "relatedInformation": [
                {
                    "location": {"uri": files[related.path].uri, "range": _range(files[related.path], related.span)},
                    "message": related.message,
                }
                for related in diagnostic.related
            ],
        }
        for diagnostic in found
    ]


def to_lsp(file: File, found: tuple[Diagnostic, ...]) -> list[types.Diagnostic]:
    return [_converter().structure(each, types.Diagnostic) for each in to_json(file, found)]


def _range(file: File, span: Span) -> dict[str, dict[str, int]]:
    units = file.positions.units
    return {
        "start": {"line": span.line, "character": units(span.line, span.column)},
        "end": {"line": span.end_line, "character": units(span.end_line, span.end_column)},
    }
