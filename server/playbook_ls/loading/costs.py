"""What instructions cost in tokens where there is no playbook: entry files, skills, and the skills' listing."""

from msgspec import Struct

from playbook_ls.compiler.context import Context
from playbook_ls.compiler.options import options
from playbook_ls.compiler.tokenizers import count
from playbook_ls.errors import UnreadableError
from playbook_ls.hosts import HOSTS
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.hosts.spec import SPEC
from playbook_ls.loading.context import Loading
from playbook_ls.loading.listing import entry, offered_skills
from playbook_ls.loading.readers import is_used, readers
from playbook_ls.loading.texts import loaded_text
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import plugin_of, roles
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace


class EntryCost(Struct, frozen=True):
    """An entry file or an installed rule, as the host that owns its place loads it."""

    path: str
    host: str
    tokens: int  # with its imports
    own_tokens: int
    imports: int  # how many files


class SkillCost(Struct, frozen=True):
    path: str
    name: str
    listed: int  # its name and description, in every conversation
    loaded: int  # its body, once it is chosen


class ListingCost(Struct, frozen=True):
    """The skills that one agent is offered together."""

    name: str  # a host's title, `plugin NAME`, or `published`
    skills: int
    tokens: int
    characters: int
    budgets: dict[str, int]  # in characters, by host title; only the known ones

    @property
    def over(self) -> list[str]:
        """The hosts that would shorten it."""
        return [title for title, budget in self.budgets.items() if self.characters > budget]


class Costs(Struct, frozen=True):
    tokenizer: str
    entries: tuple[EntryCost, ...]
    skills: tuple[SkillCost, ...]
    listings: tuple[ListingCost, ...]


@derived
def file_cost(workspace: Workspace, path: str) -> EntryCost | SkillCost | None:
    """None for any other kind of file, and for one that cannot be read. Needs no index."""
    found = role(workspace, path)
    if found is None or workspace.document(path).unreadable:
        return None
    hosts = [reader.host for reader in readers(workspace, path)]
    if found.kind is Kind.SKILL:
        host, tokenizer = (*hosts, SPEC)[0], options(workspace, None).tokenizer
        try:
            body = loaded_text(workspace, host, Kind.SKILL, path)
        except UnreadableError:
            return None
        return SkillCost(
            path, found.name, count(entry(workspace, host, path, found.path), tokenizer), count(body, tokenizer)
        )
    if found.kind not in (Kind.ENTRY, Kind.RULE) or not found.placements:
        return None
    # Of several readers, one that expands imports shows the whole cost.
    host = max(hosts, key=lambda host: host.imports is not None, default=HOSTS[found.placements[0].host])
    loading = Loading(workspace, host)
    loading.add_file(path, found.kind, found.placements[0].scope)
    return _entry_cost(path, host, loading.context())


def _entry_cost(path: str, host: Host, context: Context) -> EntryCost:
    own = context.tokens_of(context.parts[0]) if context.parts else 0
    return EntryCost(path, host.name, context.tokens, own, len(context.parts[1:]))


def workspace_costs(workspace: Workspace) -> Costs:
    """Reads every entry file, rule and skill: call `index` first."""
    costs = [file_cost(workspace, path) for path in roles(workspace)]
    return Costs(
        options(workspace, None).tokenizer,
        tuple(cost for cost in costs if isinstance(cost, EntryCost)),
        tuple(cost for cost in costs if isinstance(cost, SkillCost)),
        listing_costs(workspace),
    )


@derived
def listing_costs(workspace: Workspace) -> tuple[ListingCost, ...]:
    """For each host that is used at the root, for each plugin, and for the other published skills."""
    listings = []
    for host in HOSTS.values():
        skills = [skill for skill, winner in offered_skills(workspace, host, "") if not winner]
        if any(not skill.place.borrowed or is_used(workspace, host) for skill in skills):
            lines = [entry(workspace, host, skill.path, skill.reached) for skill in skills]
            listings.append(_listing_cost(workspace, host.title, lines, [host]))
    published: dict[str, list[str]] = {}
    for path, found in roles(workspace).items():
        if found.kind is Kind.SKILL and not found.placements and not paths.is_outside(path):
            plugin = plugin_of(workspace, path)
            host = (*(reader.host for reader in readers(workspace, path)), SPEC)[0]
            lines = published.setdefault(f"plugin {plugin}" if plugin else "published", [])
            lines.append(entry(workspace, host, path, found.path))
    return (*listings, *(_listing_cost(workspace, *group, list(HOSTS.values())) for group in published.items()))


def _listing_cost(workspace: Workspace, name: str, lines: list[str], hosts: list[Host]) -> ListingCost:
    text = "".join(lines)
    budgets = {host.title: host.listing.budget for host in hosts if host.listing.budget}
    tokens = count(text, options(workspace, None).tokenizer)
    return ListingCost(name, sum(map(bool, lines)), tokens, len(text), budgets)
