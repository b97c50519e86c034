"""The server, and how features answer requests."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import Any, TypeVar

import msgspec
from pygls.exceptions import JsonRpcContentModified, JsonRpcException
from pygls.lsp.server import LanguageServer

from playbook_ls.compiler import tokenizers
from playbook_ls.errors import PlaybookError
from playbook_ls.lsp.client import Client, without_links
from playbook_ls.lsp.files import File, Files
from playbook_ls.lsp.pacing import pause
from playbook_ls.lsp.protocol import Protocol
from playbook_ls.version import VERSION
from playbook_ls.workspace.memo import OutOfTime
from playbook_ls.workspace.workspace import StillIndexing

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[..., Any])
_REQUEST_SECONDS = 0.01
_REQUEST_FAILED = -32803


class EditorSettings(msgspec.Struct, frozen=True, rename="camel"):
    """The editor's `playbook` section. It can come from a repository, so it changes only what is shown."""

    code_lens: bool = True
    inlay_hints: bool = True


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("playbook-ls", VERSION, protocol_cls=Protocol)
        self.client = Client(self)
        self.files = Files(self.client)
        self.settings = EditorSettings()

    def about_file(self, method: str, options: Any = None, counts: bool = False) -> Callable[[Handler], Handler]:
        """Answer a request that has a `text_document` with `handler(file, params)`. See `answer`."""

        def register(handler: Handler) -> Handler:
            async def handle(params: Any) -> Any:
                uri = params.text_document.uri
                buffer = self.files.buffers.get(uri)
                version = buffer and buffer.version

                def work() -> Any:
                    if buffer and buffer.version != version:
                        raise JsonRpcContentModified
                    file: File | None = self.files.get(uri)
                    return handler(file, params) if file else None

                return await self.answer(work, counts)

            self.feature(method, options)(handle)
            return handler

        return register

    async def answer(self, work: Callable[[], T], counts: bool = False) -> T:
        """Run `work` in time slices, waiting for the index if it needs that, so it may run several times.

        `counts` says that it may count tokens. A `PlaybookError` becomes an error response with its message.
        """
        if counts and not tokenizers.load.cache_info().currsize:
            await asyncio.to_thread(tokenizers.load, tokenizers.TOKENIZERS[0])
        while True:
            waiting: Awaitable[object]
            try:
                with ExitStack() as slices:
                    for folder in self.files.folders:
                        slices.enter_context(folder.workspace.memo.time_slice(_REQUEST_SECONDS))
                    return work()
            except OutOfTime:
                waiting = pause()
            except StillIndexing:
                waiting = next(folder.indexed.wait() for folder in self.files.folders if not folder.indexed.is_set())
            except PlaybookError as error:
                raise JsonRpcException(without_links(str(error)), _REQUEST_FAILED) from None
            await waiting

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Into the log, not a pop-up at every keystroke."""
        logging.getLogger(__name__).error("%s", error)
