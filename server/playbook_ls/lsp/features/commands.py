"""`workspace/executeCommand`: each command takes one object. docs/lsp.md lists them."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from playbook_ls.atomic import write_atomically
from playbook_ls.compiler.compile import compile_activities, compile_nodes
from playbook_ls.compiler.context import Context
from playbook_ls.documents.headings import slug
from playbook_ls.errors import UsageError
from playbook_ls.hosts import HOSTS
from playbook_ls.lsp import views
from playbook_ls.lsp.files import File, uri_of
from playbook_ls.lsp.server import Server
from playbook_ls.references.graph import Node, Shape
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.paths import shared_depth
from playbook_ls.workspace.roles import is_playbook

PREVIEW = "playbook.preview"


class Request(msgspec.Struct, frozen=True):
    uri: str | None = None
    activities: list[str] | None = None
    host: str | None = None
    agent: str | None = None
    preview: bool = False
    task: str = ""


def register(server: Server) -> None:
    previews: list[TemporaryDirectory[str]] = []

    def command(name: str) -> Callable[[Callable[[Request], Awaitable[Any]]], None]:
        def add(handler: Callable[[Request], Awaitable[Any]]) -> None:
            async def handle(*arguments: Any) -> Any:
                try:
                    request = msgspec.convert(arguments[0] if arguments else {}, Request)
                except msgspec.ValidationError as error:
                    raise JsonRpcInvalidParams(f"{name}: {error}") from None
                return await handler(request)

            server.command(name)(handle)

        return add

    def file_of(request: Request) -> File:
        """The file or folder that a request is about; by default, the first workspace folder."""
        folders = server.files.folders
        file = server.files.get(request.uri or (uri_of(folders[0].location) if folders else ""))
        if file is None:
            raise UsageError("Open a folder or an instruction file first.")
        return file

    @command("playbook.compile")
    async def compile_(request: Request) -> dict[str, Any]:
        def work() -> dict[str, Any]:
            file = file_of(request)
            context = _context(file, request)
            return views.preview(file, context) if request.preview else context.whole().to_json()

        return await server.answer(work, counts=True)

    @command(PREVIEW)
    async def preview(request: Request) -> dict[str, str]:
        """For editors with no preview of their own: a file to open."""
        text = await server.answer(lambda: views.preview_page(_context(file_of(request), request)), counts=True)
        previews[:] = previews or [TemporaryDirectory(prefix="playbook-ls-")]
        name = slug("-".join(request.activities or [request.host or "file"]))[:80]
        page = Path(previews[0].name, f"{name}.context.md")
        write_atomically(page, text.encode(), durable=False)
        if server.client.supports("window.show_document.support"):
            server.window_show_document(types.ShowDocumentParams(uri_of(page), take_focus=True))
        else:
            server.client.tell(f"The compiled context is in {page}")
        return {"uri": uri_of(page)}

    @server.feature(types.SHUTDOWN)
    def remove_previews(_: None) -> None:
        while previews:
            previews.pop().cleanup()

    @command("playbook.outline")
    async def outline(_: Request) -> dict[str, Any]:
        return await server.answer(lambda: views.outline(server.files), counts=True)

    @command("playbook.graph")
    async def graph(request: Request) -> dict[str, Any]:
        return await server.answer(lambda: views.graph(file := file_of(request), _playbook_of(file)))

    @command("playbook.route")
    async def route(request: Request) -> dict[str, Any]:
        from playbook_ls.routing.router import router

        ranker = await server.answer(lambda: router((file := file_of(request)).workspace, _playbook_of(file)))
        # The embedding model may have to be loaded, or downloaded.
        routing = await asyncio.to_thread(ranker.route, request.task) if ranker.model else ranker.route(request.task)
        if routing.note:
            server.client.tell(routing.note, types.MessageType.Warning)
        return await server.answer(lambda: views.route(file_of(request), routing))

    @command("playbook.init")
    async def init(request: Request) -> dict[str, str]:
        from playbook_ls.drafting import create_playbook

        def work() -> dict[str, str]:
            file = file_of(request)
            file.workspace.require_index()
            with file.workspace.memo.time_slice(None):
                path = create_playbook(file.workspace)
            file.folder.look_at_disk()
            return {"uri": file.other(path).uri}

        return await server.answer(work)


def _playbook_of(file: File) -> str | None:
    """The playbook that a file is, or else the nearest one."""
    workspace = file.workspace
    if is_playbook(workspace, file.path):
        return file.path
    nearness = {path: (shared_depth(path, file.path), -path.count("/")) for path in playbooks(workspace)}
    return max(nearness, key=nearness.__getitem__, default=None)


def _context(file: File, request: Request) -> Context:
    workspace, path = file.workspace, file.path
    if request.host is not None:
        from playbook_ls.loading.context import host_context

        if request.host not in HOSTS:
            raise UsageError(f"There is no host `{request.host}`. Choose one of {', '.join(HOSTS)}.")
        workspace.require_index()
        return host_context(workspace, path, request.host)
    if is_playbook(workspace, path):
        return compile_activities(workspace, path, request.activities or (), request.agent)
    if not request.activities:
        if workspace.is_folder(workspace.absolute(path)):
            raise UsageError("Name `activities`, a `host`, or the `uri` of a file.")
        return compile_nodes(workspace, [Node(Shape.FILE, path)])
    if playbook := _playbook_of(file):
        return compile_activities(workspace, playbook, request.activities, request.agent)
    raise UsageError(f"{workspace.label(path)} is not a PLAYBOOK.md with an `Activities` heading.")
