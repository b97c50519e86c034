"""`playbook-ls tokens`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from playbook_ls.cli.arguments import (
    add_agent,
    add_format,
    add_playbook,
    add_workspace,
    find_playbook,
    open_workspace,
    require_playbook,
)
from playbook_ls.cli.host_costs import print_host_costs
from playbook_ls.cli.remembering import remembering
from playbook_ls.cli.tables import Gauge, print_table
from playbook_ls.cli.terminal import print_json, printable, progress
from playbook_ls.compiler.compile import activity_context, compile_activities
from playbook_ls.errors import UsageError
from playbook_ls.references.graph import activity_names
from playbook_ls.review.discovery import discovery, library_tokens
from playbook_ls.workspace.indexing import index
from playbook_ls.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--discovery", action="store_true", help="compare with an agent that reads the files itself")
    modes.add_argument("--hosts", action="store_true", help="show entry files and skills although there is a playbook")
    add_agent(parser)
    add_playbook(parser)
    add_format(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    with remembering(open_workspace(arguments)) as workspace:
        return _show(workspace, arguments)


def _show(workspace: Workspace, arguments: Namespace) -> int:
    as_json = arguments.format == "json"
    choose = require_playbook if arguments.discovery else find_playbook
    playbook = None if arguments.hosts else choose(workspace, arguments)
    if playbook is None and arguments.agent:
        raise UsageError("--agent applies only to the activities of a playbook.")
    with progress() as show:
        if playbook is None or arguments.discovery:
            index(workspace, show)
    if playbook is None:
        print_host_costs(workspace, as_json)
        return 0
    report = _report(workspace, playbook, arguments.agent, arguments.discovery)
    (print_json if as_json else _print_discovery if arguments.discovery else _print_budgets)(report)
    broken = [row for row in report["activities"] if row["tokens"] is None]
    for row in broken:
        print(printable(f"`{row['name']}` does not compile: {row['error']}"), file=sys.stderr)
    return int(bool(broken))


def _report(workspace: Workspace, playbook: str, agent: str | None, compared: bool) -> dict[str, Any]:
    tokenizer = compile_activities(workspace, playbook, ()).tokenizer
    rows: list[dict[str, Any]] = []
    for name in activity_names(workspace, playbook):
        context = activity_context(workspace, playbook, (name,), agent)
        row: dict[str, Any] = {"name": name, "tokens": None, "budget": context.budget}
        rows.append(row)
        if context.failures:
            row["error"] = context.failures[0].message
            continue
        row |= {"tokens": context.total_tokens, "text_tokens": context.tokens, "prefix_tokens": context.prefix_tokens}
        if compared:
            row["discovery"] = discovery(workspace, playbook, context)
    library = {"library_tokens": library_tokens(workspace, playbook)} if compared else {}
    return {"tokenizer": tokenizer, "activities": rows, **library}


def _print_budgets(report: dict[str, Any]) -> None:
    def use(tokens: int | None, budget: int | None) -> Gauge | str:
        return "does not compile" if tokens is None else Gauge(tokens, budget) if budget else ""

    rows = [(row["name"], row["tokens"], row["budget"]) for row in report["activities"]]
    print_table(
        ("Activity", f"Tokens ({report['tokenizer']})", "Budget", "Used"), ((*row, use(*row[1:])) for row in rows)
    )


def _print_discovery(report: dict[str, Any]) -> None:
    rows = (
        (row["name"], row["text_tokens"], read.tokens, read.routing_tokens, read.calls, read.rounds)
        for row in report["activities"]
        if (read := row.get("discovery"))
    )
    print_table(("Activity", "Compiled", "Read one by one", "Of it, routing", "Calls", "Rounds"), rows)
    print(f"\nTokens are {report['tokenizer']}. A compiled activity is one call, unless the host needs it in pages.")
    print(f"Loading the whole library takes {report['library_tokens']:,} tokens.")
