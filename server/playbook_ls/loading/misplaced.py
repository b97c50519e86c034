"""Files that are meant for a host and lie where it does not look, told by their place alone."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.hosts import ENDINGS, HOSTS, locations_around, respelled, trap
from playbook_ls.hosts.host import Host, Kind, Location
from playbook_ls.loading.readers import is_used
from playbook_ls.workspace import paths
from playbook_ls.workspace.manifests import Manifest, manifests
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import Role, aliases, plugin_folder, published_folder, role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_OWN_PLACES = [(host, place) for host in HOSTS.values() for place in host.locations
               if "/" in place.folder and not place.borrowed]  # fmt: skip


class Intent(IntEnum):
    """What a file's place says of whether it was meant to load."""

    DOUBTFUL = 0  # it may well be left out on purpose
    OPEN = 1  # its frontmatter has to tell
    CLEAR = 2


class Misplaced(Struct, frozen=True):
    host: Host
    kind: Kind  # what it would be in the right place
    advice: str
    intent: Intent = Intent.CLEAR
    right_path: str = ""  # where moving this one file would mend it


@compared
def misplaced(workspace: Workspace, path: str) -> Misplaced | None:
    found = role(workspace, path)
    if found is None or found.kind in (Kind.SUPPORT, Kind.PLAYBOOK):
        return None
    fault = _fault(workspace, found, path)
    name = paths.name_of(found.path)
    # Letter case is a fault of its own.
    if fault is None or (name.lower() == "skill.md" and name != "SKILL.md") or respelled(found.path):
        return None
    # `_drafts/` and `_template.md` are how people switch things off.
    return replace(fault, intent=Intent.DOUBTFUL) if "/_" in found.path else fault


def _fault(workspace: Workspace, found: Role, path: str) -> Misplaced | None:
    if not found.placements and (fault := _in_trap(workspace, found)):
        return fault
    plugin = plugin_folder(workspace, paths.parent(found.path))
    described = manifests(workspace, plugin) if plugin is not None else ()
    if any(_lists(manifest, found) for manifest in described):
        return None
    # A plugin may itself lie in a host's folder, and then its own layout counts.
    if not (plugin and "/." in f"/{plugin}"):
        for alias in aliases(workspace, path):
            if "/." in f"/{alias}" and (fault := _in_host_folder(workspace, found, alias)):
                return fault
    return _in_plugin(workspace, found, plugin or "", described) if described else None


def _in_trap(workspace: Workspace, found: Role) -> Misplaced | None:
    if (known := trap(found.path)) is None:
        return None
    host, mistake = known
    if not mistake.instead:
        return Misplaced(host, Kind.AGENT, mistake.advice, Intent.OPEN)
    if locate(workspace, mistake.instead):
        return Misplaced(host, Kind.ENTRY, f"Merge it into `{mistake.instead}`.", Intent.DOUBTFUL)
    return Misplaced(host, Kind.ENTRY, f"Move it to `{mistake.instead}`.", right_path=mistake.instead)


def _in_host_folder(workspace: Workspace, found: Role, path: str) -> Misplaced | None:
    loading = {placement.host for placement in found.placements}
    if not loading and (fault := _beside_its_place(workspace, found, path)):
        return fault
    for host, place, _, below in sorted(locations_around(path), key=lambda each: each[1].borrowed):
        if host.name not in loading and "/" in place.folder and (not place.borrowed or is_used(workspace, host)):
            fault = _in_location(host, place, path.removesuffix(below), below, found)
            return replace(fault, intent=Intent.DOUBTFUL) if place.borrowed else fault
    return None


def _beside_its_place(workspace: Workspace, found: Role, path: str) -> Misplaced | None:
    """In a folder named in the singular, in the host's folder itself, or in its folder for another kind."""
    rooted, name = f"/{path}", paths.name_of(path)
    marked = next((kind for ending, kind in ENDINGS.items() if name.endswith(ending)), None)
    for host, place in _OWN_PLACES:
        _, singular, below = rooted.rpartition(f"/{place.folder[:-1]}/")
        if singular and place.takes(below):
            advice = f"It looks in `{place.folder}`, not `{place.folder[:-1]}`. Rename the folder."
            return Misplaced(host, place.kind, advice)
        scope, inside, below = rooted.rpartition(f"/{paths.parent(place.folder)}/")
        if not inside or below.count("/") > 1 or f"/{place.folder}/" in rooted:
            continue
        intent = Intent.DOUBTFUL if _is_relocated(workspace, host) else Intent.CLEAR
        if found.kind is place.kind is Kind.SKILL:
            return Misplaced(host, place.kind, f"Move the skill to a folder of its own in `{place.folder}`.", intent)
        if marked == (place.kind, host):
            right = f"{scope}/{place.folder}/{name}"[1:]
            # Workflows keep prompts for their own use beside them.
            intent = Intent.DOUBTFUL if below.startswith(("workflows/", "actions/", "scripts/")) else intent
            return Misplaced(host, place.kind, f"Move it to `{right}`.", intent, right)
    return None


def _is_relocated(workspace: Workspace, host: Host) -> bool:
    more = host.more_locations
    return more is not None and any(f'{more.key}"' in line for line in workspace.lines(more.file))


def _in_location(host: Host, place: Location, folder: str, below: str, found: Role) -> Misplaced:
    """`folder` is the location's, with a closing `/`, and the host does not take `below`."""
    *folders, name = below.split("/")
    if place.kind is not Kind.SKILL:
        kept = folders if len(folders) in place.depth else []
        stem = name.partition(".")[0] if place.file.count(".") > 1 else found.name
        right = folder + "/".join([*kept, name if place.takes_name(name) else stem + place.file[1:]])
        rule = f"only `{place.file}` files" if kept == folders else "no subfolders"
        advice = f"It reads {rule} in `{place.folder}`. Move it to `{right}`."
        return Misplaced(host, place.kind, advice, Intent.CLEAR if place.kind is Kind.RULE else Intent.OPEN, right)
    if found.kind is Kind.SKILL:
        right = f"{folder}{folders[-1] if folders else 'NAME'}/SKILL.md"
        return Misplaced(host, place.kind, f"It looks one folder below `{place.folder}`. Move the skill to `{right}`.")
    skill = folders[0] if folders else found.name
    right = f"{folder}{skill}/SKILL.md"
    intent = Intent.CLEAR if found.name.lower() in (skill.lower(), "skills", "skill.md") else Intent.OPEN
    advice = f"A skill is a folder with a `SKILL.md` in it. Move it to `{right}`."
    return Misplaced(host, place.kind, advice, intent, "" if folders[1:] else right)


def _lists(manifest: Manifest, found: Role) -> bool:
    """Whether a manifest names the file, or a folder from which it is loaded."""
    listed = manifest.listed.get(found.kind, ())
    if found.kind is Kind.SKILL:
        return paths.parent(found.path) in listed or paths.parent(paths.parent(found.path)) in listed
    return any(paths.is_within(found.path, place) for place in listed)


def _in_plugin(workspace: Workspace, found: Role, plugin: str, described: tuple[Manifest, ...]) -> Misplaced | None:
    folder = published_folder(workspace, paths.parent(found.path))
    for manifest in described:
        host, plugins = manifest.host, manifest.host.plugins
        assert plugins
        # At the repository's root, it is the file of those who work on the plugin.
        if plugin and found.path.removeprefix(f"{plugin}/") in plugins.ignored:
            advice = "An installed plugin brings no entry file. Put what its users' agents need in a skill."
            return Misplaced(host, Kind.ENTRY, advice)
        place = next((each for each in plugins.locations if folder and each.folder == paths.name_of(folder)), None)
        if folder is None or place is None or found.kind is Kind.ENTRY:
            continue
        if paths.parent(folder) != plugin:
            advice = f"Only the manifest belongs in `{paths.name_of(paths.parent(folder))}`. Move `{place.folder}` up."
            return Misplaced(host, place.kind, advice)
        listed = [each for other in described if other.host is host for each in other.listed.get(place.kind, ())]
        below = found.path.removeprefix(f"{folder}/")
        unlisted = f"`{manifest.path}` lists the plugin's {place.folder}, and not this one. Add it there."
        if listed and place.kind in plugins.replaced:
            return Misplaced(host, place.kind, unlisted)
        if place.takes(below):
            continue
        if found.kind is Kind.SKILL and set(listed) - {folder}:
            # A whole category that is not listed holds drafts or retired skills.
            forgotten = paths.parent(paths.parent(found.path)) in map(paths.parent, listed)
            return Misplaced(host, place.kind, unlisted, Intent.CLEAR if forgotten else Intent.DOUBTFUL)
        fault = _in_location(host, place, f"{folder}/", below, found)
        # `rules/*.md` in a plugin for several hosts is for the others.
        return replace(fault, intent=Intent.DOUBTFUL) if place.kind is Kind.RULE else fault
    return None
