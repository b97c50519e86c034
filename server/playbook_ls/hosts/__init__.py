"""The programs that load instruction files, each described as data. A new host is one file and one line here."""

from collections.abc import Iterator

from playbook_ls.hosts import apc, claude, codex, copilot, cursor, gemini
from playbook_ls.hosts.host import Host, Kind, Location, Placement, Trap

HOSTS = {host.name: host for host in (claude.HOST, codex.HOST, copilot.HOST, cursor.HOST, gemini.HOST, apc.HOST)}

_LOCATIONS: dict[str, list[tuple[Host, Location]]] = {}
for _host in HOSTS.values():
    for _location in _host.locations:
        _LOCATIONS.setdefault(_location.folder, []).append((_host, _location))
_TRAPS = {found.path: (host, found) for host in HOSTS.values() for found in host.traps}
_USER_LOCATIONS = [place for host in HOSTS.values() for place in host.user_locations]

LOCATION_FOLDERS = tuple(folder for folder in _LOCATIONS if "/" in folder)
HOST_FOLDERS = frozenset(folder.partition("/")[0] for folder in _LOCATIONS if folder)
USER_SKILLS = tuple(dict.fromkeys(place.folder for place in _USER_LOCATIONS if place.kind is Kind.SKILL))
USER_FOLDERS = tuple(dict.fromkeys(place.folder.partition("/")[0] for place in _USER_LOCATIONS))
PLUGIN_MANIFESTS = tuple(manifest for host in HOSTS.values() if host.plugins for manifest in host.plugins.manifests)
ENTRY_NAMES = {place.file.lower(): place.file for _, place in _LOCATIONS[""]}
# The folder that holds each kind of file, in a plugin or in a library that is laid out for publishing.
KIND_FOLDERS = {
    "skills": Kind.SKILL,
    "agents": Kind.AGENT,
    "commands": Kind.COMMAND,
    "instructions": Kind.RULE,
    "rules": Kind.RULE,
}
# Endings that tell a file's kind and its host, wherever it is.
ENDINGS = {
    ".agent.md": (Kind.AGENT, copilot.HOST),
    ".chatmode.md": (Kind.AGENT, copilot.HOST),
    ".instructions.md": (Kind.RULE, copilot.HOST),
    ".prompt.md": (Kind.COMMAND, copilot.HOST),
    ".mdc": (Kind.RULE, cursor.HOST),
}


def placements(path: str) -> list[Placement]:
    """The hosts that load a file at this path."""
    folder, _, name = path.rpartition("/")
    found = []
    if name.lower() in ENTRY_NAMES and folder.rpartition("/")[2] not in HOST_FOLDERS:
        found += [Placement(host.name, place.kind, folder, folder, path, place.borrowed)
                  for host, place in _LOCATIONS[""] if place.file == name and (place.nested or not folder)]  # fmt: skip
    for host, place, scope, below in locations_around(path):
        if place.takes(below) and (place.nested or not scope):
            found.append(Placement(host.name, place.kind, scope, path[: -len(below) - 1], path, place.borrowed))
    return found


def locations_around(path: str) -> Iterator[tuple[Host, Location, str, str]]:
    """The locations whose folder holds a path, each with its scope and the rest of the path."""
    rooted = f"/{path}"
    for folder, locations in _LOCATIONS.items() if "/." in rooted else ():
        scope, matched, below = rooted.rpartition(f"/{folder}/")
        if matched and folder:
            yield from ((host, place, scope[1:], below) for host, place in locations)


def respelled(path: str) -> str | None:
    """The path at which a host would load a file, if it differs from this one in letter case alone."""
    folder, slash, name = path.rpartition("/")
    # Among rules, `agents.md` is a rule about agents.
    is_entry = name.lower() in ENTRY_NAMES and KIND_FOLDERS.keys().isdisjoint(folder.split("/"))
    spellings = [f"{folder}{slash}{ENTRY_NAMES[name.lower()]}"] if is_entry else []
    for _, place, scope, below in locations_around(path.lower()):
        ending, start = place.file.lstrip("*"), len(path) - len(below)
        if below.endswith(ending.lower()):
            spellings.append(f"{path[: len(scope) + bool(scope)]}{place.folder}/{path[start : -len(ending)]}{ending}")
    return None if not spellings or path in spellings or placements(path) else next(filter(placements, spellings), None)


def trap(path: str) -> tuple[Host, Trap] | None:
    """The known mistake that a path is. A bare name counts at the root, in a dot folder there, and in a location."""
    folder, _, name = path.rpartition("/")
    is_near = (folder[:1] in ("", ".") and "/" not in folder) or folder in LOCATION_FOLDERS
    return _TRAPS.get(path) or _TRAPS.get(f"{folder}/") or (_TRAPS.get(name) if is_near else None)
