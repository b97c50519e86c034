"""Writing a file so that a reader, or a crash, sees all of the old content or all of the new."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes, durable: bool = True) -> None:
    """Replace `path`, or the file it links to, keeping its permissions and its owner. `durable` waits for the disk."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                _copy_access(path.stat(), draft)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # The draft's name would tell nothing.
    finally:
        with suppress(OSError):
            draft.unlink()


def is_read_only(path: Path) -> bool:
    """Replacing a file needs only its folder to be writable, so a caller has to ask."""
    return path.exists() and not os.access(path, os.W_OK)


def _copy_access(original: os.stat_result, draft: Path) -> None:
    # Or a run as root, as in a container, would leave a file that its author cannot edit.
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, original.st_uid, original.st_gid)
    draft.chmod(original.st_mode)
