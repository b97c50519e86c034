"""`playbook-ls snapshot`."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from playbook_ls.cli.arguments import (
    add_agent,
    add_format,
    add_playbook,
    add_workspace,
    open_workspace,
    require_playbook,
)
from playbook_ls.cli.patches import print_heading, print_patch
from playbook_ls.cli.remembering import remembering
from playbook_ls.cli.terminal import print_json, printable
from playbook_ls.review.snapshots import Snapshot, bless, compare_snapshots

_FOUND = {"changed": "differs from", "new": "has no snapshot at", "obsolete": "is gone, but has the snapshot"}
_DONE = {"changed": "Updated", "new": "Wrote", "obsolete": "Deleted"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--update", action="store_true", help="accept what the activities compile to now")
    add_agent(parser)
    add_playbook(parser)
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    with remembering(open_workspace(arguments)) as workspace:
        snapshots = list(compare_snapshots(workspace, require_playbook(workspace, arguments), arguments.agent))
    for snapshot in snapshots if arguments.update else ():
        bless(workspace, snapshot)
    if arguments.format == "json":
        keys = ("activity", "path", "status", "patch", "error")
        print_json({"snapshots": [{key: getattr(snapshot, key) for key in keys} for snapshot in snapshots]})
    else:
        _print(snapshots, arguments.update)
    return int(any(each.error or (each.status != "same" and not arguments.update) for each in snapshots))


def _print(snapshots: list[Snapshot], updated: bool) -> None:
    for snapshot in snapshots:
        if snapshot.error:
            print_heading(f"{snapshot.activity} does not compile")
            print(printable(snapshot.error))
        elif snapshot.status != "same" and updated:
            print(printable(f"{_DONE[snapshot.status]} {snapshot.path}"))
        elif snapshot.status != "same":
            print_heading(f"{snapshot.activity} {_FOUND[snapshot.status]} {snapshot.path}")
            print_patch(snapshot.patch)
    counts = Counter(snapshot.status for snapshot in snapshots)
    advice = " To accept this, run again with --update." if counts.keys() & _FOUND and not updated else ""
    print(f"Snapshots: {', '.join(f'{number} {status}' for status, number in counts.items()) or 'none'}.{advice}")
