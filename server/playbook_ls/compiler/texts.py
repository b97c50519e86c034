"""The text that a node contributes."""

import re
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from playbook_ls.compiler.options import traits
from playbook_ls.documents.document import Phrase
from playbook_ls.documents.headings import anchors, section_lines
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import normalized
from playbook_ls.errors import UnreadableError
from playbook_ls.references.graph import Node, Shape
from playbook_ls.references.resolver import resolve
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import description, display_name, namesakes, skills
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import BUILT_IN_SKILLS, Workspace


class Excerpt(Struct, frozen=True):
    lines: range
    text: str
    size: int  # in bytes


@derived
def file_lines(workspace: Workspace, path: str) -> list[str | None]:
    """A file's lines as compiled; None for frontmatter and lines of imports. Raises `UnreadableError`."""
    document = workspace.document(path)
    if document.unreadable:
        raise UnreadableError(document.unreadable)
    written = normalized(workspace.raw_text(path)).split("\n")
    if not paths.is_markdown(path):
        return list(written)
    if document.frontmatter and not document.frontmatter.closed:
        raise UnreadableError("has frontmatter with no closing `---`")
    lines: list[str | None] = [line.rstrip(" \t") for line in written]
    body = document.first_body_line
    lines[:body] = [None] * body
    for line in import_lines(workspace, path, document.references):
        if line < len(lines):
            lines[line] = None
    return lines


def import_lines(workspace: Workspace, path: str, references: Iterable[Reference]) -> set[int]:
    """The lines that hold nothing but imports."""
    alone = (found for found in references if found.form is Form.IMPORT and found.cues & Cue.ALONE)
    lines = groupby(alone, key=lambda found: found.span.line)
    return {line for line, imports in lines if all(resolve(workspace, path, found).hard for found in imports)}


def joined(lines: Iterable[str | None]) -> str:
    """The lines that are left, with no double gap where some were taken out."""
    kept: list[str] = []
    gap = False
    for line in lines:
        if line is not None and (line or not (gap and kept and not kept[-1])):
            kept.append(line)
        gap = line is None
    return "\n".join(kept).strip("\n")


@derived
def excerpt(workspace: Workspace, node: Node) -> Excerpt:
    """A file or one of its sections."""
    lines = file_lines(workspace, node.path)
    covered = range(len(lines))
    if node.shape is Shape.SECTION:
        document = workspace.document(node.path)
        if heading := anchors(document).get(node.name):
            covered = section_lines(document, heading, len(lines))
    text = joined(lines[covered.start : covered.stop])
    if node.shape is Shape.SECTION:
        text = with_definitions(text, [found for found in document.definitions if found.span.line not in covered])
    return Excerpt(covered, text, len(text.encode(errors="replace")))


def with_definitions(text: str, definitions: Iterable[Phrase]) -> str:
    """A piece of a file, followed by those of the file's other link definitions that it uses."""
    used = [found.text for found in definitions if found.text[: found.text.index("]:") + 1].lower() in text.lower()]
    return "\n".join([text, "", *used]) if used else text


def headed(source: str, text: str, note: str = "") -> str:
    """A part's text under its source, from which its relative links can be followed."""
    heading = re.sub(r"[\r\n]|(?<=--)>", " ", f"{source} ({note})" if note else source)
    return f"<!-- source: {heading} -->\n{text}\n\n" if text else f"<!-- source: {heading} -->\n\n"


def pointer(source: str, about: str, size: int) -> str:
    amount = f"{max(size / 2**10, 1):.0f} KB"
    return f"Not included here: read `{source}` ({amount}) when you need it. {about}".rstrip()


@derived
def registry(workspace: Workspace, source: str, agent: str | None) -> str:
    """The names and descriptions of the skills, without their bodies."""
    lines = ["Skills. Read a skill's file when its description fits the task.", ""]
    for name, path in registered(workspace, source):
        if traits(workspace, path).is_for(agent):
            lines.append(f"- {name} (`{workspace.label(path)}`): {description(workspace, path)}".removesuffix(": "))
    return "\n".join(lines)


def registered(workspace: Workspace, source: str) -> list[tuple[str, str]]:
    """The skills behind `Skill: *`, as name and path: those that a model may choose."""
    named = [(display_name(workspace, path), path) for path in skills(workspace, source).values()]
    return [
        (name, path)
        for name, path in (*named, *namesakes(workspace, source).items())
        if workspace.may_read(path)
        and not paths.is_within(path, BUILT_IN_SKILLS)
        and not traits(workspace, path).manual_only
    ]
