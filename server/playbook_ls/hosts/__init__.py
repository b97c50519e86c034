"""The programs that load instruction files, each described as data. A new host is one file and one line here."""

from playbook_ls.hosts import apc, claude, codex, copilot, cursor, gemini
from playbook_ls.hosts.host import Location, Placement

HOSTS = {host.name: host for host in (claude.HOST, codex.HOST, copilot.HOST, cursor.HOST, gemini.HOST, apc.HOST)}

_LOCATIONS: dict[str, list[tuple[str, Location]]] = {}
for _host in HOSTS.values():
    for _location in _host.locations:
        _LOCATIONS.setdefault(_location.folder, []).append((_host.name, _location))

LOCATION_FOLDERS = tuple(folder for folder in _LOCATIONS if "/" in folder)
HOST_FOLDERS = frozenset(folder.partition("/")[0] for folder in _LOCATIONS if folder)
USER_SKILLS = tuple(folder for host in HOSTS.values() for folder in host.user_skills)
USER_FOLDERS = tuple(dict.fromkeys(folder.partition("/")[0] for folder in USER_SKILLS))
PLUGIN_MANIFESTS = tuple(manifest for host in HOSTS.values() for manifest in host.plugin_manifests)
ENTRY_NAMES = {place.file.lower(): place.file for _, place in _LOCATIONS[""]}


def placements(path: str) -> list[Placement]:
    """The hosts that load a file at this path."""
    folder, _, name = path.rpartition("/")
    found = []
    if name.lower() in ENTRY_NAMES and folder.rpartition("/")[2] not in HOST_FOLDERS:
        found += [Placement(host, place.kind, folder, folder, path) for host, place in _LOCATIONS[""]
                  if place.file == name and (place.nested or not folder)]  # fmt: skip
    if "/." not in f"/{folder}" or name.lower() == "readme.md":
        return found
    for location_folder, locations in _LOCATIONS.items():
        scope, matched, below = f"/{path}".rpartition(f"/{location_folder}/")
        for host, place in locations if matched and location_folder else ():
            named = name.endswith(place.file[1:]) if place.file[0] == "*" else name == place.file
            if named and below.count("/") in place.depth and (place.nested or not scope):
                found.append(Placement(host, place.kind, scope[1:], f"{scope}/{location_folder}"[1:], path))
    return found
