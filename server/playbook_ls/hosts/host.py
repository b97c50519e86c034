"""How a host is described."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    PLAYBOOK = "playbook"
    ENTRY = "entry file"  # CLAUDE.md, AGENTS.md and the like
    RULE = "rule"
    SKILL = "skill"
    AGENT = "agent"
    COMMAND = "command"  # or prompt file
    SUPPORT = "supporting file"  # other Markdown in a skill's folder
    STRAY = "stray file"  # in a host's folder, where the host does not load it


class Location(Struct, frozen=True):
    """Where a host looks for one kind of file: `SCOPE/folder/DEPTH FOLDERS/file`."""

    kind: Kind
    folder: str  # "" for the scope itself
    file: str  # a name, or `*` and an ending
    depth: range = range(1)
    nested: bool = True  # the scope may be any folder of the project, not only its root


ONE_FOLDER = range(1, 2)
ANY_DEPTH = range(100)


class Host(Struct, frozen=True):
    name: str
    title: str
    locations: tuple[Location, ...]
    user_skills: tuple[str, ...] = ()  # folders under the user's home
    plugin_manifests: tuple[str, ...] = ()  # relative to a plugin's root


class Placement(Struct, frozen=True):
    """A host loads a file from one of its locations."""

    host: str
    kind: Kind
    scope: str  # the folder that it applies to
    folder: str  # the location's folder, from the workspace's root
    path: str  # as the host reaches it, which may be through a symlink
