"""The costs shown above activities, entry files and skills."""

from collections.abc import Iterator

from msgspec import Struct

from playbook_ls.compiler.options import options
from playbook_ls.compiler.tokenizers import unavailable
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import START, Span
from playbook_ls.hosts import HOSTS
from playbook_ls.ide.costs import activity_cost
from playbook_ls.markup import counted
from playbook_ls.references.graph import activities
from playbook_ls.workspace.catalog import plugin_of
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace


class Lens(Struct, frozen=True, gc=False):
    span: Span
    title: str
    preview: dict[str, object]  # what `playbook.preview` takes, besides the file


def lenses(workspace: Workspace, path: str) -> list[Lens]:
    if workspace.document(path).playbook is None:
        return list(_file_lenses(workspace, path))
    return [
        Lens(activity.heading.span, _title(workspace, path, name), {"activities": [] if name == ALWAYS else [name]})
        for name, activity in activities(workspace, path).items()
    ]


@derived
def _title(workspace: Workspace, playbook: str, name: str) -> str:
    return f"{activity_cost(workspace, playbook, name)} · Preview"


def _file_lenses(workspace: Workspace, path: str) -> Iterator[Lens]:
    from playbook_ls.loading.costs import EntryCost, file_cost

    tokenizer = options(workspace, None).tokenizer
    cost = None if unavailable(tokenizer) else file_cost(workspace, path)
    if isinstance(cost, EntryCost):
        imports = f" with {counted(cost.imports, 'import')}" * bool(cost.imports)
        title = f"{cost.tokens:,} {tokenizer} tokens{imports} in {HOSTS[cost.host].title} · Preview"
        yield Lens(START, title, {"host": cost.host})
    elif cost:
        yield Lens(START, f"{cost.listed:,} {tokenizer} tokens listed, {cost.loaded:,} loaded · Preview", {})
        # The editor asks again once there is an index.
        if workspace.indexed and (listing := _listing_lens(workspace, path, tokenizer)):
            yield listing


def _listing_lens(workspace: Workspace, path: str, tokenizer: str) -> Lens | None:
    """Of the listings that hold a skill, the one that comes nearest to a host's budget."""
    from playbook_ls.loading.costs import listing_costs

    found, plugin = role(workspace, path), plugin_of(workspace, path)
    hosts = {HOSTS[placed.host].title: placed.host for placed in found.placements} if found else {}
    names = hosts or [f"plugin {plugin}" if plugin else "published"]
    listings = [listing for listing in listing_costs(workspace) if listing.name in names]
    choices = [(listing, *limit) for listing in listings for limit in listing.budgets.items() or [("", 0)]]
    if not choices:
        return None
    listing, host, budget = max(choices, key=lambda choice: choice[2] and choice[0].characters / choice[2])
    title = f"Listing of {counted(listing.skills, 'skill')}: {listing.tokens:,} {tokenizer} tokens"
    if budget:
        title += f", {listing.characters:,} / {budget:,} characters in {host}" + ", over budget" * (
            host in listing.over
        )
    return Lens(START, title, {"host": hosts[listing.name]} if hosts else {})
