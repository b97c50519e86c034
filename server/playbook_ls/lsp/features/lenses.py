"""Code lenses and inlay hints."""

from lsprotocol import types

from playbook_ls.lsp.features.commands import PREVIEW
from playbook_ls.lsp.files import File
from playbook_ls.lsp.server import Server


def register(server: Server) -> None:
    @server.about_file(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions(resolve_provider=False), counts=True)
    def code_lenses(file: File, _: types.CodeLensParams) -> list[types.CodeLens]:
        from playbook_ls.ide.lenses import lenses

        found = lenses(file.workspace, file.path) if server.settings.code_lens else []
        return [
            types.CodeLens(
                file.positions.range(lens.span),
                types.Command(lens.title, PREVIEW, arguments=[{"uri": file.uri, **lens.preview}]),
            )
            for lens in found
        ]

    @server.about_file(types.TEXT_DOCUMENT_INLAY_HINT, counts=True)
    def inlay_hints(file: File, params: types.InlayHintParams) -> list[types.InlayHint]:
        from playbook_ls.ide.costs import additions

        first, last = params.range.start.line, params.range.end.line
        found = additions(file.workspace, file.path, first, last) if server.settings.inlay_hints else []
        lines = file.workspace.lines(file.path) if found else []
        return [
            types.InlayHint(
                file.positions.position(span.end_line, len(lines[span.end_line])), str(added), padding_left=True
            )
            for span, added in found
        ]
