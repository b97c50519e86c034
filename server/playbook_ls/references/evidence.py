"""Whether a soft reference that leads nowhere was meant to lead somewhere."""

from playbook_ls.documents.reference import Form, Reference
from playbook_ls.workspace import paths
from playbook_ls.workspace.workspace import Workspace


def was_meant(workspace: Workspace, source: str, reference: Reference) -> bool:
    return reference.form is Form.LINK and (not reference.target or paths.is_markdown(reference.target))
