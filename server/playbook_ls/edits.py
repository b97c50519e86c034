"""Changes to files, as fixes and refactorings propose them."""

from msgspec import Struct

from playbook_ls.documents.span import Span


class TextEdit(Struct, frozen=True):
    path: str
    span: Span
    text: str  # with LF line ends; whoever applies it uses the file's own


class Change(Struct, frozen=True):
    """Applied in this order: new files, edits (by the old paths), moves."""

    edits: tuple[TextEdit, ...] = ()
    new_files: tuple[tuple[str, str], ...] = ()  # path, text
    moves: tuple[tuple[str, str], ...] = ()  # old path, new path


class Fix(Struct, frozen=True):
    title: str
    change: Change
    safe: bool = False  # it cannot change what the author meant, so `check --fix` applies it


def replacing(title: str, path: str, span: Span, text: str, safe: bool = False) -> Fix:
    return Fix(title, Change((TextEdit(path, span, text),)), safe)
