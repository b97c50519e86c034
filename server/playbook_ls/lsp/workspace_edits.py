"""Changes, as the editor takes them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from time import monotonic
from weakref import WeakKeyDictionary

from lsprotocol import types

from playbook_ls.edits import Change, TextEdit, in_order, with_line_ends_of
from playbook_ls.errors import UsageError
from playbook_ls.lsp.files import File, uri_of
from playbook_ls.lsp.folder import Folder
from playbook_ls.lsp.server import Server

_START = types.Range(types.Position(0, 0), types.Position(0, 0))
_ECHO_SECONDS = 10
_last_moves: WeakKeyDictionary[Folder, tuple[tuple[tuple[str, str], ...], float]] = WeakKeyDictionary()


def is_echo(file: File, moves: Iterable[tuple[str, str]]) -> bool:
    """VS Code announces a move of ours like any other, maybe before it has sent the texts that we edited."""
    ours, time = _last_moves.get(file.folder, ((), 0))
    return tuple(moves) == ours and monotonic() < time + _ECHO_SECONDS


@contextmanager
def current(file: File) -> Iterator[None]:
    """Edits to closed files must fit the disk as it is now, so nothing comes between looking at it and the answer."""
    from playbook_ls.refactoring.sites import all_sites

    all_sites(file.workspace)  # the slow part, in time slices
    with file.workspace.memo.time_slice(None):
        file.workspace.refresh()
        yield


def can(server: Server, operation: types.ResourceOperationKind) -> bool:
    edits = server.client_capabilities.workspace and server.client_capabilities.workspace.workspace_edit
    return bool(edits and operation in (edits.resource_operations or ()))


def lacking(server: Server, change: Change) -> str:
    """What the editor cannot do of a change: "create", "rename", or "" if it can do all."""
    needs = {types.ResourceOperationKind.Create: change.new_files, types.ResourceOperationKind.Rename: change.moves}
    return next((kind.value for kind, needed in needs.items() if needed and not can(server, kind)), "")


def workspace_edit(server: Server, file: File, change: Change) -> types.WorkspaceEdit:
    """The whole change, or a refusal. `file` is any file of its workspace."""
    if operation := lacking(server, change):
        raise UsageError(f"This editor does not let a language server {operation} files, so nothing was changed.")
    texts = [
        _text_edits(file.other(path), edits) for path, edits in groupby(in_order(change.edits), lambda edit: edit.path)
    ]
    if not (change.new_files or change.moves or server.client.supports("workspace.workspace_edit.document_changes")):
        return types.WorkspaceEdit(changes={document.uri: edits for document, edits in texts})
    steps: list[types.TextDocumentEdit | types.CreateFile | types.RenameFile] = []
    for path, text in change.new_files:
        document = types.OptionalVersionedTextDocumentIdentifier(file.other(path).uri)
        content = types.TextEdit(_START, with_line_ends_of(file.workspace.raw_text(file.path), text))
        steps += [types.CreateFile(document.uri), types.TextDocumentEdit(document, [content])]
    steps += [types.TextDocumentEdit(document, edits) for document, edits in texts]
    if change.moves:
        _last_moves[file.folder] = change.moves, monotonic()
    root = file.folder.location
    steps += [types.RenameFile(uri_of(root / old), uri_of(root / new)) for old, new in change.moves]
    return types.WorkspaceEdit(document_changes=steps)


def _text_edits(
    file: File, edits: Iterable[TextEdit]
) -> tuple[types.OptionalVersionedTextDocumentIdentifier, list[types.TextEdit]]:
    text = file.workspace.raw_text(file.path)
    converted = [types.TextEdit(file.positions.range(edit.span), with_line_ends_of(text, edit.text)) for edit in edits]
    return types.OptionalVersionedTextDocumentIdentifier(file.uri, file.version), converted
