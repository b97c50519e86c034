"""Quick fixes, extraction, and the preview."""

from collections.abc import Iterator

from lsprotocol import types

from playbook_ls.documents.span import Span
from playbook_ls.lsp.features.commands import PREVIEW
from playbook_ls.lsp.files import File
from playbook_ls.lsp.publishing import to_lsp
from playbook_ls.lsp.server import Server
from playbook_ls.lsp.workspace_edits import lacking, workspace_edit

_FIX, _EXTRACT = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorExtract
# A source action, or every line would have a light bulb.
_SHOW = "source.preview"


def register(server: Server) -> None:
    options = types.CodeActionOptions([_FIX, _EXTRACT, _SHOW], resolve_provider=True)

    @server.about_file(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_actions(file: File, params: types.CodeActionParams) -> list[types.CodeAction]:
        span, only = file.positions.span(params.range), params.context.only
        offers = {_FIX.value: _fixes, _SHOW: _previews}
        wanted = [kind for kind in offers if not only or any(f"{kind}.".startswith(each + ".") for each in only)]
        return [action for kind in wanted for action in offers[kind](server, file, span)]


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


def _previews(server: Server, file: File, span: Span) -> Iterator[types.CodeAction]:
    from playbook_ls.refactoring.actions import previews

    for found in previews(file.workspace, file.path, span.line):
        command = types.Command(title=found.title, command=PREVIEW, arguments=[{"uri": file.uri, **found.subject}])
        yield types.CodeAction(found.title, _SHOW, command=command)
