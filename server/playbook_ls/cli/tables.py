"""Tables: styled in a terminal, and plain columns when piped."""

import sys
from collections.abc import Iterable, Sequence

from playbook_ls.cli.terminal import console, printable

_BAR = 20


class Gauge:
    """A cell that shows an amount against its limit."""

    def __init__(self, amount: int, limit: int) -> None:
        self.style = "red" if amount > limit else "yellow" if amount > 0.9 * limit else "green"
        filled = min(_BAR, round(_BAR * amount / limit))
        bar = f"{'█' * filled}{'░' * (_BAR - filled)} " if sys.stdout.isatty() else ""
        self.text = f"{bar}{amount / limit:4.0%}" + (f", {amount - limit:,} over" if amount > limit else "")


Cell = str | int | Gauge | None


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """A column that holds numbers is aligned to the right."""
    from rich.table import Column, Table
    from rich.text import Text

    rows = list(rows)
    numeric = {place for row in rows for place, cell in enumerate(row) if isinstance(cell, int | None)}
    columns = (
        Column(heading, justify="right" if place in numeric else "left", overflow="fold")
        for place, heading in enumerate(headings)
    )
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(cell.text, cell.style) if isinstance(cell, Gauge) else _text(cell) for cell in row))
    with (screen := console()).capture() as drawn:
        screen.print(table)
    sys.stdout.writelines(f"{line.rstrip()}\n" for line in drawn.get().splitlines())


def _text(cell: str | int | None) -> str:
    return "–" if cell is None else f"{cell:,}" if isinstance(cell, int) else printable(cell)
