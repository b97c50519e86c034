"""`playbook-ls check`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from playbook_ls.checks.diagnostic import Severity
from playbook_ls.checks.run import check_files
from playbook_ls.cli import reports
from playbook_ls.cli.arguments import add_format, add_workspace, open_indexed_workspace, open_workspace
from playbook_ls.cli.terminal import print_json, progress
from playbook_ls.errors import UsageError
from playbook_ls.workspace import paths
from playbook_ls.workspace.settings import PROJECT_FILE
from playbook_ls.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="report only on these files and folders")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes first")
    add_format(parser, "github", "sarif")
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_workspace(arguments)
    _validate_codes(workspace)
    wanted = [_inside(workspace, path) for path in arguments.paths] or [""]

    def choose(files: Sequence[str]) -> list[str]:
        return [path for path in files if any(paths.is_within(path, each) for each in wanted)]

    with progress() as show:
        files = check_files(workspace, choose, show)
    if arguments.fix:
        from playbook_ls.refactoring.fixing import apply_safe_fixes

        fixable = [path for path, found in files.items() if any(fix.safe for each in found for fix in each.fixes)]
        print(
            f"Fixed: {apply_safe_fixes(open_indexed_workspace(arguments), fixable) if fixable else 0}", file=sys.stderr
        )
        files = check_files(workspace, choose, None)
    found = [diagnostic for diagnostics in files.values() for diagnostic in diagnostics]
    if arguments.format == "json":
        print_json(reports.as_json(workspace, found))
    elif arguments.format == "sarif":
        print_json(reports.as_sarif(workspace, found))
    elif arguments.format == "github":
        sys.stdout.writelines(reports.as_github(workspace, found))
    elif sys.stdout.isatty():
        from playbook_ls.cli.excerpts import print_excerpts

        print_excerpts(workspace, found)
    else:
        sys.stdout.writelines(reports.as_lines(workspace, found))
    if arguments.format in ("text", "github"):
        sys.stdout.flush()
        print(reports.summary(found, len(files)), file=sys.stderr)
    failing = (Severity.ERROR, Severity.WARNING) if arguments.strict else (Severity.ERROR,)
    return int(any(diagnostic.severity in failing for diagnostic in found))


def _inside(workspace: Workspace, given: Path) -> str:
    if not os.path.lexists(workspace.root / given):
        raise UsageError(f"{given} does not exist.")
    if paths.is_outside(path := workspace.path_of(workspace.root / given)):
        raise UsageError(f"{given} is outside the workspace. Choose the workspace with -C.")
    return path


def _validate_codes(workspace: Workspace) -> None:
    if chosen := workspace.settings().severity:
        from playbook_ls.checks.registry import CHECKS

        for code in sorted(chosen.keys() - CHECKS.keys()):
            raise UsageError(f"{PROJECT_FILE} sets the severity of `{code}`, which is no diagnostic code.")
