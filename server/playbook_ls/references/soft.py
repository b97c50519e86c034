"""Where soft references are looked for. People write them from whichever folder they have in mind."""

from playbook_ls.documents.reference import Reference
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import NAMED_KINDS, find_named
from playbook_ls.workspace.roles import skill_folder
from playbook_ls.workspace.tree import Found, locate
from playbook_ls.workspace.workspace import Workspace


def locate_mention(workspace: Workspace, source: str, reference: Reference) -> tuple[str, Found | None]:
    """The folder from which a soft path was found, and what is there."""
    folder = paths.parent(source)
    for base in dict.fromkeys((folder, skill_folder(workspace, folder) or "", "")):
        if found := locate(workspace, workspace.join(base, reference.target.lstrip("/"))):
            return base, found
    return folder, None


def locate_name(workspace: Workspace, source: str, reference: Reference) -> str | None:
    return find_named(workspace, reference.target, source, NAMED_KINDS)
