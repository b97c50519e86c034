"""What a name in prose stands for: a skill, an agent or a command."""

from fnmatch import fnmatchcase

from playbook_ls.documents.headings import folded
from playbook_ls.documents.reference import Cue
from playbook_ls.hosts.host import Kind
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import (
    NAMED_KINDS,
    declaring,
    files_of,
    find_named,
    names_by_place,
    names_declared,
    plugin_of,
    skills_from_elsewhere,
)
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


@compared
def known_names(workspace: Workspace) -> frozenset[str]:
    return _placed_names(workspace).union(*[names_declared(workspace, kind) for kind in NAMED_KINDS])


@compared
def _placed_names(workspace: Workspace) -> frozenset[str]:
    return frozenset(skills_from_elsewhere(workspace)).union(*[names_by_place(workspace, kind) for kind in NAMED_KINDS])


def is_known(workspace: Workspace, name: str) -> bool:
    """`name in known_names`, without depending on all the others."""
    return name in _placed_names(workspace) or bool(declaring(workspace, name))


@compared
def plugin_names(workspace: Workspace) -> frozenset[str]:
    files = [path for kind in NAMED_KINDS for group in names_by_place(workspace, kind).values() for path in group]
    return frozenset(folded(plugin_of(workspace, path)) for path in files) - {""}


@compared
def command_groups(workspace: Workspace) -> frozenset[str]:
    """`git` for `commands/git/commit.md`, which is called as `/git:commit`."""
    folders = {paths.parent(path) for path in files_of(workspace, Kind.COMMAND)}
    below = (f"/{folder}".partition("/commands/")[2] for folder in folders)
    return frozenset(folded(group.replace("/", ":")) for group in below if group)


@compared
def longer_names(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    """The names under what is left of them without their first or last words, as after a renaming."""
    longer: dict[str, list[str]] = {}
    # A skill declares the name of its folder; an agent often declares a longer one than its file has.
    for name in sorted(_placed_names(workspace).union(names_declared(workspace, Kind.AGENT))):
        words = name.split("-")[:20]
        for cut in range(1, len(words)):
            for part in (words[cut:], words[:cut]) if cut > 1 else (words[cut:],):
                longer.setdefault("-".join(part), []).append(name)
    return {part: tuple(names) for part, names in longer.items()}


def is_external(workspace: Workspace, name: str) -> bool:
    """The project's settings say that the skill is installed elsewhere."""
    spellings = (folded(name), folded(name).rpartition(":")[2])
    return any(fnmatchcase(each, folded(glob)) for glob in workspace.settings().external_skills for each in spellings)


def kinds_meant(cues: int) -> tuple[Kind, ...]:
    """The likeliest first. People call a command a skill, and hosts run a skill as a command."""
    if cues & Cue.INVOKED and not cues & Cue.AGENT:
        return Kind.COMMAND, Kind.SKILL
    return (Kind.AGENT, Kind.SKILL, Kind.COMMAND) if cues & Cue.AGENT else NAMED_KINDS


def locate_name(workspace: Workspace, source: str, name: str, cues: int = 0) -> str | None:
    name = folded(name).replace("::", ":")
    group, _, bare = name.rpartition(":")
    if not is_known(workspace, bare) and not is_known(workspace, name):
        return None
    kinds = kinds_meant(cues)
    found = [path for kind in kinds if (path := find_named(workspace, name, source, (kind,)))]
    if found:
        own = plugin_of(workspace, source)
        return found[0] if cues & Cue.AGENT else min(found, key=lambda path: plugin_of(workspace, path) != own)
    for kind in kinds:
        # `name: git:commit`, and `/git:commit` for commands/git/commit.md.
        grouped = names_by_place(workspace, kind).get(bare, ())
        found += declaring(workspace, name).get(kind, ())
        found += [path for path in grouped if f"/{paths.parent(path)}/".find(f"/{group.replace(':', '/')}/") >= 0]
    if found:
        return found[0]
    # A library without a manifest cannot tell us what its plugin is called.
    unnamed = "-" in bare and group not in plugin_names(workspace)
    path = find_named(workspace, bare, source, kinds) if unnamed else None
    return path if path and not plugin_of(workspace, path) else None
