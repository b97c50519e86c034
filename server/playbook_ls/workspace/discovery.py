"""Which files a workspace has: all but the excluded, and the git-ignored that no host loads."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from playbook_ls.hosts import HOST_FOLDERS, placements
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

# Other people's files and copies of the repository, which are there with or without git.
_NEVER = {".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages"}
_COPIES = (".claude/worktrees",)
# Symlinks that link to folders of symlinks would multiply without end.
_MAX_LINKS = 2


class _Ignores(Struct, frozen=True):
    """The ignore rules in force inside a folder."""

    ignored: bool  # the folder itself
    specs: "tuple[tuple[str, GitIgnoreSpec], ...]"  # innermost first, each with its folder

    def covers(self, path: str) -> bool:
        if self.ignored:
            return True
        for folder, spec in self.specs:
            verdict = spec.check_file(path[len(folder) :].lstrip("/")).include
            if verdict is not None:
                return verdict
        return False


def _spec(lines: list[str]) -> "GitIgnoreSpec | None":
    from pathspec import GitIgnoreSpec

    patterns: list[GitIgnoreSpecPattern] = []
    for line in lines:
        try:
            patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
        except ValueError:
            continue  # git passes over a pattern it cannot read
    active = [pattern for pattern in patterns if pattern.include is not None]
    return GitIgnoreSpec(active, backend="simple") if active else None


@compared
def _own_ignores(workspace: Workspace, folder: str) -> "GitIgnoreSpec | None":
    listing = workspace.listing(folder)
    files = [name for name, there in ((".git/info/exclude", listing.folders), (".gitignore", listing.files))
             if name.partition("/")[0] in there]  # fmt: skip
    return _spec([line for name in files for line in workspace.lines(paths.child(folder, name))]) if files else None


@compared
def _ignores(workspace: Workspace, folder: str) -> _Ignores:
    outer = _ignores(workspace, paths.parent(folder)) if folder else _Ignores(False, ())
    own = _own_ignores(workspace, folder)
    return _Ignores(bool(folder) and outer.covers(f"{folder}/"), ((folder, own), *outer.specs) if own else outer.specs)


def is_git_ignored(workspace: Workspace, path: str) -> bool:
    return not paths.is_outside(path) and _ignores(workspace, paths.parent(path)).covers(path)


@compared
def _exclusions(workspace: Workspace) -> "GitIgnoreSpec | None":
    patterns = workspace.settings().exclude
    return _spec(list(patterns)) if patterns else None


def is_excluded(workspace: Workspace, path: str) -> bool:
    spec = _exclusions(workspace)
    return spec is not None and spec.match_file(path)


@compared
def _entries(workspace: Workspace, folder: str) -> tuple[tuple[str, str, bool], ...]:
    """The Markdown and the subfolders worth entering: name, real path, and whether it is a folder."""
    listing = workspace.listing(folder)
    if folder and "pyvenv.cfg" in listing.files:
        return ()
    entries = [(name, paths.child(folder, name), False) for name in listing.files if paths.is_markdown(name)]
    entries += [(name, paths.child(folder, name), True) for name in listing.folders]
    for name in listing.links:
        found = locate(workspace, workspace.join(folder, name))
        if found and (found.is_folder or paths.is_markdown(name)):
            entries.append((name, found.path, found.is_folder))
    return tuple(sorted(entry for entry in entries if _is_wanted(workspace, folder, entry[0], entry[2])))


def _is_wanted(workspace: Workspace, folder: str, name: str, is_folder: bool) -> bool:
    path = paths.child(folder, name)
    if is_folder and (name in _NEVER or path.endswith(_COPIES)):
        return False
    if is_folder and not folder and workspace.only_host_folders:
        return name in HOST_FOLDERS
    if paths.is_outside(path):
        return True
    ignores = _ignores(workspace, folder)
    # A folder that is itself ignored is only ever entered on purpose.
    if ignores.ignored:
        return True
    if is_folder:
        return not ignores.covers(f"{path}/") or not HOST_FOLDERS.isdisjoint(path.split("/"))
    return not ignores.covers(path) or bool(placements(path)) or not HOST_FOLDERS.isdisjoint(path.split("/"))


def markdown_under(workspace: Workspace, folder: str) -> Iterator[tuple[str, str]]:
    """Each Markdown file below a real folder, in name order: the path that reaches it, and its real path.

    A linked folder that may not be read is given too, since nobody can tell what it holds.
    """
    return ((reached, real) for reached, real, is_entered in _walk(workspace, folder) if not is_entered)


@compared
def gap_under(workspace: Workspace, folder: str) -> str:
    """Why `markdown_under` may have missed files, if it may have."""
    for _, real, is_entered in _walk(workspace, folder):
        if is_entered and (gap := workspace.listing(real).gap):
            return f"`{workspace.label(real) or '.'}/` {gap}"
    return ""


def _walk(workspace: Workspace, folder: str) -> Iterator[tuple[str, str, bool]]:
    pending = [(folder, folder, True, 0)]
    while pending:
        reached, real, is_folder, links = pending.pop()
        if not is_folder:
            yield reached, real, False
        elif workspace.may_read(paths.child(real, "SKILL.md")):
            yield reached, real, True
            for name, target, is_subfolder in reversed(_entries(workspace, real)):
                followed = links + (is_subfolder and target != paths.child(real, name))
                if followed == links or (followed <= _MAX_LINKS and not paths.is_within(real, target)):
                    pending.append((paths.child(reached, name), target, is_subfolder, followed))
        elif "SKILL.md" in workspace.listing(real).files:
            # A skill linked in from elsewhere is not read, but its name is known.
            yield paths.child(reached, "SKILL.md"), paths.child(real, "SKILL.md"), False
        else:
            yield reached, real, False


@compared
def markdown_files(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    """Every Markdown file by its real path, with the paths that reach it."""
    workspace.require_index()
    return find_markdown(workspace)


@derived
def find_markdown(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    """`markdown_files`, for whoever is building the index."""
    files: dict[str, tuple[str, ...]] = {}
    excluding = _exclusions(workspace) is not None
    for reached, real in markdown_under(workspace, ""):
        if paths.is_markdown(reached) and not (excluding and is_excluded(workspace, reached)):
            files[real] = (*files.get(real, ()), reached)
    return files


@compared
def linked_files(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    """The few of `markdown_files` that a symlink reaches."""
    return {real: reached for real, reached in markdown_files(workspace).items() if reached != (real,)}
