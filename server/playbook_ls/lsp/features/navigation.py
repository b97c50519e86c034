"""Definition, references, document links and call hierarchy."""

from lsprotocol import types

from playbook_ls.documents.headings import anchors
from playbook_ls.documents.span import START
from playbook_ls.lsp.files import File
from playbook_ls.lsp.server import Server
from playbook_ls.references.resolver import resolve


def register(server: Server) -> None:
    @server.about_file(types.TEXT_DOCUMENT_DEFINITION)
    def definition(file: File, params: types.DefinitionParams) -> types.Location | None:
        reference = file.workspace.document(file.path).reference_at(*file.positions.cursor(params.position))
        found = reference and resolve(file.workspace, file.path, reference)
        if not found or found.path is None:
            return None
        heading = anchors(file.workspace.document(found.path)).get(found.fragment) if found.fragment else None
        return file.other(found.path).location(heading.span if heading else START)
