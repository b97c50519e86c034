"""Output: coloured in a terminal, plain when piped, and never a control sequence from a user's file."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from rich.console import Console

    from playbook_ls.workspace.store import Progress

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def print_json(value: object) -> None:
    """One line of JSON."""
    text = msgspec.json.encode(value).decode()
    if sys.stdout.isatty():  # JSON escapes only the controls below the space.
        text = _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    sys.stdout.write(text + "\n")


def print_verbatim(text: str) -> None:
    """The exact text into a pipe or a file; into a terminal, without its control characters."""
    sys.stdout.write(printable(text) if sys.stdout.isatty() else text)


def explain_waiting(note: str) -> None:
    """A command that reads its input would seem to hang for a person who started it by hand."""
    if sys.stdin.isatty():
        print(f"{note} Ctrl+C ends it.", file=sys.stderr)


def console() -> "Console":
    """For tables and colour. It reads no markup in strings, and does not wrap when piped."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 10_000)


@contextmanager
def progress() -> Iterator["Progress | None"]:
    """A counter on a terminal's stderr, once the work has taken a moment."""
    due, shown = monotonic() + 0.5, False

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if monotonic() > due:
            due, shown = monotonic() + 0.1, True
            print(f"\rReading files: {done:,} of {total:,}", end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            print("\r" + " " * 40 + "\r", end="", file=sys.stderr, flush=True)
