"""Renaming, and following files that the editor moves."""

import asyncio

from lsprotocol import types

from playbook_ls.edits import Change
from playbook_ls.lsp.files import File, location_of, uri_of
from playbook_ls.lsp.folder import Folder
from playbook_ls.lsp.pacing import in_slices
from playbook_ls.lsp.server import Server
from playbook_ls.lsp.workspace_edits import current, is_echo, workspace_edit
from playbook_ls.workspace import paths


def register(server: Server) -> None:
    reading: dict[Folder, asyncio.Task[object]] = {}

    @server.about_file(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(file: File, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
        from playbook_ls.refactoring.rename import renamable_at
        from playbook_ls.refactoring.sites import all_sites

        subject = renamable_at(file.workspace, file.path, *file.positions.cursor(params.position))
        # While the author types the new name.
        reading[file.folder] = asyncio.create_task(in_slices(file.workspace, all_sites))
        return types.PrepareRenamePlaceholder(file.positions.range(subject.origin), subject.name)

    @server.about_file(types.TEXT_DOCUMENT_RENAME, types.RenameOptions(prepare_provider=True))
    def rename(file: File, params: types.RenameParams) -> types.WorkspaceEdit:
        from playbook_ls.refactoring.rename import renamable_at, rename

        with current(file):
            subject = renamable_at(file.workspace, file.path, *file.positions.cursor(params.position))
            change = rename(file.workspace, subject, params.new_name)
            return workspace_edit(server, file, change)

    everything = types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")

    @server.feature(types.WORKSPACE_WILL_RENAME_FILES, types.FileOperationRegistrationOptions([everything]))
    async def will_rename(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        def work() -> types.WorkspaceEdit | None:
            from playbook_ls.refactoring.moving import plan_moves

            folder, moves = _moves(server, params)
            if folder is None or is_echo(folder, moves):
                return None
            with current(folder):
                edits = plan_moves(folder.workspace, moves).change.edits
                return workspace_edit(server, folder, Change(edits)) if edits else None

        return await server.answer(work)


def _moves(server: Server, params: types.RenameFilesParams) -> tuple[File | None, list[tuple[str, str]]]:
    """The innermost folder that holds both ends of a move, and the moves inside it."""
    ends = [(location_of(file.old_uri), location_of(file.new_uri)) for file in params.files]
    located = [(old, new) for old, new in ends if old and new]
    for file in [
        file for old, _ in located for file in server.files.holders(server.files.real(uri_of(old.parent)) or "")
    ]:
        # What moves may be a symlink, so only its folder is resolved.
        moves = [[paths.child(file.workspace.path_of(end.parent), end.name) for end in move] for move in located]
        if inside := [(old, new) for old, new in moves if not (paths.is_outside(old) or paths.is_outside(new))]:
            return file, inside
    return None, []
