"""The files in a host's locations, found by looking there and not through the index."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.hosts.host import Host, Kind, Location
from playbook_ls.loading.readers import setting
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import markdown_under
from playbook_ls.workspace.manifests import texts
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


class Candidate(Struct, frozen=True):
    """A file that a host finds. Whether it loads it is another matter."""

    path: str  # real
    reached: str  # as the host finds it
    scope: str
    place: Location
    hidden_by: str = ""  # the file that the host takes instead


def scopes(folder: str) -> list[str]:
    """From the root down to a folder."""
    return [*reversed(list(paths.folders_above(folder))), folder]


def candidates(workspace: Workspace, host: Host, folder: str, *kinds: Kind) -> Iterator[Candidate]:
    """What a host that is started in `folder` finds, in its order: the user's files, then from the root down."""
    if workspace.include_user:
        home = Path.home().resolve().as_posix()
        yield from _in_scopes(workspace, [home], [place for place in host.user_locations if place.kind in kinds])
    places = [place for place in _locations(workspace, host) if place.kind in kinds]
    yield from _in_scopes(workspace, host_scopes(workspace, host, folder), places)


def host_scopes(workspace: Workspace, host: Host, folder: str) -> list[str]:
    chain = scopes(folder) if host.walks_up else [""]
    for index in reversed(range(1, len(chain))) if host.root_mark else ():
        if locate(workspace, paths.child(chain[index], host.root_mark)):
            return chain[index:]
    return chain


def _in_scopes(workspace: Workspace, chain: list[str], places: list[Location]) -> Iterator[Candidate]:
    for scope in chain:
        for place in places:
            for reached, real in _files(workspace, scope, place):
                rivals = (paths.child(other, name) for other in (chain if place.hidden_from_afar else [scope])
                          for name in place.hidden_by)  # fmt: skip
                yield Candidate(real, reached, scope, place, next((r for r in rivals if file_at(workspace, r)), ""))


def _locations(workspace: Workspace, host: Host) -> list[Location]:
    """With the names that the project's settings give the entry file."""
    named = texts(setting(workspace, host.entry_names)) if host.entry_names else ()
    places = list(host.locations)
    if named and host.entry_names_replace:
        places = [place for place in places if place.kind is not Kind.ENTRY]
    for name in named:
        before = tuple(place.file for place in places if place.kind is Kind.ENTRY)
        place = Location(Kind.ENTRY, "", name)
        places += (
            []
            if "/" in name or "*" in name
            else [place if host.entry_names_replace else replace(place, hidden_by=before)]
        )
    return places


def file_at(workspace: Workspace, path: str) -> str | None:
    """The real path of the file at exactly this path."""
    found = locate(workspace, path)
    return found.path if found and not found.is_folder and not found.spelled else None


@compared
def _files(workspace: Workspace, scope: str, place: Location) -> tuple[tuple[str, str], ...]:
    folder = paths.child(scope, place.folder) if place.folder else scope
    if place.kind is Kind.ENTRY:
        reached = paths.child(folder, place.file)
        return ((reached, real),) if (real := file_at(workspace, reached)) else ()
    found = locate(workspace, folder)
    if found is None or not found.is_folder or found.spelled:
        return ()
    below = [(path[len(found.path) :].lstrip("/"), real) for path, real in markdown_under(workspace, found.path)]
    return tuple((f"{folder}/{rest}", real) for rest, real in below if place.takes(rest))
