"""Whether anything leads an agent to a file that no host loads by itself."""

from playbook_ls.documents.reference import Form
from playbook_ls.references.homes import markdown_by_name
from playbook_ls.references.reach import instruction_files
from playbook_ls.references.resolver import resolutions, unplaced_references
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


@compared
def targets(workspace: Workspace, path: str) -> frozenset[str]:
    """The paths that a file refers to; for one that does not resolve, `/` and the last name in it."""
    pairs = zip(unplaced_references(workspace, path), resolutions(workspace, path), strict=True)
    found = set()
    for reference, to in pairs:
        if reference.form is Form.NAME or to.path == path:
            continue
        if to.path is not None:
            found.add(to.path)
        # Only a name that some file has, so that typing a broken link changes nothing here.
        elif paths.is_markdown(name := paths.name_of(reference.target)) and name in markdown_by_name(workspace):
            found.add(f"/{name}")
    return frozenset(found)


@compared
def _all_targets(workspace: Workspace) -> frozenset[str]:
    return frozenset().union(*[targets(workspace, path) for path in instruction_files(workspace)])


def _leads_to(found: frozenset[str], path: str, below: str | None) -> bool:
    folders = () if below is None else (folder for folder in paths.folders_above(path) if len(folder) > len(below))
    return path in found or f"/{paths.name_of(path)}" in found or not found.isdisjoint(folders)


@compared
def is_mentioned(workspace: Workspace, path: str, below: str | None, first: str | None) -> bool:
    """A folder around the file counts if it is `below` that one. `first` is where a mention is most likely."""
    if first and _leads_to(targets(workspace, first), path, below):
        return True
    return _leads_to(_all_targets(workspace), path, below)
