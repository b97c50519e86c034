"""Where an extracted section goes."""

from itertools import count

from playbook_ls.errors import UsageError
from playbook_ls.hosts.host import Kind
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_LONGEST_NAME = 60


def new_path(workspace: Workspace, source: str, slug: str) -> str:
    """Near the old file, but not where a host would take it for an agent, a command or a rule of its own."""
    stem, private = slug[:_LONGEST_NAME].strip("-") or "section", is_git_ignored(workspace, source)
    folders = list(paths.folders_above(source))
    if paths.name_of(source).lower() == "skill.md":
        folders.insert(0, paths.child(folders[0], "references"))
    for folder in folders:
        for ending in (".md", "-section.md", ".local.md"):
            names = (f"{stem}-{number}{ending}" if number > 1 else stem + ending for number in count(1))
            free = next(path for name in names if locate(workspace, path := paths.child(folder, name)) is None)
            if _is_inert(workspace, free) and is_git_ignored(workspace, free) == private:
                return free
    if private:
        raise UsageError(f"Git ignores {source}, and would not ignore the new file. Add `*.local.md` to .gitignore.")
    raise UsageError(f"There is no place near {source} for a new file that git keeps and no host loads by itself.")


def _is_inert(workspace: Workspace, path: str) -> bool:
    found = role(workspace, path)
    if paths.is_named_playbook(path) or workspace.path_of(workspace.absolute(path)) != path:
        return False
    return found is None or found.kind is Kind.SUPPORT or (found.kind is Kind.RULE and not found.placements)
