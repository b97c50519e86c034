"""What a file is to an agent, told by its place alone."""

import msgspec

from playbook_ls.hosts import ENTRY_NAMES, LOCATION_FOLDERS, PLUGIN_MANIFESTS, placements
from playbook_ls.hosts.host import Kind, Placement
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import linked_files
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

# Libraries are published in folders of these names, at the root of a repository or a plugin.
_PUBLISHED_FOLDERS = {"agents": Kind.AGENT, "commands": Kind.COMMAND, "instructions": Kind.RULE, "rules": Kind.RULE}
_PUBLISHED_ENDINGS = {
    ".agent.md": Kind.AGENT,
    ".chatmode.md": Kind.AGENT,
    ".instructions.md": Kind.RULE,
    ".prompt.md": Kind.COMMAND,
    ".mdc": Kind.RULE,
}


class Role(msgspec.Struct, frozen=True):
    kind: Kind
    name: str  # from its folder or file name; the frontmatter may declare another
    path: str  # the path that gives it the role, which may go through a symlink
    placements: tuple[Placement, ...] = ()  # none for a file that is published rather than installed


@compared
def role(workspace: Workspace, path: str) -> Role | None:
    """None for an ordinary file, which is an instruction file only if another one links to it."""
    reached = linked_files(workspace).get(path, (path,)) if workspace.indexed else (path,)
    placed = tuple(placement for alias in reached for placement in placements(alias))
    candidates = sorted(reached, key=lambda alias: (not placements(alias), alias != path)) if reached[1:] else reached
    for alias in candidates:
        if kind := _kind(workspace, alias, path, [placement for placement in placed if placement.path == alias]):
            return Role(kind, name_by_place(workspace, alias), alias, placed if kind is not Kind.SUPPORT else ())
    return None


def _kind(workspace: Workspace, path: str, real: str, placed: list[Placement]) -> Kind | None:
    name = paths.name_of(path).lower()
    if not paths.is_markdown(name):
        return None
    if is_skill_file(path):
        return Kind.SKILL
    if name == "playbook.md" and is_playbook(workspace, real):
        return Kind.PLAYBOOK
    skill = skill_folder(workspace, paths.parent(real))
    if placed and not skill:
        return placed[0].kind
    if skill is not None:
        return Kind.SUPPORT
    if name == "readme.md":
        return None
    if any(f"/{folder}/" in f"/{path}" for folder in LOCATION_FOLDERS):
        return Kind.STRAY
    # `docs/agents.md` is a page about agents; only at the root is it a misspelt AGENTS.md.
    if name in ENTRY_NAMES and paths.parent(path) in ("", ".claude"):
        return Kind.STRAY
    return next((kind for ending, kind in _PUBLISHED_ENDINGS.items() if name.endswith(ending)), None) or _published(
        workspace, path
    )


def _published(workspace: Workspace, path: str) -> Kind | None:
    for folder in paths.folders_above(path):
        if kind := _PUBLISHED_FOLDERS.get(paths.name_of(folder)):
            root = paths.parent(folder)
            if not root or root == plugin_folder(workspace, root):
                return kind
    return None


@compared
def is_playbook(workspace: Workspace, path: str) -> bool:
    """An unreadable PLAYBOOK.md counts, so that its author hears why it does not work."""
    if not paths.is_named_playbook(path):
        return False
    document = workspace.document(path)
    return bool(document.playbook or document.unreadable)


def is_skill_file(path: str) -> bool:
    name = paths.name_of(path).lower()
    return name == "skill.md" or (f"/{paths.parent(path)}".endswith("/.apc/skills") and name != "readme.md")


def name_by_place(workspace: Workspace, path: str) -> str:
    name = paths.name_of(path)
    if name.lower() == "skill.md":
        return paths.name_of(paths.parent(path)) or workspace.root.name
    ending = next((ending for ending in (*_PUBLISHED_ENDINGS, *paths.MARKDOWN) if name.lower().endswith(ending)), "")
    return name[: len(name) - len(ending)] or name


@compared
def skill_folder(workspace: Workspace, folder: str) -> str | None:
    """The nearest folder, from this one up, that holds a SKILL.md."""
    listing = workspace.listing(folder)
    if any(name in listing.files or name in listing.links for name in ("SKILL.md", "skill.md", "Skill.md")):
        return folder
    return None if folder in ("", "/") else skill_folder(workspace, paths.parent(folder))


@compared
def plugin_folder(workspace: Workspace, folder: str) -> str | None:
    """The nearest folder, from this one up, that has a plugin's manifest or lies in `plugins/`."""
    if paths.is_outside(folder):
        return None
    if paths.parent(folder) == "plugins" or _manifest(workspace, folder):
        return folder
    return plugin_folder(workspace, paths.parent(folder)) if folder else None


def _manifest(workspace: Workspace, folder: str) -> str | None:
    listing = workspace.listing(folder)
    for manifest in PLUGIN_MANIFESTS:
        first = manifest.partition("/")[0]
        if (first in listing.folders or first in listing.files) and (
            found := locate(workspace, paths.child(folder, manifest))
        ):
            return found.path
    return None


class _Manifest(msgspec.Struct):
    name: str


@compared
def plugin_name(workspace: Workspace, folder: str) -> str:
    """The name that prefixes a plugin's skills: the manifest's, or else the folder's."""
    manifest = _manifest(workspace, folder)
    try:
        return msgspec.json.decode("\n".join(workspace.lines(manifest)) if manifest else "", type=_Manifest).name
    except (msgspec.DecodeError, RecursionError):
        return paths.name_of(folder) or workspace.root.name
