"""Silencing a diagnostic with a comment. Places are tried until the parser reads it, and all else as before."""

import re
from collections.abc import Iterator, Sequence

from playbook_ls.documents.blocks import passages
from playbook_ls.documents.document import Document, Value
from playbook_ls.documents.headings import slug
from playbook_ls.documents.parse import parse
from playbook_ls.documents.span import on_line
from playbook_ls.edits import Fix, replacing
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace

Insertion = tuple[int, int, str]  # line, column, text

_OURS = re.compile(r" ?<!--\s*playbook-ls:.*?-->")
_DIRECTIVE = re.compile(r"playbook-ls:\s*ignore(?:-file)?")
_MARGIN = re.compile(r"[ \t>]*")
# A hard line break, or the end of a table row.
_LINE_ENDING = re.compile(r"(?:\\|[ \t]*(?<!\\)\|)?[ \t]*$")


@derived
def silence(workspace: Workspace, path: str, code: str, line: int) -> Fix | None:
    """For that line or, where no comment can reach the line, for the file."""
    document, lines = workspace.document(path), workspace.lines(path)
    if document.unreadable or line >= len(lines):
        return None
    for title, insertions in (
        (f"Silence `{code}` here", _near(document, lines, code, line)),
        (f"Silence `{code}` in this file", _anywhere(document, lines, code)),
    ):
        for insertion in insertions:
            if _works(document, lines, insertion, code, line):
                return replacing(title, path, on_line(*insertion[:2], 0), insertion[2])
    return None


def _near(document: Document, lines: Sequence[str], code: str, line: int) -> Iterator[Insertion]:
    for comment in document.suppressions:
        if not comment.whole_file and comment.span.line <= line <= comment.span.end_line:
            yield from _added_to(lines, comment.span.line, code)
    if document.frontmatter and line < document.first_body_line:
        keys = [field.span.line for field in document.frontmatter.fields if field.span.line < line]
        for above in (line, *keys[-1:]):
            yield _above(lines, above, f"# playbook-ls: ignore {code}")
        return
    comment_text = f"<!-- playbook-ls: ignore {code} -->"
    ending = _LINE_ENDING.search(lines[line])
    assert ending
    yield line, ending.start(), f" {comment_text}"
    yield _above(lines, line, comment_text)
    part = _part_around(document, lines, line)
    blocks = [passage for passage in passages(lines, part.start, part.stop, {}) if passage.line <= line]
    if blocks and blocks[-1].line > part.start:
        yield _above(lines, blocks[-1].line - 1, comment_text)  # a code block's opening fence


def _anywhere(document: Document, lines: Sequence[str], code: str) -> Iterator[Insertion]:
    for comment in document.suppressions:
        if comment.whole_file:
            yield from _added_to(lines, comment.span.line, code)
    if document.frontmatter and document.frontmatter.closed:
        yield document.frontmatter.span.end_line, 0, f"# playbook-ls: ignore-file {code}\n"
    # Not at the top if it can be helped: hosts take a first line for a description.
    comment_line = f"<!-- playbook-ls: ignore-file {code} -->\n"
    yield len(lines) - 1, len(lines[-1]), ("\n\n" if lines[-1] else "\n") + comment_line
    yield document.first_body_line, 0, comment_line


def _added_to(lines: Sequence[str], line: int, code: str) -> Iterator[Insertion]:
    if found := _DIRECTIVE.search(lines[line]):
        yield line, found.end(), f" {code},"


def _above(lines: Sequence[str], line: int, comment: str) -> Insertion:
    margin = _MARGIN.match(lines[line])
    assert margin
    return line, 0, f"{margin[0]}{comment}\n"


def _part_around(document: Document, lines: Sequence[str], line: int) -> range:
    """The frontmatter, or the lines from one heading to the next: what can be parsed by itself."""
    starts = [0, document.first_body_line, *(heading.span.line for heading in document.headings if not heading.nested)]
    return range(max(start for start in starts if start <= line), next((s for s in starts if s > line), len(lines)))


def _works(document: Document, lines: Sequence[str], insertion: Insertion, code: str, line: int) -> bool:
    at, column, text = insertion
    part = _part_around(document, lines, at)
    before = list(lines[part.start : part.stop])
    after = before.copy()
    after[at - part.start : at - part.start + 1] = f"{lines[at][:column]}{text}{lines[at][column:]}".split("\n")
    line += text.count("\n") - part.start
    read = parse("\n".join(after))
    return any(
        code in comment.codes and (comment.whole_file or comment.span.line <= line <= comment.span.end_line)
        for comment in read.suppressions
    ) and _meaning(read, after) == _meaning(parse("\n".join(before)), before)


def _meaning(document: Document, lines: Sequence[str]) -> object:
    fields = document.frontmatter.fields if document.frontmatter else ()
    body = passages(lines, document.first_body_line, len(lines), {})
    return (
        [(field.key, _content(field.value)) for field in fields],
        [slug(heading.markup) for heading in document.headings],
        [(found.form, found.written, found.cues) for found in document.references],
        [(passage.block, passage.item >= 0, word) for passage in body for word in _OURS.sub("", passage.text).split()],
    )


def _content(value: Value) -> object:
    return value.text, [*map(_content, value.items or ())], [(f.key, _content(f.value)) for f in value.fields or ()]
