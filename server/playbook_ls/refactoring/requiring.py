"""Adding an entry to a file's `requires`, in the style that it has."""

from collections.abc import Sequence

from playbook_ls.documents.document import Document
from playbook_ls.documents.span import START, Span, on_line
from playbook_ls.edits import TextEdit
from playbook_ls.errors import UsageError
from playbook_ls.workspace.roles import is_skill_file


def require(document: Document, lines: Sequence[str], path: str, entry: str) -> TextEdit:
    """`entry` needs no quoting. The frontmatter, if there is one, is closed."""
    field = document.field("requires")
    if field is None:
        return TextEdit(path, *_new_field(document, lines, f"requires: {entry}\n", is_skill_file(path)))
    value = field.value
    if value.items:
        last = value.items[-1]
        end = on_line(last.span.end_line, last.span.end_column + (last.style in ("'", '"')), 0)
        if lines[value.span.line][value.span.column] == "[":
            return TextEdit(path, end, f", {entry}")
        margin = lines[last.span.line].partition("-")[0]
        return TextEdit(path, on_line(last.span.end_line + 1, 0, 0), f"{margin}- {entry}\n")
    if value.text and value.span.line == value.span.end_line:
        return TextEdit(path, on_line(value.span.line, value.span.end_column, 0), f", {entry}")
    if value.text or value.fields:
        raise UsageError("`requires` is neither one line nor a list. Mend that first.")
    key = field.span
    return TextEdit(path, Span(key.line, key.end_column, key.line, len(lines[key.line])), f": {entry}")


def _new_field(document: Document, lines: Sequence[str], field: str, is_skill: bool) -> tuple[Span, str]:
    """The Agent Skills specification wants other tools' keys under `metadata`."""
    frontmatter, metadata = document.frontmatter, document.field("metadata")
    if is_skill and metadata is None:
        field = f"metadata:\n  {field}"
    if frontmatter is None:
        return START, f"---\n{field}---\n"
    if is_skill and metadata and metadata.value.fields:
        first = metadata.value.fields[0].span
        if not (margin := lines[first.line][: first.column]).strip():
            return on_line(first.line, 0, 0), margin + field
    return on_line(frontmatter.span.end_line, 0, 0), field
