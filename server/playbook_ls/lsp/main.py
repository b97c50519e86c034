"""Putting the server together and running it."""

import asyncio
import gc
import logging
import sys

from playbook_ls.lsp.features import (
    code_actions,
    commands,
    completion,
    hover,
    lenses,
    lifecycle,
    navigation,
    rename,
    symbols,
)
from playbook_ls.lsp.server import Server
from playbook_ls.lsp.transport import serve_stdio

FEATURES = (lifecycle, commands, navigation, hover, lenses, completion, symbols, rename, code_actions)


def create_server() -> Server:
    server = Server()
    for feature in FEATURES:
        feature.register(server)
    return server


def serve() -> int:
    """Run until the editor leaves, and give the exit status."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # A cancellation that crosses its reply is normal, and no cause for a warning.
    logging.getLogger("pygls.protocol.json_rpc").setLevel(logging.ERROR)
    # A thread that works for the index must hand back the interpreter sooner than the default 5 ms.
    sys.setswitchinterval(0.0005)
    # A collection that looks at a whole library is a pause in someone's typing.
    gc.freeze()
    gc.set_threshold(5000, 10, 200)
    try:
        asyncio.new_event_loop().run_until_complete(serve_stdio(create_server()))
    except SystemExit as leaving:
        return int(leaving.code or 0)
    return 1
