"""Definition, references and document links."""

from functools import cache

from lsprotocol import types

from playbook_ls.documents.span import START
from playbook_ls.lsp.files import File
from playbook_ls.lsp.server import Server


def register(server: Server) -> None:
    @server.about_file(types.TEXT_DOCUMENT_DEFINITION)
    def definition(file: File, params: types.DefinitionParams) -> types.DefinitionResult:
        from playbook_ls.ide.definition import definitions

        jumps = definitions(file.workspace, file.path, *file.positions.cursor(params.position))
        places = [file.other(jump.path).location(jump.span) for jump in jumps]
        if jumps and server.client.supports("text_document.definition.link_support"):
            origin = file.positions.range(jumps[0].origin)
            return [types.LocationLink(place.uri, place.range, place.range, origin) for place in places]
        return places[0] if len(places) == 1 else places or None

    @server.about_file(types.TEXT_DOCUMENT_REFERENCES)
    def references(file: File, params: types.ReferenceParams) -> list[types.Location]:
        from playbook_ls.ide.usages import references_at

        line, column = file.positions.cursor(params.position)
        places = references_at(file.workspace, file.path, line, column, params.context.include_declaration)
        other = cache(file.other)
        return [other(path).location(span) for path, span in places]

    @server.about_file(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    def document_links(file: File, _: types.DocumentLinkParams) -> list[types.DocumentLink]:
        from playbook_ls.ide.definition import links

        other = cache(file.other)
        return [
            types.DocumentLink(
                file.positions.range(jump.origin),
                other(jump.path).uri + ("" if jump.span == START else f"#L{jump.span.line + 1}"),
            )
            for jump in links(file.workspace, file.path)
        ]
