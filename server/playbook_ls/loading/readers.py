"""Which hosts a file is written for. A host that the project does not use has no say in it."""

from msgspec import Struct

from playbook_ls.hosts import ENDINGS, HOSTS, locations_around
from playbook_ls.hosts.host import Host, Kind, Setting
from playbook_ls.hosts.keys import Schema
from playbook_ls.hosts.spec import SPEC
from playbook_ls.workspace import paths
from playbook_ls.workspace.manifests import manifests, read_data
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import Role, plugin_folder, role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


class Reader(Struct, frozen=True):
    host: Host
    installed: bool = False  # the file is in one of the host's own folders


@compared
def is_used(workspace: Workspace, host: Host) -> bool:
    """Whether the project has a file or a folder that only this host would bring."""
    return any(locate(workspace, mark) for mark in host.marks)


@compared
def readers(workspace: Workspace, path: str) -> tuple[Reader, ...]:
    """Those whose own folder it is in come first."""
    found = role(workspace, path)
    if found is None or found.kind in (Kind.SUPPORT, Kind.STRAY, Kind.PLAYBOOK):
        return ()
    placed = [(HOSTS[placement.host], placement.borrowed) for placement in found.placements]
    own = [host for host, borrowed in placed if not borrowed]
    others = [host for host, borrowed in placed if borrowed and is_used(workspace, host)]
    hosts = dict.fromkeys((*own, *others) if own else _intended(workspace, found))
    return tuple([Reader(host, host in own) for host in hosts])


def _intended(workspace: Workspace, found: Role) -> list[Host]:
    """For a file that is misplaced or published: the owner of its folder, its ending or its plugin."""
    if around := [host for host, place, _, _ in locations_around(found.path) if not place.borrowed]:
        return around
    if found.kind is not Kind.SKILL:
        for ending, (_, host) in ENDINGS.items():
            if found.path.endswith(ending):
                return [host]
    plugin = plugin_folder(workspace, paths.parent(found.path))
    return [
        manifest.host
        for manifest in (manifests(workspace, plugin) if plugin is not None else ())
        if manifest.host.plugins
        and any(place.kind is found.kind and place.takes_name(paths.name_of(found.path))
                for place in manifest.host.plugins.locations)
    ]  # fmt: skip


@compared
def schemas(workspace: Workspace, path: str) -> tuple[tuple[Reader, Schema], ...]:
    """How each reader takes the file's frontmatter. The specification has the last word on a SKILL.md."""
    found = role(workspace, path)
    if found is None:
        return ()
    every = [(reader, schema) for reader in readers(workspace, path)
             if (schema := reader.host.frontmatter.get(found.kind))]  # fmt: skip
    if found.kind is Kind.SKILL and not any(schema.own_format for _, schema in every):
        every.append((Reader(SPEC), SPEC.frontmatter[Kind.SKILL]))
    return tuple(every)


@compared
def setting(workspace: Workspace, wanted: Setting) -> object:
    value: object = read_data(workspace, wanted.file)
    for key in wanted.key.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
