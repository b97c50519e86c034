"""How to write a reference after a move: the spelling closest to the author's that resolves to the same thing."""

from collections.abc import Iterator

from msgspec.structs import replace

from playbook_ls.documents.headings import folded
from playbook_ls.documents.reference import Form
from playbook_ls.refactoring.overlay import Overlay
from playbook_ls.refactoring.sites import Site
from playbook_ls.references.resolver import Resolution, resolve
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import declared_name, display_name, plugin_of
from playbook_ls.workspace.workspace import Workspace


def respell_path(after: Overlay, site: Site, source: str, destination: str | None) -> str | None:
    """The target with which `site`, standing in the file `source`, reaches `destination`. None if there is none."""
    if destination is None:
        return _leaving_workspace(after, site, source)
    lesser = None
    for target in _paths(after, site, source, destination):
        found = resolve(after, source, replace(site.reference, target=target, fragment=""))
        if found.path == destination and found.fault in (None, site.resolution.fault):
            if _is_as_direct(site, source, found):
                return target
            lesser = lesser or target
    return lesser


def _leaving_workspace(after: Overlay, site: Site, source: str) -> str:
    """The resolver does not look there, but a hard reference has only one meaning."""
    old, new, target = paths.parent(site.source), paths.parent(source), site.reference.target
    return relative(after, after.join(old, target), new) if target.startswith("..") and old != new else target


def _is_as_direct(site: Site, source: str, found: Resolution) -> bool:
    """The resolver forgives more than an agent or GitHub does, and a move must not come to rely on that."""
    before = site.resolution
    if site.reference.form is Form.LINK and not before.prefix and before.base == paths.parent(site.source):
        return found.base == paths.parent(source) or not site.reference.target
    return before.searched or not found.searched


def _paths(after: Overlay, site: Site, source: str, destination: str) -> Iterator[str]:
    yield site.reference.target
    written, before = site.reference.target.replace("\\", "/"), site.resolution
    assert before.path is not None
    prefix, slash = before.prefix, "/" if written.endswith("/") else ""
    rest = written[len(prefix) :].rstrip("/")
    dot = "./" if rest.startswith("./") else ""

    def starting_at(folder: str, path: str = destination, prefix: str = "") -> str:
        route = relative(after, path, folder)
        return f"{prefix}{'' if route.startswith('..') else dot}{route}{slash}"

    if not written:
        yield starting_at(paths.parent(source))
        return
    if before.searched:
        segments = destination.split("/")
        for count in range(rest.count("/") + 1, len(segments) + 1):
            yield prefix + "/".join(segments[-count:]) + slash
    from_own_folder = not prefix and before.base == paths.parent(site.source)
    base = paths.parent(source) if from_own_folder else after.moved(before.base)
    if rest.removeprefix(dot) != relative(after, before.path, before.base):
        # A detour, or a way through a symlink, is the author's choice.
        yield from (target + slash for target in _with_other_end(written.rstrip("/"), before.path, destination))
        yield starting_at(base, after.moved(after.join(before.base, rest)), prefix)
    direct = starting_at(base, prefix=prefix)
    leaves_base = bool(prefix) and direct.startswith("..", len(prefix))
    if not leaves_base:
        yield direct
    for old, new in after.moves:
        # `~/.claude/skills/NAME/`
        yield written.replace(f"/{paths.name_of(old)}/", f"/{paths.name_of(new)}/")
        yield written.replace(
            f"/{declared_name(after.before, paths.child(old, 'SKILL.md'))}/", f"/{paths.name_of(new)}/"
        )
    if prefix:
        # A variable stands for another folder once its file is in another skill or plugin.
        yield from (starting_at(folder, prefix=prefix) for folder in paths.folders_above(destination))
        yield direct
    yield starting_at(paths.parent(source))
    yield starting_at("")
    yield f"./{relative(after, destination, paths.parent(source))}{slash}"


def relative(workspace: Workspace, path: str, folder: str) -> str:
    if paths.is_outside(path) or paths.is_outside(folder):
        path, folder = workspace.absolute(path), workspace.absolute(folder)
    return paths.relative(path, folder)


def _with_other_end(written: str, old: str, new: str) -> Iterator[str]:
    """`written`, with the end in which the old and the new path differ replaced."""
    shared = paths.shared_depth(old, new)
    old_end, new_end = ("/".join(path.split("/")[shared:]) for path in (old, new))
    if f"/{written}".lower().endswith(f"/{old_end}".lower()):
        yield written[: -len(old_end)] + new_end


def respell_name(after: Overlay, site: Site, former_names: frozenset[str]) -> str | None:
    """The same for the name of a skill, an agent or a command. `former_names` are given up even if they still work."""
    assert site.resolution.path is not None
    source, destination = after.moved(site.source), after.moved(site.resolution.path)
    for target in _names(after, site.reference.target, destination):
        given_up = folded(target) in former_names or folded(target).rpartition(":")[2] in former_names
        if not given_up and resolve(after, source, replace(site.reference, target=target)).path == destination:
            return target
    return None


def _names(after: Overlay, written: str, destination: str) -> Iterator[str]:
    yield written
    qualifier, colon, bare = written.rpartition(":")
    separator = "::" if qualifier.endswith(":") else ":"
    groups = (plugin_of(after, destination), paths.name_of(paths.parent(destination)))
    for start in (qualifier + colon, *(group + separator for group in groups if group), ""):
        for name in (bare, display_name(after, destination), declared_name(after, destination)):
            if name:
                yield start + name
