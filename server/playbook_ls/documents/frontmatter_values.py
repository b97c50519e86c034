"""Lists in frontmatter, in the several ways that people write them."""

import re

from playbook_ls.documents.document import Field, Value
from playbook_ls.documents.span import on_line


def scalars(value: Value) -> list[Value]:
    """The entries of a value that is one text, a list, or a text with commas."""
    if value.text is None:
        return [item for item in value.items or () if item.text]
    if "," not in value.text or value.span.line != value.span.end_line:
        return [value] if value.text.strip() else []
    line, column = value.span.line, value.span.column
    pieces = re.finditer(r"[^,\s](?:[^,]*[^,\s])?", value.text)
    return [Value(on_line(line, column + piece.start(), len(piece[0])), piece[0]) for piece in pieces]


def words(field: Field | None, fold: bool = True) -> tuple[str, ...]:
    """The texts of `scalars`, in lower case unless told otherwise."""
    texts = [(entry.text or "").strip() for entry in scalars(field.value)] if field else []
    return tuple(text.lower() if fold else text for text in texts)
