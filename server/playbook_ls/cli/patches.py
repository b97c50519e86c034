"""Showing a unified diff."""

import sys

from playbook_ls.cli.terminal import console, printable

_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def print_heading(text: str) -> None:
    console().print(printable(text), style="bold", soft_wrap=True)


def print_patch(patch: str) -> None:
    if not sys.stdout.isatty():
        sys.stdout.write(printable(patch))
        return
    screen = console()
    for line in printable(patch).split("\n")[:-1]:
        screen.print(line, style=_STYLES.get(line[:1]), soft_wrap=True)
