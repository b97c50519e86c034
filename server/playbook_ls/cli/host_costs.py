"""What `playbook-ls tokens` shows without a playbook: entry files, skills and their listings."""

import msgspec
from msgspec.structs import replace

from playbook_ls.cli.tables import Cell, Gauge, print_table
from playbook_ls.cli.terminal import print_json
from playbook_ls.loading.costs import Costs, ListingCost, workspace_costs
from playbook_ls.workspace.workspace import Workspace


def print_host_costs(workspace: Workspace, as_json: bool) -> None:
    costs = _labelled(workspace, workspace_costs(workspace))
    if as_json:
        print_json(msgspec.to_builtins(costs) | {"activities": []})
    else:
        _print_tables(costs)


def _labelled(workspace: Workspace, costs: Costs) -> Costs:
    return replace(
        costs,
        entries=tuple(replace(cost, path=workspace.label(cost.path)) for cost in costs.entries),
        skills=tuple(replace(cost, path=workspace.label(cost.path)) for cost in costs.skills),
    )


def _print_tables(costs: Costs) -> None:
    tables: dict[tuple[str, ...], list[tuple[Cell, ...]]] = {
        ("Entry file or rule", "Tokens", "Own", "Imports"): [
            (cost.path, cost.tokens, cost.own_tokens, cost.imports) for cost in costs.entries
        ],
        ("Skill", "Listed", "Loaded", "File"): [
            (cost.name, cost.listed, cost.loaded, cost.path) for cost in costs.skills
        ],
        ("Listing", "Skills", "Tokens", "Characters", "Budget", "Used"): list(map(_listing_row, costs.listings)),
    }
    for headings, rows in tables.items():
        if rows:
            print_table(headings, rows)
            print()
    found = any(tables.values())
    print(f"Tokens are {costs.tokenizer}." if found else "There is no entry file, installed rule or skill here.")


def _listing_row(cost: ListingCost) -> tuple[Cell, ...]:
    """Against the tightest budget, which hosts set in characters."""
    budget = min(cost.budgets.values(), default=None)
    used = Gauge(cost.characters, budget) if budget else ""
    return cost.name, cost.skills, cost.tokens, cost.characters, budget, used
