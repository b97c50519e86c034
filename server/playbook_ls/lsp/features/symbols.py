"""Document and workspace symbols, and the call hierarchy."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from playbook_ls.compiler.locations import node_span
from playbook_ls.lsp.files import File
from playbook_ls.lsp.server import Server
from playbook_ls.references.graph import Node, Shape, step

if TYPE_CHECKING:
    from playbook_ls.ide.symbols import Symbol

# By `Mark` or `Shape`.
_KINDS = {
    "activity": types.SymbolKind.Function,
    "named": types.SymbolKind.Module,
    "heading": types.SymbolKind.String,
    "section": types.SymbolKind.String,
    "folder": types.SymbolKind.Package,
}
Files = Callable[[str], File]


def register(server: Server) -> None:
    @server.about_file(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolOptions(label="Playbook"))
    def document_symbols(file: File, _: types.DocumentSymbolParams) -> types.DocumentSymbolResult:
        from playbook_ls.ide.symbols import outline

        symbols = outline(file.workspace, file.path)
        if server.client.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_tree(file, symbol) for symbol in symbols]
        return [_information(file, symbol) for symbol in _flattened(symbols)]

    @server.feature(types.WORKSPACE_SYMBOL)
    async def workspace_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        from playbook_ls.ide.symbols import MOST_SYMBOLS, search

        def work() -> list[types.SymbolInformation]:
            found = {}
            for folder in server.files.folders:
                other = cache(File(server.files, folder, "").other)
                for symbol in islice(search(folder.workspace, params.query), MOST_SYMBOLS):
                    file = other(symbol.path)
                    # Nested folders find the same symbols.
                    found[file.uri, symbol.mark, symbol.span] = _information(file, symbol)
            return list(found.values())

        return await server.answer(work)

    @server.about_file(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
    def prepare(file: File, params: types.CallHierarchyPrepareParams) -> list[types.CallHierarchyItem]:
        from playbook_ls.ide.hierarchy import node_at

        node = node_at(file.workspace, file.path, *file.positions.cursor(params.position))
        return [_item(file, file.other, node)]

    def opened(item: types.CallHierarchyItem) -> tuple[File, Files, Node]:
        try:
            uri, shape, path, name = msgspec.convert(item.data, tuple[str, Shape, str, str])
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(str(error)) from None
        if (file := server.files.get(uri)) is None:
            raise JsonRpcInvalidParams("The item's folder is no longer open.")
        return file, cache(file.other), Node(shape, file.workspace.path_of(file.workspace.absolute(path)), name)

    @server.feature(types.CALL_HIERARCHY_INCOMING_CALLS)
    async def incoming(params: types.CallHierarchyIncomingCallsParams) -> list[types.CallHierarchyIncomingCall]:
        from playbook_ls.ide.hierarchy import pulling_in

        def work() -> list[types.CallHierarchyIncomingCall]:
            file, other, node = opened(params.item)
            return [
                types.CallHierarchyIncomingCall(
                    _item(file, other, caller), [*map(other(caller.path).positions.range, spans)]
                )
                for caller, spans in pulling_in(file.workspace, node).items()
            ]

        return await server.answer(work)

    @server.feature(types.CALL_HIERARCHY_OUTGOING_CALLS)
    async def outgoing(params: types.CallHierarchyOutgoingCallsParams) -> list[types.CallHierarchyOutgoingCall]:
        from playbook_ls.ide.hierarchy import pulled_in_by

        def work() -> list[types.CallHierarchyOutgoingCall]:
            file, other, node = opened(params.item)
            return [
                # Some editors list only calls that have a place, which a folder's files lack.
                types.CallHierarchyOutgoingCall(
                    _item(file, other, callee), [*map(other(node.path).positions.range, spans)] or [params.item.range]
                )
                for callee, spans in pulled_in_by(file.workspace, node).items()
            ]

        return await server.answer(work)


def _kind(of: str) -> types.SymbolKind:
    return _KINDS.get(of, types.SymbolKind.File)


def _tree(file: File, symbol: "Symbol") -> types.DocumentSymbol:
    extent, span = file.positions.range(symbol.extent), file.positions.range(symbol.span)
    children = [_tree(file, child) for child in symbol.children]
    return types.DocumentSymbol(symbol.name, _kind(symbol.mark), extent, span, symbol.detail or None, children=children)


def _flattened(symbols: list["Symbol"]) -> Iterator["Symbol"]:
    for symbol in symbols:
        yield symbol
        yield from _flattened(symbol.children)


def _information(file: File, symbol: "Symbol") -> types.SymbolInformation:
    location = file.location(symbol.span)
    return types.SymbolInformation(location, symbol.name, _kind(symbol.mark), container_name=symbol.detail or None)


def _item(origin: File, other: Files, node: Node) -> types.CallHierarchyItem:
    """`origin` tells the workspace later, as the node may lie outside every folder."""
    from playbook_ls.ide.definition import front_file

    workspace = origin.workspace
    shown = (node.shape is Shape.FOLDER and front_file(workspace, node.path)) or node.path
    place = other(shown).location(node_span(workspace, node))
    return types.CallHierarchyItem(
        step(workspace, node) or "(untitled)",
        _kind(node.shape),
        place.uri,
        place.range,
        place.range,
        detail=workspace.label(node.path) if node.shape is Shape.ACTIVITY else None,
        data=[origin.uri, node.shape, node.path, node.name],
    )
