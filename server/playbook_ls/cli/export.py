"""`playbook-ls export`."""

import sys
from argparse import ArgumentParser, Namespace

from playbook_ls.cli.arguments import add_playbook, add_workspace, open_workspace, require_playbook
from playbook_ls.cli.patches import print_patch
from playbook_ls.cli.remembering import remembering
from playbook_ls.cli.terminal import print_verbatim, printable
from playbook_ls.errors import PlaybookError, UsageError
from playbook_ls.review.export import FILE_NAME, export_playbook, export_schema, reformatted
from playbook_ls.review.generated import read_generated, write_generated
from playbook_ls.review.patches import patch
from playbook_ls.workspace import paths


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=f"instead of {FILE_NAME} beside the playbook; - prints")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--check", action="store_true", help="write nothing, and fail if the file is out of date")
    modes.add_argument("--schema", action="store_true", help="print the JSON Schema of the export")
    add_playbook(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    if arguments.schema and arguments.output not in (None, "-"):
        raise UsageError("--schema prints to stdout. Redirect it instead of giving --output.")
    if arguments.check and arguments.output == "-":
        raise UsageError("--check needs a file to compare with.")
    if arguments.schema:
        print_verbatim(export_schema())
        return 0
    with remembering(open_workspace(arguments)) as workspace:
        playbook = require_playbook(workspace, arguments)
        text = export_playbook(workspace, playbook)
    if arguments.output == "-":
        print_verbatim(text)
        return 0
    path = workspace.join("", arguments.output or paths.child(paths.parent(playbook), FILE_NAME))
    if paths.is_outside(path):
        path = workspace.path_of(path)  # Links out there are the user's own, unlike those in a repository.
    stored = read_generated(workspace, path)
    difference = patch(reformatted(path, stored) if stored else "", text)
    if difference and arguments.check:
        print_patch(difference if stored else "")
        raise PlaybookError(f"{path} is {'out of date' if stored else 'missing'}. Run `playbook-ls export`.")
    if difference:
        write_generated(workspace, path, text)
    print(printable(f"Wrote {path}" if difference else f"{path} is up to date."), file=sys.stderr)
    return 0
