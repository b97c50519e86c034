"""Finding a path. It goes by folder listings, so letter case counts alike on every file system."""

from msgspec import Struct

from playbook_ls.documents.headings import folded
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.workspace import Workspace


class Found(Struct, frozen=True, gc=False):
    path: str  # the real path: symlinks resolved
    is_folder: bool
    spelled: str = ""  # the path that was asked for in its right letter case, if that differs


def locate(workspace: Workspace, path: str) -> Found | None:
    """What is at a workspace path (see `Workspace.join`), in any letter case."""
    if paths.is_outside(path):
        return _locate_outside(workspace, path)
    names = path.split("/") if path else []
    real, is_folder, misspelled = "", True, False
    for index, name in enumerate(names):
        if not is_folder:
            return None
        listing = workspace.listing(real)
        if name not in listing.folders and name not in listing.files and name not in listing.links:
            actual = _folded_names(workspace, real).get(folded(name))
            if actual is None:
                return None
            # Accents may be stored composed or decomposed; that is nobody's typing mistake.
            if actual.lower() == name.lower() or _capitals(actual) != _capitals(name):
                names[index], misspelled = actual, True
            name = actual
        if name in listing.links:
            target = _locate_outside(workspace, listing.links[name])
            if target is None:
                return None
            real, is_folder = target.path, target.is_folder
        else:
            real, is_folder = paths.child(real, name), name in listing.folders
    return Found(real, is_folder, "/".join(names) if misspelled else "")


def _capitals(name: str) -> int:
    return sum(map(str.isupper, name))


@derived
def _folded_names(workspace: Workspace, folder: str) -> dict[str, str]:
    listing = workspace.listing(folder)
    return {folded(name): name for name in (*listing.links, *listing.folders, *listing.files)}


@compared
def _locate_outside(workspace: Workspace, path: str) -> Found | None:
    # On Windows, even looking at `//host/share` would contact that host.
    if path.startswith("//") and not workspace.absolute("").startswith("//"):
        return None
    if workspace.observe(path) == ():
        return None
    return Found(workspace.path_of(path), workspace.is_folder(path))
