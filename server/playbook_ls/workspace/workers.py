"""Processes that parse files and exit.

Not `multiprocessing`: it leaves a tracker process behind, and imports the caller's main module again.
"""

import gc
import subprocess
import sys
from contextlib import suppress
from threading import Thread

import msgspec

from playbook_ls.workspace.store import Stored, parse_file

_BATCH = 16
_Batch = list[tuple[int, Stored]]


class Workers:
    """Puts each result into `done` as it arrives. Whatever a worker fails to deliver is simply not there."""

    def __init__(self, files: list[str], count: int, done: dict[int, Stored]) -> None:
        # -P keeps the current folder, which is somebody's repository, off the module path.
        command = [sys.executable, "-P", "-m", __name__]
        self._processes = [
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            for _ in range(count)
        ]
        jobs = list(enumerate(files))
        self._threads = [
            Thread(target=_exchange, args=(process, jobs[number::count], done), daemon=True)
            for number, process in enumerate(self._processes)
        ]
        for thread in self._threads:
            thread.start()

    def busy(self, seconds: float) -> bool:
        """Wait that long at most, and say whether any is still at work."""
        for thread in self._threads:
            thread.join(seconds)
            if thread.is_alive():
                return True
        return False

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        for process, thread in zip(self._processes, self._threads, strict=True):
            process.kill()
            thread.join()


def _exchange(process: subprocess.Popen[bytes], jobs: list[tuple[int, str]], done: dict[int, Stored]) -> None:
    assert process.stdin
    assert process.stdout
    with suppress(OSError, msgspec.DecodeError), process:
        process.stdin.write(msgspec.msgpack.encode(jobs))
        process.stdin.close()
        while length := int.from_bytes(process.stdout.read(4)):
            done.update(msgspec.msgpack.decode(process.stdout.read(length), type=_Batch))


def _work() -> None:
    jobs = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[tuple[int, str]])
    gc.set_threshold(100_000)
    for start in range(0, len(jobs), _BATCH):
        batch = msgspec.msgpack.encode([(index, parse_file(file)) for index, file in jobs[start : start + _BATCH]])
        sys.stdout.buffer.write(len(batch).to_bytes(4) + batch)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
