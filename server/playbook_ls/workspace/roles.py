"""What a file is to an agent, told by its place alone."""

import re

import msgspec

from playbook_ls.hosts import ENDINGS, ENTRY_NAMES, KIND_FOLDERS, LOCATION_FOLDERS, placements, respelled, trap
from playbook_ls.hosts.host import Kind, Placement
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import linked_files
from playbook_ls.workspace.manifests import manifests
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace

# `.claude/agent/` is a slip for `.claude/agents/`.
_HOST_PLACES = tuple(f"/{folder}/" for plural in LOCATION_FOLDERS for folder in (plural, plural.removesuffix("s")))
_PROJECT_MARKS = {"package.json", "pyproject.toml", "Cargo.toml", "go.mod", "pom.xml", "composer.json", "Gemfile"}
# The workspaces that a project's tests read are often broken on purpose.
_TEST_DATA = re.compile(r"(?:^|/)(?:(?:tests?|__tests__)/(?:.*/)?fixtures|__fixtures__|testdata)/[^/]+/")


class Role(msgspec.Struct, frozen=True):
    kind: Kind
    name: str  # from its folder or file name; the frontmatter may declare another
    path: str  # the path that gives it the role, which may go through a symlink
    placements: tuple[Placement, ...] = ()  # none for a file that is published rather than installed


@compared
def role(workspace: Workspace, path: str) -> Role | None:
    """None for an ordinary file, which is an instruction file only if another one links to it."""
    placed = {alias: placements(alias) for alias in aliases(workspace, path)}
    for alias in sorted(placed, key=lambda alias: (not placed[alias], alias != path)) if len(placed) > 1 else placed:
        if kind := _kind(workspace, alias, path, placed[alias]):
            every = tuple(placement for found in placed.values() for placement in found)
            return Role(kind, name_by_place(workspace, alias), alias, every if kind is not Kind.SUPPORT else ())
    return None


def aliases(workspace: Workspace, path: str) -> tuple[str, ...]:
    """The paths that reach a file. Until there is an index, only its own."""
    return linked_files(workspace).get(path, (path,)) if workspace.indexed else (path,)


def _kind(workspace: Workspace, path: str, real: str, placed: list[Placement]) -> Kind | None:
    name = paths.name_of(path).lower()
    if not paths.is_markdown(name) or (("fixtures" in path or "testdata" in path) and _TEST_DATA.search(path)):
        return None
    if _is_skill(workspace, path, real):
        return Kind.SKILL
    if name == "playbook.md" and is_playbook(workspace, real):
        return Kind.PLAYBOOK
    skill = skill_folder(workspace, paths.parent(real))
    if placed and not skill:
        return placed[0].kind
    if skill is not None:
        return Kind.SUPPORT
    if name.startswith("readme."):
        # It may be meant as the skill, in a skill's folder that has no SKILL.md.
        return (
            Kind.STRAY
            if placements(paths.child(paths.parent(path), "SKILL.md")) and _declares_name(workspace, real)
            else None
        )
    in_dot_folder = "/." in f"/{path}"
    if trap(path) or (
        in_dot_folder and (any(place in f"/{path.lower()}" for place in _HOST_PLACES) or respelled(path))
    ):
        return Kind.STRAY
    # `docs/agents.md` is a page about agents; only at the root of a project is it a misspelt AGENTS.md.
    if name in ENTRY_NAMES and _is_project_root(workspace, paths.parent(path)):
        return Kind.STRAY
    return next((kind for ending, (kind, _) in ENDINGS.items() if name.endswith(ending)), None) or _published(
        workspace, path
    )


def _is_project_root(workspace: Workspace, folder: str) -> bool:
    if folder in ("", ".claude"):
        return True
    return "doc" not in folder.lower() and not _PROJECT_MARKS.isdisjoint(workspace.listing(folder).files)


def _published(workspace: Workspace, path: str) -> Kind | None:
    plugin = plugin_folder(workspace, paths.parent(path))
    for manifest in manifests(workspace, plugin) if plugin is not None else ():
        for kind, listed in manifest.listed.items():
            if kind is not Kind.SKILL and any(place in (path, paths.parent(path)) for place in listed):
                return kind
    found = published_folder(workspace, paths.parent(path))
    if found is None:
        return None
    kind = KIND_FOLDERS[paths.name_of(found)]
    if kind is Kind.SKILL:
        return Kind.STRAY if plugin is not None and manifests(workspace, plugin) else None
    return kind


@compared
def published_folder(workspace: Workspace, folder: str) -> str | None:
    """The `skills`, `agents` or like folder, from this one up, at the root of the repository or of a plugin."""
    if folder in ("", "/"):
        return None
    above = paths.parent(folder)
    # Components inside `.claude-plugin` are misplaced, and still components.
    root = paths.parent(above) if above.endswith("-plugin") and paths.name_of(above)[0] == "." else above
    if paths.name_of(folder) in KIND_FOLDERS and (not root or root == plugin_folder(workspace, root)):
        return folder
    return published_folder(workspace, above)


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


def _is_skill(workspace: Workspace, path: str, real: str) -> bool:
    """`docs/skills/skill.md` is a page about skills, and `.claude/commands/skill.md` a command."""
    if not is_skill_file(path):
        return False
    folder = f"/{paths.parent(path).lower()}"
    if paths.name_of(path) == "SKILL.md" or "/skills/" in folder or (folder.endswith("/skills") and "/." in folder):
        return True
    return not placements(path) and _declares_name(workspace, real)


@compared
def _declares_name(workspace: Workspace, path: str) -> bool:
    return bool(workspace.document(path).setting("name"))


def name_by_place(workspace: Workspace, path: str) -> str:
    name = paths.name_of(path)
    if name.lower() == "skill.md" and not path.endswith(("/commands/skill.md", "/agents/skill.md")):
        return paths.name_of(paths.parent(path)) or workspace.root.name
    ending = next((ending for ending in (*ENDINGS, *paths.MARKDOWN) if name.lower().endswith(ending)), "")
    return name[: len(name) - len(ending)] or name


@compared
def skill_folder(workspace: Workspace, folder: str) -> str | None:
    """The nearest folder, from this one up, that holds a SKILL.md."""
    listing = workspace.listing(folder)
    for name in ("SKILL.md", "skill.md", "Skill.md", "SKILL.MD"):
        path = paths.child(folder, name)
        if (name in listing.files or name in listing.links) and _is_skill(workspace, path, path):
            return folder
    return None if folder in ("", "/") else skill_folder(workspace, paths.parent(folder))


def is_inside_skill(workspace: Workspace, path: str) -> bool:
    """Whether a SKILL.md lies below another, whose agent reads it like any of its files."""
    return bool(skill_folder(workspace, paths.parent(paths.parent(path))))


@compared
def plugin_folder(workspace: Workspace, folder: str) -> str | None:
    """The nearest folder, from this one up, that has a plugin's manifest, is in a marketplace or lies in `plugins/`."""
    if paths.is_outside(folder):
        return None
    if paths.parent(folder) == "plugins" or manifests(workspace, folder):
        return folder
    return plugin_folder(workspace, paths.parent(folder)) if folder else None


@compared
def plugin_name(workspace: Workspace, folder: str) -> str:
    """The name that prefixes a plugin's skills: the manifest's, or else the folder's."""
    names = (manifest.name for manifest in manifests(workspace, folder) if manifest.name)
    return next(names, paths.name_of(folder) or workspace.root.name)
