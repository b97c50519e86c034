"""Files that are meant for a host and lie where it does not look, told by their place alone."""

from msgspec import Struct

from playbook_ls.hosts import ENDINGS, ENTRY_NAMES, HOSTS, locations_around, respelled, trap
from playbook_ls.hosts.host import Host, Kind, Location
from playbook_ls.loading.readers import is_used
from playbook_ls.workspace import paths
from playbook_ls.workspace.manifests import Manifest, manifests
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import Role, aliases, plugin_folder, published_folder, role
from playbook_ls.workspace.workspace import Workspace

_OWN_PLACES = [(host, place) for host in HOSTS.values() for place in host.locations
               if "/" in place.folder and not place.borrowed]  # fmt: skip
_SPELLINGS = {**ENTRY_NAMES, "skill.md": "SKILL.md"}


class Misplaced(Struct, frozen=True):
    host: Host
    kind: Kind  # what it would be there
    advice: str
    right_path: str = ""  # where moving this one file would mend it
    telling: bool = False  # its place says that it was meant to load, whatever it holds
    doubtful: bool = False  # it may well be left out on purpose


@compared
def misplaced(workspace: Workspace, path: str) -> Misplaced | None:
    found = role(workspace, path)
    if found is None or found.kind in (Kind.SUPPORT, Kind.PLAYBOOK):
        return None
    name = paths.name_of(found.path)
    # Letter case is a fault of its own.
    if name != _SPELLINGS.get(name.lower(), name) or respelled(found.path):
        return None
    if not found.placements and (known := trap(found.path)):
        kind = Kind.AGENT if known[1].path.endswith("/") else Kind.ENTRY
        return Misplaced(known[0], kind, known[1].advice, telling=kind is Kind.ENTRY)
    plugin = plugin_folder(workspace, paths.parent(found.path))
    described = manifests(workspace, plugin) if plugin is not None else ()
    if any(_lists(manifest, found) for manifest in described):
        return None
    if not plugin or found.placements:
        for alias in aliases(workspace, path):
            if fault := _in_host_folder(workspace, found, alias):
                return fault
    return _in_plugin(workspace, found, plugin, described) if plugin is not None and described else None


def _in_host_folder(workspace: Workspace, found: Role, path: str) -> Misplaced | None:
    if "/." not in f"/{path}":
        return None
    loading = {placement.host for placement in found.placements}
    if not loading and (fault := _beside_its_place(workspace, found, path)):
        return fault
    around = sorted(locations_around(path), key=lambda each: each[1].borrowed)
    for host, place, _, below in around:
        if host.name in loading or not place.folder.count("/"):
            continue
        if not place.borrowed or (loading and is_used(workspace, host)):
            return _in_location(host, place, path.removesuffix(below), below, found, place.borrowed)
    return None


def _beside_its_place(workspace: Workspace, found: Role, path: str) -> Misplaced | None:
    """In a folder named in the singular, in the host's folder itself, or in its folder for another kind."""
    rooted, name = f"/{path}", paths.name_of(path)
    for host, place in _OWN_PLACES:
        scope, singular, below = rooted.rpartition(f"/{place.folder[:-1]}/")
        if singular and place.takes(below):
            advice = f"It looks in `{place.folder}`, not `{place.folder[:-1]}`. Rename the folder."
            return Misplaced(host, place.kind, advice, telling=place.kind is Kind.SKILL)
        scope, inside, below = rooted.rpartition(f"/{paths.parent(place.folder)}/")
        marked = next((kind for ending, kind in ENDINGS.items() if name.endswith(ending)), None)
        fits = found.kind is place.kind is Kind.SKILL or marked == (place.kind, host)
        if inside and fits and below.count("/") <= 1 and f"/{place.folder}/" not in rooted:
            right = "" if place.kind is Kind.SKILL else f"{scope}/{place.folder}/{name}"[1:]
            advice = (
                f"Move it to `{right}`." if right else f"Move the skill to a folder of its own in `{place.folder}`."
            )
            return Misplaced(host, place.kind, advice, right, True, _is_relocated(workspace, host))
    return None


def _is_relocated(workspace: Workspace, host: Host) -> bool:
    more = host.more_locations
    return more is not None and any(f'{more.key}"' in line for line in workspace.lines(more.file))


def _in_location(host: Host, place: Location, folder: str, below: str, found: Role, doubtful: bool) -> Misplaced:
    """`folder` is the location's, with a closing `/`, and the host does not take `below`."""
    *folders, name = below.split("/")
    if place.kind is not Kind.SKILL:
        kept = folders if len(folders) in place.depth else []
        right = folder + "/".join([*kept, name if place.takes_name(name) else found.name + place.file[1:]])
        rule = f"only `{place.file}` files" if kept == folders else "no subfolders"
        advice = f"It reads {rule} in `{place.folder}`. Move it to `{right}`."
        return Misplaced(host, place.kind, advice, right, place.kind is Kind.RULE, doubtful)
    skill = folders[-1] if folders else "NAME" if found.kind is Kind.SKILL else found.name
    right = f"{folder}{skill}/SKILL.md"
    if found.kind is Kind.SKILL:
        advice = f"It looks exactly one folder below `{place.folder}`. Move the skill to `{right}`."
        return Misplaced(host, place.kind, advice, "", True, doubtful)
    advice = f"A skill is a folder with a `SKILL.md` in it. Move it to `{right}`."
    named_so = not folders or found.name.lower() in (skill.lower(), "skills", "skill.md")
    return Misplaced(host, place.kind, advice, right if len(folders) < 2 else "", named_so, doubtful)


def _lists(manifest: Manifest, found: Role) -> bool:
    """Whether a manifest names the file, its folder, or a folder of its like."""
    listed = manifest.listed.get(found.kind, ())
    if found.kind is Kind.SKILL:
        folder = paths.parent(found.path)
        # `"skills": "./skills"` only repeats the default, which another host's manifest may not share.
        return folder in listed or (paths.parent(folder) in listed and paths.name_of(paths.parent(folder)) != "skills")
    return any(paths.is_within(found.path, place) for place in listed)


def _in_plugin(workspace: Workspace, found: Role, plugin: str, described: tuple[Manifest, ...]) -> Misplaced | None:
    folder = published_folder(workspace, paths.parent(found.path))
    for manifest in described:
        host, plugins = manifest.host, manifest.host.plugins
        assert plugins
        # At the repository's root, it is the file of those who work on the plugin.
        if plugin and found.path.removeprefix(f"{plugin}/") in plugins.ignored:
            advice = "An installed plugin brings no entry file. Put what its users' agents need in a skill."
            return Misplaced(host, Kind.ENTRY, advice, telling=True)
        place = next((each for each in plugins.locations if folder and each.folder == paths.name_of(folder)), None)
        if folder is None or place is None:
            continue
        if paths.parent(folder) != plugin:
            advice = f"Only the manifest belongs in `{paths.name_of(paths.parent(folder))}`. Move `{place.folder}` up."
            return Misplaced(host, place.kind, advice, telling=True)
        listed = [each for other in described if other.host is host for each in other.listed.get(place.kind, ())]
        below = found.path.removeprefix(f"{folder}/")
        unlisted = f"`{manifest.path}` lists the plugin's {place.folder}, and not this one. Add it there."
        if listed and place.kind in plugins.replaced:
            return Misplaced(host, place.kind, unlisted)
        if place.takes(below):
            continue
        if found.kind is Kind.SKILL and set(listed) - {folder}:
            # A whole category that is not listed holds drafts or retired skills.
            category = paths.parent(paths.parent(found.path))
            return Misplaced(host, place.kind, unlisted, "", True, category not in map(paths.parent, listed))
        return _in_location(host, place, f"{folder}/", below, found, doubtful=place.kind is Kind.RULE)
    return None
