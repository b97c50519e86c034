"""Finds the command, and turns errors into messages and exit statuses."""

import gc
import io
import os
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from playbook_ls.errors import PlaybookError, UsageError
from playbook_ls.version import VERSION

# Only the module of the command that is called gets imported.
COMMANDS = {
    "check": "report what is missing, cyclic, ambiguous or not loaded",
    "compile": "print the context that activities compile to",
    "tokens": "show what each activity, entry file or skill costs",
    "context": "show what a host loads for work on a file",
    "route": "rank the activities or skills for a task",
    "graph": "print the dependency graph",
    "init": "draft a PLAYBOOK.md from the files that exist",
    "snapshot": "compare each compiled activity with its committed copy",
    "diff": "show how activities differ from a git revision",
    "export": "generate the playbook as JSON",
    "log": "show which activities agents have asked for",
    "mcp": "run the MCP server, or register it with a host",
    "serve": "run the language server",
}


def main() -> NoReturn:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline=None if stream is sys.stdin else "\n")
    # Nearly all that a command allocates stays in use until it exits, so collecting would only cost time.
    if not {"serve", "mcp"} & set(sys.argv):
        gc.disable()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = 1
    except KeyboardInterrupt:
        status = 130
    sys.stderr.flush()
    # Taking a large workspace apart object by object would add a tenth to the run.
    os._exit(status)


def run(argv: Sequence[str]) -> int:
    parser = _parser(argv)
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    try:
        if not arguments.directory.is_dir():
            raise UsageError(f"{arguments.directory} is not a folder.")
        status: int = import_module(f"playbook_ls.cli.{arguments.command}").run(arguments)
    except (PlaybookError, OSError) as error:
        if isinstance(error, BrokenPipeError):
            raise
        from playbook_ls.cli.terminal import printable

        print(f"playbook-ls: {printable(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    return status


def _parser(argv: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(
        prog="playbook-ls", description="A compiler and IDE for the Markdown that instructs agents."
    )
    parser.add_argument("--version", action="version", version=f"playbook-ls {VERSION}")
    parser.add_argument("-C", dest="directory", type=Path, default=Path(), metavar="FOLDER", help="work on this folder")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv:
            command.add_argument(
                "-C", dest="directory", type=Path, default=SUPPRESS, metavar="FOLDER", help="work on this folder"
            )
            import_module(f"playbook_ls.cli.{name}").configure(command)
    return parser
