"""A name such as `code-review` where it stands unmarked in a sentence, which no document keeps as a reference."""

import re
from collections.abc import Iterator
from itertools import pairwise

from playbook_ls.documents.blocks import Block, passages
from playbook_ls.documents.inlines import inlines
from playbook_ls.documents.span import Span, on_line
from playbook_ls.edits import TextEdit
from playbook_ls.hosts.host import Kind
from playbook_ls.ide.usages import Sort, Subject, all_markdown, usages
from playbook_ls.refactoring.names import Renaming
from playbook_ls.refactoring.sites import Texts
from playbook_ls.references.graph import activity_names
from playbook_ls.references.names import locate_name
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import description, files_of, plugin_of
from playbook_ls.workspace.workspace import Workspace

_PROSE = (Block.PARAGRAPH, Block.HEADING, Block.CELL)
_DIAGRAMS = ("dot", "graphviz", "mermaid")  # code blocks whose labels are prose
# After an article, as in "a code-review checklist", the words have their everyday meaning.
_BEFORE = r"(?<![^\s(*_\"'“])(?<!\b[Aa] )(?<!\b[Aa]n )(?<!\b[Tt]he )"
_AFTER = r"(?![\w/@-]|[.:]\w)"


def bare_name_edits(workspace: Workspace, texts: Texts, renaming: Renaming) -> Iterator[TextEdit]:
    """In skills' descriptions, and in files that belong to what is renamed or refer to it. One word says too little."""
    for name in (name for name in renaming.former if "-" in name and name != renaming.name):
        word = re.compile(f"{_BEFORE}(?:{re.escape(plugin_of(workspace, renaming.path))}:)?({re.escape(name)}){_AFTER}")
        described = [path for path in files_of(workspace, Kind.SKILL) if name in description(workspace, path)]
        places = [(path, span) for path in described for span in _in_description(workspace, texts, path, word)]
        places += [
            (path, span)
            for path in _related(workspace, renaming.path)
            for span in _in_prose(workspace, texts, path, name, word)
        ]
        for path, span in places:
            if locate_name(workspace, path, name) == renaming.path and name not in activity_names(workspace, path):
                yield TextEdit(path, span, renaming.name)


def _related(workspace: Workspace, path: str) -> list[str]:
    home = paths.parent(path) if paths.name_of(path).lower() == "skill.md" else path
    every = all_markdown(workspace)
    users = {source for source, *_ in usages(workspace, Subject(Sort.NAMED, path), every)}
    return [source for source in every if source in users or paths.is_within(source, home)]


def _in_description(workspace: Workspace, texts: Texts, path: str, word: re.Pattern[str]) -> Iterator[Span]:
    field = workspace.document(path).field("description")
    assert field
    for line in range(field.value.span.line, field.value.span.end_line + 1):
        for start, end in _outside_markup(texts.lines(path)[line], word):
            yield on_line(line, start, end - start)


def _in_prose(workspace: Workspace, texts: Texts, path: str, name: str, word: re.Pattern[str]) -> Iterator[Span]:
    """Only the sections that seem to have the name bare are parsed again."""
    lines, document = texts.lines(path), workspace.document(path)
    starts = [document.first_body_line, *(heading.span.line for heading in document.headings if not heading.nested)]
    for start, end in pairwise([*starts, len(lines)]) if not document.unreadable else ():
        seems_bare = any(any(_outside_markup(line, word)) for line in lines[start:end] if name in line)
        for passage in passages(lines, start, end, {}) if seems_bare else ():
            if passage.block in _PROSE or passage.info in _DIAGRAMS:
                yield from (passage.span(*found) for found in _outside_markup(passage.text, word))


def _outside_markup(text: str, word: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    for found in word.finditer(text):
        if not any(markup.start <= found.start() < markup.end for markup in inlines(text, {})):
            yield found.span(1)
