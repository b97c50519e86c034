"""Standard input and output, and leaving when the editor has gone."""

import asyncio
import os
import sys
from contextlib import suppress
from threading import Event, Thread

from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer


class _Input(asyncio.StreamReader):
    async def readline(self) -> bytes:
        # Let the request before this message start, so that it sees the text that it was made for.
        await asyncio.sleep(0)
        return await super().readline()


async def serve_stdio(server: LanguageServer) -> None:
    """pygls's own reader crosses threads three times for each message; this one crosses once."""
    loop, reader = asyncio.get_running_loop(), _Input(limit=2**30)

    def pump() -> None:
        with suppress(RuntimeError):  # the loop has closed
            while data := os.read(sys.stdin.fileno(), 2**20):
                loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    Thread(target=pump, daemon=True).start()
    server.protocol.set_writer(StdoutWriter(open(sys.stdout.fileno(), "wb", closefd=False)))  # noqa: SIM115
    reading = asyncio.create_task(run_async(Event(), reader, server.protocol, error_handler=server.report_server_error))
    # The pipe closes when the editor dies, unless another of its children still holds it.
    while not reading.done():
        if server.process_id and not is_alive(server.process_id):
            return
        await asyncio.wait([reading], timeout=0.5)
    with suppress(asyncio.IncompleteReadError, BrokenPipeError):
        reading.result()


def is_alive(process: int | None) -> bool:
    # On Windows, `os.kill` would end the process.
    if not process or sys.platform == "win32":
        return False
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True
