"""Completion."""

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from playbook_ls.lsp.files import File
from playbook_ls.lsp.server import Server
from playbook_ls.references.graph import Node, Shape

_OPTIONS = types.CompletionOptions(trigger_characters=["(", "/", "#", "@", "[", " "], resolve_provider=True)
# By `Offer`. The `ide` package is imported at the first request, so that it does not delay the first diagnostics.
_KINDS = {
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "heading": types.CompletionItemKind.Reference,
    "activity": types.CompletionItemKind.Function,
    "name": types.CompletionItemKind.Module,
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "snippet": types.CompletionItemKind.Snippet,
}


def register(server: Server) -> None:
    def supports(feature: str) -> bool:
        return server.client.supports(f"text_document.completion.completion_item.{feature}")

    @server.about_file(types.TEXT_DOCUMENT_COMPLETION, _OPTIONS, counts=True)
    def complete(file: File, params: types.CompletionParams) -> types.CompletionList | None:
        from playbook_ls.ide.candidates import Candidate, Offer
        from playbook_ls.ide.completion import completions
        from playbook_ls.ide.snippets import as_plain_text
        from playbook_ls.ide.texts import tokenizer_for

        trigger = (params.context and params.context.trigger_character) or ""
        found = completions(file.workspace, file.path, *file.positions.cursor(params.position), trigger)
        if found is None:
            return None
        range_, tokenizer = file.positions.range(found.span), tokenizer_for(file.workspace, file.path)
        snippets, details = supports("snippet_support"), supports("label_details_support")

        def item(place: int, candidate: Candidate) -> types.CompletionItem:
            text, node, is_snippet = candidate.text or candidate.label, candidate.node, candidate.offer is Offer.SNIPPET
            return types.CompletionItem(
                candidate.label,
                types.CompletionItemLabelDetails(description=candidate.cost) if details and candidate.cost else None,
                _KINDS[candidate.offer],
                detail=candidate.cost or None,
                documentation=candidate.description or None,
                sort_text=f"{place:03}",
                filter_text=candidate.matched or None,
                insert_text_format=types.InsertTextFormat.Snippet if is_snippet and snippets else None,
                text_edit=types.TextEdit(range_, as_plain_text(text) if is_snippet and not snippets else text),
                data=[file.uri, node.shape, node.path, node.name, tokenizer]
                if node and candidate.cost is None
                else None,
            )

        return types.CompletionList(found.incomplete, [item(*pair) for pair in enumerate(found.candidates)])

    @server.feature(types.COMPLETION_ITEM_RESOLVE)
    async def resolve(item: types.CompletionItem) -> types.CompletionItem:
        """Counts what the list had no time for."""
        from playbook_ls.ide.completion import explain

        if item.data is None:
            return item
        try:
            uri, shape, path, name, tokenizer = msgspec.convert(item.data, tuple[str, Shape, str, str, str])
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(str(error)) from None

        def work() -> types.CompletionItem:
            if file := server.files.get(uri):
                real = file.workspace.path_of(file.workspace.absolute(path))
                description, cost = explain(file.workspace, Node(shape, real, name), tokenizer)
                item.documentation, item.detail = item.documentation or description or None, cost or None
            return item

        return await server.answer(work, counts=True)
