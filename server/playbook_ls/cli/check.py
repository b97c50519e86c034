"""`playbook-ls check`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.checks.diagnostic import Severity
from playbook_ls.cli.arguments import add_format, add_workspace, open_workspace
from playbook_ls.cli.terminal import print_json, progress
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.indexing import index


def configure(parser: ArgumentParser) -> None:
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_workspace(arguments)
    with progress() as show:
        index(workspace, show)
    found = [diagnostic for path in instruction_files(workspace) for diagnostic in diagnose(workspace, path)]
    entries = [
        {
            "file": d.path,
            "line": d.span.line + 1,
            "column": d.span.column + 1,
            "end_line": d.span.end_line + 1,
            "end_column": d.span.end_column + 1,
            "severity": d.severity,
            "code": d.code,
            "message": d.message,
            "related": [
                {"file": r.path, "line": r.span.line + 1, "column": r.span.column + 1, "message": r.message}
                for r in d.related
            ],
        }
        for d in found
    ]
    if arguments.format == "json":
        print_json({"diagnostics": entries})
    else:
        for e in entries:
            print(f"{e['file']}:{e['line']}:{e['column']}: {e['severity']}[{e['code']}]: {e['message']}")
    return int(any(diagnostic.severity is Severity.ERROR for diagnostic in found))
