"""What an agent chooses between: activities, skills, agents and tools, each a name and a description."""

import re
from functools import lru_cache
from weakref import WeakValueDictionary

from msgspec import Struct

from playbook_ls.compiler.tools import tool_definitions
from playbook_ls.documents.headings import folded
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import START, Span
from playbook_ls.errors import UnreadableError
from playbook_ls.hosts.host import Host, Kind, Placement
from playbook_ls.hosts.spec import MANUAL_ONLY
from playbook_ls.loading.listing import offered_skills
from playbook_ls.loading.readers import readers
from playbook_ls.references.graph import Shape, activities, hard_targets
from playbook_ls.wording.claims import Claim, claim
from playbook_ls.wording.vagueness import Vagueness, vagueness
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import Role, role
from playbook_ls.workspace.workspace import Workspace

_LOCALE = re.compile(r"[-_.](?:ar|cn|de|en|es|fr|hi|it|ja|jp|ko|nl|pl|pt|ru|tr|tw|uk|vi|zh)(?:[-_](?:br|cn|tw|han.))?$")


class Entry(Struct, frozen=True, gc=False, cache_hash=True):
    path: str
    kind: str  # "activity", "skill", "agent" or "tool"
    name: str
    description: str
    role: Role | None = None  # of a skill or an agent
    offers: tuple[Placement, ...] = ()  # the hosts that give it to the model


@derived
def entries_in(workspace: Workspace, path: str) -> tuple[Entry, ...]:
    """A playbook's activities, or the skill or agent that a file is, unless the model may not choose it."""
    document = workspace.document(path)
    if document.playbook:
        return tuple(
            Entry(path, "activity", name, one.description.text if one.description else "")
            for name, one in activities(workspace, path).items()
            if name not in ("", ALWAYS)
        )
    found = role(workspace, path)
    if not found or found.kind not in (Kind.SKILL, Kind.AGENT) or document.unreadable:
        return ()
    if document.is_set(MANUAL_ONLY.name):
        return ()
    description = f"{document.setting('description')} {document.setting('when_to_use')}".strip()
    name = document.setting("name") or found.name
    return (Entry(path, found.kind.value, name, description, found, _offers(workspace, path, found)),)


def _offers(workspace: Workspace, path: str, found: Role) -> tuple[Placement, ...]:
    if not (found.placements and workspace.indexed):
        return ()
    hosts = {reader.host.name: reader.host for reader in readers(workspace, path)}
    return tuple(
        placement
        for placement in found.placements
        if placement.host in hosts and path not in _shadowed(workspace, hosts[placement.host], placement.scope)
    )


@compared
def _shadowed(workspace: Workspace, host: Host, scope: str) -> frozenset[str]:
    return frozenset(skill.path for skill, winner in offered_skills(workspace, host, scope) if winner)


def tools_in(workspace: Workspace, path: str) -> list[Entry]:
    try:
        return [Entry(path, "tool", tool.name, tool.description) for tool in tool_definitions(workspace, path)]
    except UnreadableError:
        return []


def tool_items(workspace: Workspace, path: str) -> dict[str, Span]:
    """The `Tools:` files of a playbook, each with the first item that names it."""
    if not workspace.document(path).playbook:
        return {}
    return {node.path: reference.span for reference, node in reversed(hard_targets(workspace, path, Shape.TOOLS))}


def place(workspace: Workspace, entry: Entry) -> Span:
    """Where the description stands, or else the name."""
    if entry.kind == "tool":
        return next(tool.span for tool in tool_definitions(workspace, entry.path) if tool.name == entry.name)
    if entry.kind == "activity":
        activity = activities(workspace, entry.path)[entry.name]
        return (activity.description or activity.heading).span
    return _place_in_frontmatter(workspace, entry.path)


@compared
def _place_in_frontmatter(workspace: Workspace, path: str) -> Span:
    document = workspace.document(path)
    field = document.field("description") or document.field("name")
    if field is None:
        return START
    return field.value.span if field.value.text else field.span


def offered_together(a: Entry, b: Entry) -> bool:
    """Whether one agent has to choose between two entries of one kind."""
    if _names(a) & _names(b):  # a copy for another host, or a translation
        return False
    if not (a.role and b.role):
        return True
    if not (a.role.placements or b.role.placements):
        return _library(a.role.path) == _library(b.role.path)
    return any(
        mine.host == theirs.host
        and (paths.is_within(mine.scope, theirs.scope) or paths.is_within(theirs.scope, mine.scope))
        for mine in a.offers
        for theirs in b.offers
    )


def _names(entry: Entry) -> set[str]:
    if entry.role is None:
        return {entry.name}
    return {_without_locale(entry.name), _without_locale(entry.role.name)}


@lru_cache(maxsize=1 << 12)
def _without_locale(name: str) -> str:
    return _LOCALE.sub("", folded(name))


def _library(path: str) -> str:
    """The folder in which a file is published. Each plugin has its own, since plugins are installed one by one."""
    folders = path.split("/")[:-1]
    for depth, name in enumerate(folders):
        if name in ("skills", "agents"):
            return "/".join(folders[: depth + 1])
    return "/".join(folders[:-1] if path.lower().endswith("/skill.md") else folders)


# A contest holds the claims of a whole library, which are too many for a cache of fixed size.
_claims_in_use = WeakValueDictionary[Entry, Claim]()


@lru_cache(maxsize=64)
def claim_of(entry: Entry) -> Claim:
    return _claims_in_use.get(entry) or _claims_in_use.setdefault(entry, claim(entry.name, entry.description))


@lru_cache(maxsize=1 << 14)
def vagueness_of(entry: Entry) -> Vagueness | None:
    return vagueness(claim_of(entry))
