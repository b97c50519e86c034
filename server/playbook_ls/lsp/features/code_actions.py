"""Quick fixes, extraction, and the preview."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from playbook_ls.documents.span import Span
from playbook_ls.edits import Change
from playbook_ls.errors import PlaybookError
from playbook_ls.lsp.features.commands import PREVIEW
from playbook_ls.lsp.files import File
from playbook_ls.lsp.publishing import to_lsp
from playbook_ls.lsp.server import Server
from playbook_ls.lsp.workspace_edits import can, current, lacking, workspace_edit

_FIX, _EXTRACT = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorExtract
# A source action, or every line would have a light bulb.
_SHOW = "source.preview"


class _Pending(msgspec.Struct, frozen=True):
    """An action whose edit needs every file: a fix that moves a file, or else the extraction at `line`."""

    uri: str
    version: int | None
    line: int
    fix: Change | None = None


def register(server: Server) -> None:
    options = types.CodeActionOptions([_FIX, _EXTRACT, _SHOW], resolve_provider=True)

    @server.about_file(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_actions(file: File, params: types.CodeActionParams) -> list[types.CodeAction]:
        span, only = file.positions.span(params.range), params.context.only
        offers = {_FIX.value: _fixes, _EXTRACT.value: _extractions, _SHOW: _previews}
        wanted = [kind for kind in offers if not only or any(f"{kind}.".startswith(each + ".") for each in only)]
        actions = [action for kind in wanted for action in offers[kind](server, file, span)]
        if server.client.supports("text_document.code_action.resolve_support"):
            return actions
        for action in actions:
            with suppress(PlaybookError):
                _resolve(server, action)
        return [action for action in actions if action.edit or action.command]

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        await server.answer(lambda: _resolve(server, action))
        return action


def _fixes(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import quick_fixes

    for found in quick_fixes(file.workspace, file.path, span):
        change = found.fix.change
        if not lacking(server, change):
            yield types.CodeAction(
                found.fix.title,
                _FIX,
                to_lsp(file, (found.diagnostic,)),
                is_preferred=found.preferred or None,
                edit=None if change.moves else workspace_edit(server, file, change),
                data=_pending(file, span, change) if change.moves else None,
            )


def _extractions(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import extractable

    if extractable(file.workspace, file.path, span.line) and can(server, types.ResourceOperationKind.Create):
        yield types.CodeAction("Extract this section into its own file", _EXTRACT, data=_pending(file, span))


def _previews(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import previews

    for found in previews(file.workspace, file.path, span.line):
        arguments = [{"uri": file.uri, **found.subject}]
        yield types.CodeAction(found.title, _SHOW, command=types.Command(found.title, PREVIEW, arguments=arguments))


def _pending(file: File, span: Span, fix: Change | None = None) -> object:
    return msgspec.to_builtins(_Pending(file.uri, file.version, span.line, fix))


def _resolve(server: Server, action: types.CodeAction) -> None:
    if action.edit or not action.data:
        return
    from playbook_ls.refactoring.extract import extract_section
    from playbook_ls.refactoring.moving import with_references

    pending = msgspec.convert(action.data, _Pending)
    file = server.files.get(pending.uri)
    if file is None or file.version != pending.version:
        raise JsonRpcContentModified
    with current(file):
        if pending.fix:
            change = with_references(file.workspace, pending.fix)
        else:
            change = extract_section(file.workspace, file.path, pending.line)
        action.edit = workspace_edit(server, file, change)
