"""Characters that pass for a space or a colon, as pasted from a web page or typed in another script."""

import re

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.document import Frontmatter
from playbook_ls.documents.span import on_line
from playbook_ls.edits import Change, Fix, TextEdit
from playbook_ls.workspace.workspace import Workspace

_ODD = "[\xa0\u202f\u3000]++"
# Inside a value they are text like any other.
_LOOKALIKE = re.compile(rf"""^ *+(?:[A-Za-z_-]++:|-)?({_ODD})|(?<=[\]"'])({_ODD})$|^[A-Za-z_-]++(：\s*+)""")


def lookalike_fault(workspace: Workspace, path: str, frontmatter: Frontmatter) -> Diagnostic | None:
    """One complaint for all of them, if they have changed how the YAML is read."""
    misread = [field for field in frontmatter.fields if field.error or field.key[:1].isspace()]
    lines = workspace.lines(path) if misread else []
    found = [
        (number, each)
        for field in misread
        for number, line in enumerate(lines[field.span.line : field.value.span.end_line + 1], field.span.line)
        for each in _LOOKALIKE.finditer(line)
    ]
    if not found:
        return None
    edits = tuple(_edit(path, number, each) for number, each in found)
    what, meant = ("full-width colon", "`: `") if found[0][1][3] else ("no-break or full-width space", "a plain space")
    message = f"This is a {what}, which YAML takes for text, so the key on this line is misread. Write {meant}."
    return Diagnostic(edits[0].span, Severity.WARNING, message, (), (Fix("Use plain characters", Change(edits)),))


def _edit(path: str, line: int, found: re.Match[str]) -> TextEdit:
    start, end = found.span(found.lastindex or 0)
    return TextEdit(path, on_line(line, start, end - start), ": " if found[3] else " " * (end - start))
