"""Skills and agents that declare one name, in one place, so that no rule says which of them wins."""

from playbook_ls.hosts.host import Kind
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import names_declared
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

_MOST = 10  # rivals named for one file


def _places(workspace: Workspace, path: str) -> set[str]:
    found = role(workspace, path)
    assert found
    if found.placements:
        # A flat skill gives way to a folder by a rule, so the two are not in one place.
        form = paths.name_of(found.path) == "SKILL.md"
        return {placement.folder + "/*" * form for placement in found.placements}
    # Published: the subfolders of a plugin's agents are part of their names, and a translation lives apart.
    folder = paths.parent(found.path)
    return {paths.parent(folder) if found.kind is Kind.SKILL else folder}


@compared
def namesakes(workspace: Workspace, kind: Kind) -> dict[str, tuple[str, ...]]:
    """Each such file, with the others."""
    found: dict[str, dict[str, None]] = {}
    for group in names_declared(workspace, kind).values():
        by_place: dict[str, list[str]] = {}
        for path in group if group[1:] else ():
            for place in sorted(_places(workspace, path)):
                by_place.setdefault(place, []).append(path)
        for members in by_place.values():
            for path in members if members[1:] else ():
                found.setdefault(path, {}).update(dict.fromkeys(other for other in members[:_MOST] if other != path))
    return {path: tuple(others) for path, others in found.items()}
