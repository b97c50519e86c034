"""The only place where instruction files and their folders are read."""

import os
import stat
import time

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.documents.limits import MAX_BYTES, TOO_LARGE
from playbook_ls.errors import UnreadableError
from playbook_ls.workspace.paths import is_markdown

# Equal stamps mean equal content. None is equal to nothing.
Stamp = tuple[int, ...] | None


class Listing(Struct, frozen=True, gc=False):
    """A folder's entries. The dictionaries serve as sets that keep name order."""

    files: dict[str, None] = {}
    folders: dict[str, None] = {}
    links: dict[str, str] = {}  # each symlink's real path
    gap: str = ""  # why instructions may be missing from it


def stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    # A second change within one tick of the file system's clock would leave the same stamp.
    tick = 20_000_000 if changed % 10**9 else 2 * 10**9
    if -tick < time.time_ns() - changed < tick:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino % 2**63


def is_current(path: str, known: Stamp) -> bool:
    return known is not None and known == stamp(path)


def list_folder(path: str) -> Listing:
    listing, gap = Listing(), ""
    try:
        with os.scandir(path) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                # A name that is not Unicode cannot be written in a reference, or sent to an editor.
                if not entry.name.isascii() and entry.name != entry.name.encode(errors="replace").decode():
                    gap = "holds a name that is not UTF-8" if entry.is_dir() or is_markdown(entry.name) else gap
                elif entry.is_symlink():
                    listing.links[entry.name] = os.path.realpath(entry.path)
                else:
                    (listing.folders if entry.is_dir() else listing.files)[entry.name] = None
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        gap = f"cannot be read ({error.strerror})"
    return replace(listing, gap=gap)


def read_text(path: str) -> str:
    """The text exactly as stored, with its byte order mark and line ends."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("is not a regular file")
        if status.st_size > MAX_BYTES:
            raise UnreadableError(TOO_LARGE)
        with open(path, "rb", buffering=0) as file:
            return decode(file.read())
    except OSError as error:
        raise UnreadableError(f"cannot be read ({error.strerror})") from None


def decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise UnreadableError(TOO_LARGE)
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableError(f"is not UTF-8 (byte 0x{content[error.start]:02X} on line {line})") from None
    if "\0" in text:
        raise UnreadableError("is not UTF-8 text (it holds NUL bytes, as binary and UTF-16 files do)")
    return text
