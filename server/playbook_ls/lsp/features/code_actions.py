"""Quick fixes, extraction, and the preview."""

from collections.abc import Iterator

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from playbook_ls.documents.span import Span
from playbook_ls.lsp.files import File
from playbook_ls.lsp.publishing import to_lsp
from playbook_ls.lsp.server import Server
from playbook_ls.lsp.workspace_edits import can, current, lacking, workspace_edit

_FIX, _EXTRACT = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorExtract
# A source action, or every line would have a light bulb.
_SHOW = "source.preview"


def register(server: Server) -> None:
    options = types.CodeActionOptions([_FIX, _EXTRACT, _SHOW], resolve_provider=True)

    @server.about_file(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_actions(file: File, params: types.CodeActionParams) -> list[types.CodeAction]:
        span, only = file.positions.span(params.range), params.context.only
        offers = {_FIX.value: _fixes, _EXTRACT.value: _extractions, _SHOW: _previews}
        wanted = [kind for kind in offers if not only or any(f"{kind}.".startswith(each + ".") for each in only)]
        return [action for kind in wanted for action in offers[kind](server, file, span)]

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        def work() -> types.CodeAction:
            if action.edit is None and isinstance(action.data, dict):
                file = server.files.get(action.data["uri"])
                if file is None or file.version != action.data["version"]:
                    raise JsonRpcContentModified
                action.edit = _extraction(server, file, action.data["line"])
            return action

        return await server.answer(work)


def _fixes(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import quick_fixes

    for found in quick_fixes(file.workspace, file.path, span):
        if not lacking(server, found.fix.change):
            yield types.CodeAction(
                found.fix.title,
                _FIX,
                to_lsp(file, (found.diagnostic,)),
                is_preferred=found.preferred or None,
                edit=workspace_edit(server, file, found.fix.change),
            )


def _extractions(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import extractable

    if extractable(file.workspace, file.path, span.line) and can(server, types.ResourceOperationKind.Create):
        action = types.CodeAction("Extract this section into its own file", _EXTRACT)
        # The edit needs every file, so it waits until the action is chosen, if the editor lets it.
        if server.client.supports("text_document.code_action.resolve_support"):
            action.data = {"uri": file.uri, "version": file.version, "line": span.line}
        elif file.workspace.indexed:
            action.edit = _extraction(server, file, span.line)
        if action.data or action.edit:
            yield action


def _extraction(server: Server, file: File, line: int) -> types.WorkspaceEdit:
    from playbook_ls.refactoring.extract import extract_section

    with current(file):
        return workspace_edit(server, file, extract_section(file.workspace, file.path, line))


def _previews(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import previews

    for found in previews(file.workspace, file.path, span.line):
        command = types.Command(
            title=found.title, command="playbook.preview", arguments=[{"uri": file.uri, **found.subject}]
        )
        yield types.CodeAction(found.title, _SHOW, command=command)
