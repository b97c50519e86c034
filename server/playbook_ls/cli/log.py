"""`playbook-ls log`."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from playbook_ls.cli.arguments import (
    add_format,
    add_playbook,
    add_workspace,
    find_playbook,
    open_workspace,
    served_folder,
)
from playbook_ls.cli.tables import Cell, print_table
from playbook_ls.cli.terminal import print_json, printable
from playbook_ls.errors import UsageError
from playbook_ls.usage.log import clear, log_path
from playbook_ls.usage.report import Candidate, Report, Tally, report

_MOST_CANDIDATES = 20


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--days", type=float, metavar="N", help="only the calls of the last N days")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--clear", action="store_true", help="empty the log")
    action.add_argument("--path", action="store_true", help="print where the log is")
    add_playbook(parser)
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    if arguments.days is not None and not arguments.days > 0:
        raise UsageError("--days must be more than 0.")
    arguments.directory = served_folder(arguments)
    if arguments.path:
        print(log_path(arguments.directory))
    elif arguments.clear:
        clear(arguments.directory)
        print("The log is empty.", file=sys.stderr)
    else:
        workspace = open_workspace(arguments)
        since = time.time() - arguments.days * 24 * 3600 if arguments.days else 0
        found = report(workspace, find_playbook(workspace, arguments), since)
        if arguments.format == "json":
            print_json(found)
        elif found.total.last_used:
            _print_report(found)
        else:
            period = " for those days" if arguments.days else ""
            print(f"No calls are logged{period}. `playbook-ls mcp` logs those that agents make in this folder.")
    return 0


def _print_report(found: Report) -> None:
    total = found.total
    print(
        f"Calls: {total.calls:,}. Fresh contexts: {total.fresh_contexts:,}. Repeats: {total.repeats:,}. "
        f"Unknown receipts: {found.unknown_receipts:,}. Errors: {total.errors:,}.\n"
        f"Tokens ({found.tokenizer}): {total.tokens_sent:,} sent, {total.tokens_saved:,} saved."
    )
    if found.uncounted_calls:
        print(f"Old calls whose tokens can no longer be counted: {found.uncounted_calls:,}.")
    _print_table("Activity", found.activities)
    _print_table("Skill", found.skills)
    for label, names in ("Never chosen", found.never_chosen), ("Not in the playbook", found.not_in_playbook):
        if names:
            print(printable(f"\n{label}: {', '.join(names)}"))
    _print_candidates(found.candidates)


def _print_table(subject: str, tallies: Sequence[Tally]) -> None:
    if tallies:
        print()
        print_table((subject, "Calls", "Fresh", "Repeats", "Errors", "Sent", "Saved", "Last used"), map(_row, tallies))


def _row(tally: Tally) -> tuple[Cell, ...]:
    counts = tally.calls, tally.fresh_contexts, tally.repeats, tally.errors, tally.tokens_sent, tally.tokens_saved
    return tally.name, *counts, f"{tally.last_used.astimezone():%Y-%m-%d}" if tally.last_used else ""


def _print_candidates(candidates: Sequence[Candidate]) -> None:
    if candidates:
        print("\nTasks that fit another activity better. Add each line to the activity that is right:")
    for candidate in candidates[:_MOST_CANDIDATES]:
        times = f", {candidate.calls:,} times" if candidate.calls > 1 else ""
        verdict = f"chose {' and '.join(candidate.chosen)}{times}; fits {candidate.better}"
        print(printable(f"- Example: {candidate.task}\n    {verdict}"))
    if len(candidates) > _MOST_CANDIDATES:
        print(f"{len(candidates) - _MOST_CANDIDATES:,} more are in --format json.")
