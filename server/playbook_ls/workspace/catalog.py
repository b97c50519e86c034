"""Skills, agents and commands by name, and the playbooks."""

from collections.abc import Sequence
from pathlib import Path

from playbook_ls.documents.headings import folded
from playbook_ls.errors import UsageError
from playbook_ls.hosts import USER_SKILLS
from playbook_ls.hosts.host import Kind
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import Role, is_playbook, name_by_place, plugin_folder, plugin_name, role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import BUILT_IN_SKILLS, Workspace

NAMED_KINDS = (Kind.SKILL, Kind.AGENT, Kind.COMMAND)


@compared
def roles(workspace: Workspace) -> dict[str, Role]:
    """Every file that has a role, in path order."""
    return {path: found for path in markdown_files(workspace) if (found := role(workspace, path))}


@compared
def files_of(workspace: Workspace, kind: Kind) -> tuple[str, ...]:
    return tuple(path for path, found in roles(workspace).items() if found.kind is kind)


@compared
def declared_name(workspace: Workspace, path: str) -> str:
    return workspace.document(path).setting("name")


@compared
def description(workspace: Workspace, path: str) -> str:
    return " ".join(workspace.document(path).setting("description").split())


@compared
def names_by_place(workspace: Workspace, kind: Kind) -> dict[str, tuple[str, ...]]:
    """Files by their folded folder or file name. No file is parsed for this."""
    found = roles(workspace)
    return _grouped([(found[path].name, path) for path in files_of(workspace, kind)])


@compared
def names_declared(workspace: Workspace, kind: Kind) -> dict[str, tuple[str, ...]]:
    """Files by the folded `name` in their frontmatter."""
    return _grouped([(declared_name(workspace, path), path) for path in files_of(workspace, kind)])


@compared
def declaring(workspace: Workspace, name: str) -> dict[Kind, tuple[str, ...]]:
    """The files with this folded `name`. Whoever asks here is left alone while some other name is being typed."""
    return {kind: files for kind in NAMED_KINDS if (files := names_declared(workspace, kind).get(name))}


def _grouped(named: list[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, list[str]] = {}
    for name, path in named:
        if name:
            groups.setdefault(folded(name), []).append(path)
    return {name: tuple(group) for name, group in groups.items()}


def find_named(workspace: Workspace, name: str, source: str, kinds: Sequence[Kind] = (Kind.SKILL,)) -> str | None:
    """The file that `name` or `plugin:name` means in the file `source`: project, then user, then built-in."""
    plugin, _, bare = folded(name).rpartition(":")
    for by_place in (True, False):
        if by_place:
            found = [path for kind in kinds for path in names_by_place(workspace, kind).get(bare, ())]
        else:
            found = [path for kind in kinds for path in declaring(workspace, bare).get(kind, ())]
        if plugin:
            found = [path for path in found if folded(plugin_of(workspace, path)) == plugin]
        if found:
            return found[0] if len(found) == 1 else min(found, key=lambda path: _precedence(workspace, path, source))
    return skills_from_elsewhere(workspace).get(bare) if Kind.SKILL in kinds and not plugin else None


def _precedence(workspace: Workspace, path: str, source: str) -> tuple[int, bool, int]:
    """The nearest wins; then what a host loads over what is only published; then the shallowest."""
    found = roles(workspace)[path]
    return -paths.shared_depth(found.path, source), not found.placements, found.path.count("/")


def plugin_of(workspace: Workspace, path: str) -> str:
    """The name of the plugin that holds a file, or ""."""
    folder = plugin_folder(workspace, paths.parent(path))
    return "" if folder is None else plugin_name(workspace, folder)


@compared
def skills_from_elsewhere(workspace: Workspace) -> dict[str, str]:
    """The user's skills, if they were asked for, and the built-in ones, by folded name."""
    folders = [(Path.home() / folder).as_posix() for folder in USER_SKILLS] if workspace.include_user else []
    skills: dict[str, str] = {}
    for folder in (*folders, BUILT_IN_SKILLS):
        listing = workspace.listing(folder)
        for name in sorted([*listing.folders, *listing.links]):
            if (found := locate(workspace, f"{folder}/{name}/SKILL.md")) and not found.is_folder:
                skills.setdefault(folded(name), found.path)
    return skills


@derived
def skills(workspace: Workspace, source: str) -> dict[str, str]:
    """Every skill that a name reaches from the file `source`, in name order, with its path."""
    names = {*names_by_place(workspace, Kind.SKILL), *skills_from_elsewhere(workspace)}
    return {name: path for name in sorted(names) if (path := find_named(workspace, name, source))}


def namesakes(workspace: Workspace, source: str) -> dict[str, str]:
    """As `plugin:name`, the skills whose bare name leads to another one, mere copies aside."""
    return {
        f"{plugin}:{name}": path
        for name, winner in skills(workspace, source).items()
        for path in names_by_place(workspace, Kind.SKILL).get(name, ())
        if description(workspace, path) != description(workspace, winner) and (plugin := plugin_of(workspace, path))
    }


def display_name(workspace: Workspace, path: str) -> str:
    found = role(workspace, path)
    return found.name if found else name_by_place(workspace, path)


def playbooks(workspace: Workspace) -> tuple[str, ...]:
    return files_of(workspace, Kind.PLAYBOOK)


def default_playbook(workspace: Workspace) -> str | None:
    """The playbook at the root, or else the only one. None if there is no playbook."""
    listing = workspace.listing("")
    for name in (*listing.files, *listing.links):
        if paths.is_named_playbook(name) and (file := locate(workspace, name)) and is_playbook(workspace, file.path):
            return file.path
    found = playbooks(workspace)
    if len(found) > 1:
        raise UsageError(f"There are several playbooks: {', '.join(found[:5])}. Choose one with --playbook.")
    return found[0] if found else None
