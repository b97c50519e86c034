"""`playbook-ls check`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.checks.diagnostic import Severity
from playbook_ls.checks.registry import CHECKS
from playbook_ls.cli import reports
from playbook_ls.cli.arguments import add_format, add_workspace, open_workspace
from playbook_ls.cli.terminal import print_json, progress
from playbook_ls.errors import UsageError
from playbook_ls.references.reach import instruction_files, is_instruction_file
from playbook_ls.workspace import paths
from playbook_ls.workspace.indexing import index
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
    for code in workspace.settings().severity.keys() - CHECKS.keys():
        raise UsageError(f"{PROJECT_FILE} sets the severity of `{code}`, which is no diagnostic code.")
    wanted = [_inside(workspace, path) for path in arguments.paths] or [""]
    with progress() as show:
        index(workspace, show)
    if arguments.fix:
        from playbook_ls.refactoring.fixing import apply_safe_fixes

        print(f"Fixed: {apply_safe_fixes(workspace, _files(workspace, wanted))}", file=sys.stderr)
        workspace.refresh()
    files = _files(workspace, wanted)
    found = [diagnostic for path in files for diagnostic in diagnose(workspace, path)]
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


def _files(workspace: Workspace, wanted: list[str]) -> list[str]:
    folders = [path for path in wanted if os.path.isdir(workspace.absolute(path))]
    files = {path for path in wanted if path not in folders and is_instruction_file(workspace, path)}
    for folder in folders:
        files.update(path for path in instruction_files(workspace) if paths.is_within(path, folder))
    return sorted(files)
