"""Files that playbook-ls generates into a repository."""

from playbook_ls.atomic import is_read_only, write_atomically
from playbook_ls.documents.span import normalized
from playbook_ls.errors import PlaybookError, UnreadableError
from playbook_ls.workspace import disk
from playbook_ls.workspace.workspace import Workspace


def read_generated(workspace: Workspace, path: str) -> str | None:
    """The text, or None if there is no file yet. Call it before writing, too."""
    file = workspace.root / path
    # A repository could aim a link at any file of the user's, to have it shown or overwritten.
    if any(step.is_symlink() for step in (file, *file.parents)):
        raise PlaybookError(f"{path} is behind a symlink. A generated file is not read or written through one.")
    try:
        return normalized(disk.read_text(str(file))) if file.exists() else None
    except UnreadableError as error:
        raise PlaybookError(f"{path} {error}.") from None


def write_generated(workspace: Workspace, path: str, text: str | None) -> None:
    """None deletes the file."""
    file = workspace.root / path
    if is_read_only(file):
        raise PlaybookError(f"{path} is read-only, so it was not changed.")
    if text is None:
        file.unlink()
    else:
        write_atomically(file, text.encode())
