"""Everything that the server tells the editor unasked."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.lsp.files import File
from playbook_ls.lsp.folder import Folder
from playbook_ls.lsp.publishing import to_json
from playbook_ls.workspace.store import Progress

if TYPE_CHECKING:
    from playbook_ls.lsp.server import Server

_QUIET_SECONDS = 0.15


class Client:
    def __init__(self, server: "Server") -> None:
        self.wants_changes = False
        self._server = server
        self._marked: dict[str, set[str]] = {}  # the URIs under which each real path shows diagnostics
        self._refresh: asyncio.TimerHandle | None = None
        self._problems: dict[Folder, str] = {}
        self._tokens = count()

    def supports(self, capability: str) -> bool:
        found: object = self._server.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return bool(found)

    def publish(self, folder: Folder, path: str, found: tuple[Diagnostic, ...]) -> None:
        real, file = folder.workspace.absolute(path), File(self._server.files, folder, path)
        if not (found or file.buffers or real in self._marked):
            return
        # Of nested folders, the innermost speaks.
        if next(iter(self._server.files.holders(real)), file).folder is not folder:
            return
        versions: dict[str, int | None] = {buffer.uri: buffer.version for buffer in file.buffers} or {file.uri: None}
        for uri in self._marked.pop(real, set()) - versions.keys():
            self._send(uri, [])
        diagnostics = to_json(file, found)
        for uri, version in versions.items():
            self._send(uri, diagnostics, version)
        if found:
            self._marked[real] = set(versions)

    def withdraw(self, folder: Folder) -> None:
        """Take back the diagnostics of a folder that is gone."""
        for real in [real for real in self._marked if real.startswith(folder.workspace.absolute(""))]:
            for uri in self._marked.pop(real) if not self._server.files.holders(real) else ():
                self._send(uri, [])

    def _send(self, uri: str, diagnostics: list[dict[str, Any]], version: int | None = None) -> None:
        params = {"uri": uri, "diagnostics": diagnostics} | ({} if version is None else {"version": version})
        self._server.protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def changed(self, folder: Folder | None = None) -> None:
        """Once changes have paused, ask the editor to fetch again what may depend on other files."""
        if self._refresh:
            self._refresh.cancel()
        self._refresh = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._ask_to_refresh)
        problem = folder and folder.workspace.settings_or_problem()
        if folder and isinstance(problem, str) and self._problems.get(folder) != problem:
            self._problems[folder] = problem
            self.tell(f"{problem}. The default settings apply until it is mended.", types.MessageType.Warning)

    def _ask_to_refresh(self) -> None:
        if self.supports("workspace.code_lens.refresh_support"):
            self._server.workspace_code_lens_refresh(None)
        if self.supports("workspace.inlay_hint.refresh_support"):
            self._server.workspace_inlay_hint_refresh(None)
        if self.wants_changes:
            self._server.protocol.notify("playbook/didChange", {})

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, without_links(message)))

    @asynccontextmanager
    async def progress(self, title: str) -> AsyncIterator[Progress | None]:
        """A progress notice, if the editor shows one. What it yields may be called from any thread."""
        notices, token = self._server.work_done_progress, f"index-{next(self._tokens)}"
        if self.supports("window.work_done_progress"):
            with suppress(TimeoutError, JsonRpcException):
                await asyncio.wait_for(notices.create_async(token), 1)
        if token not in notices.tokens:
            yield None
            return
        loop = asyncio.get_running_loop()

        def report(done: int, total: int) -> None:
            notice = types.WorkDoneProgressReport(message=f"{done:,} of {total:,}", percentage=100 * done // total)
            loop.call_soon_threadsafe(notices.report, token, notice)

        notices.begin(token, types.WorkDoneProgressBegin(title=title, percentage=0))
        try:
            yield report
        finally:
            notices.end(token, types.WorkDoneProgressEnd())


def without_links(message: str) -> str:
    """VS Code makes links, command links too, of `[text](target)` in a notification."""
    return message.replace("](", "] (")
