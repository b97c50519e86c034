"""Diagnostics in the formats that programs read. Lines and columns count from 1."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.cli.terminal import printable
from playbook_ls.markup import counted
from playbook_ls.version import VERSION
from playbook_ls.workspace.workspace import Workspace

Json = dict[str, Any]


def where(workspace: Workspace, place: Diagnostic | Related) -> str:
    return f"{workspace.label(place.path)}:{place.span.line + 1}:{place.span.column + 1}"


def summary(found: Sequence[Diagnostic], files: int) -> str:
    if not files:
        return "No instruction files found."
    tally = Counter(diagnostic.severity for diagnostic in found)
    problems = ", ".join(counted(tally[severity], severity) for severity in Severity if tally[severity])
    fixable = sum(any(fix.safe for fix in diagnostic.fixes) for diagnostic in found)
    return f"{problems or 'No problems'} in {counted(files, 'file')}." + f" --fix mends {fixable}." * bool(fixable)


def as_lines(workspace: Workspace, found: Sequence[Diagnostic]) -> Iterator[str]:
    for each in found:
        line = f"{where(workspace, each)}: {each.severity}[{each.code}]: {each.message}"
        yield printable(line).replace("\n", " ") + "\n"


def as_json(workspace: Workspace, found: Sequence[Diagnostic]) -> Json:
    def start(place: Diagnostic | Related) -> Json:
        return {"file": workspace.label(place.path), "line": place.span.line + 1, "column": place.span.column + 1}

    return {
        "diagnostics": [
            {
                **start(each),
                "end_line": each.span.end_line + 1,
                "end_column": each.span.end_column + 1,
                "severity": each.severity,
                "code": each.code,
                "message": each.message,
                "related": [{**start(related), "message": related.message} for related in each.related],
            }
            for each in found
        ]
    }


def as_github(workspace: Workspace, found: Sequence[Diagnostic]) -> Iterator[str]:
    """Workflow commands. Everything from a file is escaped, so that it cannot start a command of its own."""

    def escaped(value: object, special: str = "") -> str:
        return printable("".join(f"%{ord(c):02X}" if c in f"%\r\n{special}" else c for c in str(value)))

    checkout = os.environ.get("GITHUB_WORKSPACE", workspace.root)
    for each in found:
        span = each.span
        file = os.path.relpath(workspace.absolute(each.path), os.path.realpath(checkout)).replace(os.sep, "/")
        properties = {"file": file, "line": span.line + 1, "endLine": span.end_line + 1, "title": each.code}
        if span.line == span.end_line:
            properties |= {"col": span.column + 1, "endColumn": span.end_column + 1}
        listed = ",".join(f"{key}={escaped(value, ':,')}" for key, value in properties.items())
        yield f"::{'notice' if each.severity is Severity.HINT else each.severity} {listed}::{escaped(each.message)}\n"


def as_sarif(workspace: Workspace, found: Sequence[Diagnostic]) -> Json:
    from playbook_ls.checks.pages import explanation, summary

    def message(text: str) -> Json:
        # SARIF reads `[text](target)` as a link, and `{0}` as a placeholder.
        return {"text": text.translate({ord(c): f"\\{c}" for c in "\\[]"} | {ord(c): c * 2 for c in "{}"})}

    def location(place: Diagnostic | Related) -> Json:
        span = place.span
        region = {
            "startLine": span.line,
            "startColumn": span.column,
            "endLine": span.end_line,
            "endColumn": span.end_column,
        }
        artifact = {"uri": quote(workspace.label(place.path)), "uriBaseId": "%SRCROOT%"}
        return {"physicalLocation": {"artifactLocation": artifact, "region": {k: v + 1 for k, v in region.items()}}}

    rules = [
        {
            "id": code,
            "shortDescription": {"text": summary(code)},
            "help": {"text": summary(code), "markdown": explanation(code)},
        }
        for code in sorted({each.code for each in found})
    ]
    results = [
        {
            "ruleId": each.code,
            "level": "note" if each.severity is Severity.HINT else each.severity,
            "message": message(each.message),
            "locations": [location(each)],
            "relatedLocations": [
                {"id": number, "message": message(related.message), **location(related)}
                for number, related in enumerate(each.related)
            ],
        }
        for each in found
    ]
    driver = {"name": "playbook-ls", "version": VERSION, "rules": rules}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    }
