"""`playbook-ls diff`."""

from argparse import ArgumentParser, Namespace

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
from playbook_ls.cli.terminal import print_json, print_verbatim, printable
from playbook_ls.review.changes import Changes, changes_since
from playbook_ls.review.privacy import WITHHELD
from playbook_ls.review.summary import by_part, figures, headline, markdown, remarks


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("ref", metavar="REF", help="a branch, a tag or a commit")
    add_agent(parser)
    add_playbook(parser)
    add_format(parser, "markdown")
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    with remembering(open_workspace(arguments)) as workspace:
        changes = changes_since(workspace, require_playbook(workspace, arguments), arguments.ref, arguments.agent)
    if arguments.format == "json":
        print_json(changes)
    elif arguments.format == "markdown":
        print_verbatim(printable(markdown(changes)))
    else:
        _print(changes)
    return int(any(activity.error for activity in changes.activities))


def _print(changes: Changes) -> None:
    print_heading(headline(changes, changes.ref))
    width = max((len(activity.name) for activity in changes.activities), default=0)
    for activity in changes.activities:
        before, after, delta = figures(activity)
        line = f"  {activity.name:{width}}  {before:>7} → {after:>7}  {delta:>7}  {' '.join(remarks(activity))}"
        causes = (activity.error or "").splitlines()
        print(printable("\n    ".join([line.rstrip(), *causes])))
    for part, names in by_part(changes).items():
        print()
        owners = f", owned by {', '.join(part.owners)}" if part.owners else ""
        print_heading(f"{part.source}: {part.status}, {part.delta:+,} tokens{owners}")
        print(f"In {', '.join(names)}")
        print_patch(f"{WITHHELD}\n" if part.withheld else part.patch)
