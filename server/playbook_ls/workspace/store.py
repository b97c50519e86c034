"""Parsed documents in packed form: what workers send back, and what the cache on disk holds."""

from collections.abc import Callable

import msgspec

from playbook_ls.documents.document import Document
from playbook_ls.errors import UnreadableError
from playbook_ls.workspace import disk
from playbook_ls.workspace.paths import is_named_playbook

Progress = Callable[[int, int], object]  # files parsed, files in all


class Stored(msgspec.Struct, frozen=True, array_like=True, gc=False):
    stamp: disk.Stamp
    packed: bytes

    def unpack(self) -> Document:
        return _DECODER.decode(self.packed)


_DECODER = msgspec.msgpack.Decoder(Document)


def parse_file(file: str) -> Stored:
    from playbook_ls.documents.parse import parse

    stamp = disk.stamp(file)
    try:
        document = parse(disk.read_text(file), is_named_playbook(file))
    except UnreadableError as error:
        document = Document(unreadable=str(error))
    return Stored(stamp, msgspec.msgpack.encode(document))
