"""Diagnostics for a terminal: the source line, with carets under the fault."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.pages import page_uri
from playbook_ls.cli.reports import where
from playbook_ls.cli.terminal import console, printable
from playbook_ls.workspace.workspace import Workspace

_STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow", Severity.HINT: "bold cyan"}
_MOST_RELATED = 5


def print_excerpts(workspace: Workspace, found: Sequence[Diagnostic]) -> None:
    out = console()
    for path, group in groupby(found, key=lambda diagnostic: diagnostic.path):
        lines = workspace.lines(path)
        for each in group:
            style = _STYLES[each.severity]
            code = (f"[{each.code}]", f"{style} link {page_uri(each.code)}")
            out.print(Text.assemble((each.severity, style), code, " ", printable(each.message)))
            out.print(Text.assemble(("     ╭─ ", "dim"), (printable(where(workspace, each)), "blue")), soft_wrap=True)
            if each.span.line < len(lines):
                out.print(_excerpt(lines[each.span.line], each, max(out.width - 10, 20)), soft_wrap=True)
            for related in each.related[:_MOST_RELATED]:
                note = Text.assemble(("     = ", "dim"), (printable(where(workspace, related)), "blue"), " ")
                out.print(note.append(printable(related.message)), no_wrap=True, overflow="ellipsis")
            if more := len(each.related[_MOST_RELATED:]):
                out.print(f"     = and {more} more", style="dim")
            out.print()


def _excerpt(line: str, diagnostic: Diagnostic, width: int) -> Text:
    span = diagnostic.span
    line = printable(line).replace("\t", " ")
    end = span.end_column if span.end_line == span.line else len(line)
    # Of a long line, the part around the fault.
    first = max(span.column - width // 3, 0) if end > width else 0
    shown = "…" * bool(first) + line[first + bool(first) : first + width] + "…" * (len(line) > first + width)
    carets = "^" * max(cell_len(shown[span.column - first : end - first]), 1)
    margin = " " * cell_len(shown[: span.column - first])
    return Text.assemble(
        (f"{span.line + 1:>4} │ ", "dim"), shown, ("\n     │ ", "dim"), margin, (carets, _STYLES[diagnostic.severity])
    )
