"""Hover."""

from lsprotocol import types

from playbook_ls.lsp.files import File
from playbook_ls.lsp.server import Server


def register(server: Server) -> None:
    @server.about_file(types.TEXT_DOCUMENT_HOVER, counts=True)
    def on_hover(file: File, params: types.HoverParams) -> types.Hover | None:
        from playbook_ls.ide.hover import hover

        found = hover(file.workspace, file.path, *file.positions.cursor(params.position))
        if found is None:
            return None
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, found[1]), file.positions.range(found[0]))
