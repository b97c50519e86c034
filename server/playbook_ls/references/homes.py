"""The folders around a file, from which its author may write a path, and the files in them by name."""

from msgspec import Struct

from playbook_ls.hosts import HOST_FOLDERS
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored, markdown_files
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import plugin_folder, skill_folder
from playbook_ls.workspace.workspace import Workspace

_LIBRARY_FOLDERS = {"skills", "agents", "commands", "instructions", "prompts", "plugins", "chatmodes"}
# A skill or a plugin may be a whole repository.
_MOST_FOLDERS = 2000


class Home(Struct, frozen=True, gc=False):
    folder: str
    skill: str | None
    plugin: str | None
    published: bool  # it is written for other people's projects
    own: tuple[str, ...]  # the folders from this one up to the skill's
    bases: tuple[str, ...]  # the folders from this one up to the root, the likeliest first
    names: tuple[frozenset[str], ...]  # of everything in each of `bases`, in lower case

    def has(self, name: str) -> bool:
        return any(name in names for names in self.names)


@compared
def home_of(workspace: Workspace, folder: str) -> Home:
    skill, plugin = skill_folder(workspace, folder), plugin_folder(workspace, folder)
    above = [folder, *paths.folders_above(folder)]
    if paths.is_outside(folder):
        above = [each for each in above if paths.is_within(each, skill or folder)]
    own = [folder] if skill is None else [folder, skill, *above[: above.index(skill)]]
    # The folders between a plugin and the root hold other plugins.
    between = above if plugin is None else above[: above.index(plugin)]
    bases = tuple(dict.fromkeys([*own, *([] if plugin is None else [plugin]), above[-1], *between]))
    parts = folder.split("/")
    published = HOST_FOLDERS.isdisjoint(parts) and (skill is not None or not _LIBRARY_FOLDERS.isdisjoint(parts))
    names = tuple(_names(workspace, base) for base in bases)
    return Home(folder, skill, plugin, published, tuple(dict.fromkeys(own)), bases, names)


@compared
def _names(workspace: Workspace, folder: str) -> frozenset[str]:
    listing = workspace.listing(folder)
    return frozenset(map(str.lower, (*listing.files, *listing.folders, *listing.links)))


@compared
def files_by_name(workspace: Workspace, folder: str) -> dict[str, tuple[str, ...]]:
    """The files of a skill or a plugin."""
    if not folder:
        workspace.require_index()
    files: dict[str, tuple[str, ...]] = {}
    folders = [folder]
    for each in folders:
        listing = workspace.listing(each)
        for name in (*listing.files, *listing.links):
            files[name] = (*files.get(name, ()), paths.child(each, name))
        below = [paths.child(each, name) for name in listing.folders if name[0] != "." and name != "node_modules"]
        if len(folders) < _MOST_FOLDERS:
            folders += [path for path in below if not is_git_ignored(workspace, f"{path}/_")]
    return files


@compared
def markdown_by_name(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    files: dict[str, list[str]] = {}
    for path in markdown_files(workspace):
        files.setdefault(paths.name_of(path), []).append(path)
    return {name: tuple(group) for name, group in files.items()}
