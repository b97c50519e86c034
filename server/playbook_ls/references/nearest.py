"""Did you mean: the one replacement that is really near, or none."""

from collections.abc import Iterable

from playbook_ls.documents.headings import folded
from playbook_ls.documents.reference import Form, Reference
from playbook_ls.references.resolver import Resolution, fragments
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import skills
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a slip of the fingers would turn into `word`."""
    choices = sorted(choices)
    if not choices:
        return None
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    found = extractOne(word, choices, scorer=OSA.distance, processor=str.lower, score_cutoff=max(len(word) // 4, 1))
    return found[0] if found else None


def replacement(workspace: Workspace, source: str, reference: Reference, resolution: Resolution) -> str | None:
    """What to write in place of a broken reference, fragment included."""
    if reference.form is Form.NAME:
        return nearest(reference.target, skills(workspace, ""))
    if resolution.path is not None:
        fragment = nearest(folded(reference.fragment), fragments(workspace, resolution.path) or ())
        return f"{reference.target}#{fragment}" if fragment else None
    written_folder, slash, name = reference.target.rstrip("/").rpartition("/")
    folder = locate(workspace, workspace.join(paths.parent(source), written_folder))
    if folder is None or not folder.is_folder or not workspace.may_read(folder.path):
        return None
    listing = workspace.listing(folder.path)
    sibling = nearest(name, (*listing.files, *listing.folders, *listing.links))
    return written_folder + slash + sibling + reference.written.removeprefix(reference.target) if sibling else None
