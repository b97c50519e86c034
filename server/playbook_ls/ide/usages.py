"""What is under the cursor, and who refers to it."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from playbook_ls.compiler.locations import node_span
from playbook_ls.documents.headings import anchors, heading_anchors
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import START, Span
from playbook_ls.ide.activity_mentions import activity_mentions
from playbook_ls.ide.cursor import activity_titled, heading_at, is_title, key_at, line_text, reference_at
from playbook_ls.references.graph import Node, Shape, target
from playbook_ls.references.reach import instruction_files
from playbook_ls.references.resolver import Fault, Resolution, resolutions, resolve
from playbook_ls.references.words import word_at
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import NAMED_KINDS, display_name
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

Usage = tuple[str, Reference, Resolution]


class Sort(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    HEADING = "heading"
    ACTIVITY = "activity"  # or `Always`
    NAMED = "named"  # a skill, an agent or a command: `roles.role` tells which


class Subject(Struct, frozen=True):
    sort: Sort
    path: str  # where it is defined
    name: str = ""  # a heading's anchor, or the name of an activity or of what is named
    span: Span = START  # of its definition: the heading's title, or the value of `name:`
    origin: Span = START  # what stands for it under the cursor
    reference: Reference | None = None  # under the cursor; None at the definition

    @property
    def node(self) -> Node:
        shape = {Sort.FOLDER: Shape.FOLDER, Sort.HEADING: Shape.SECTION, Sort.ACTIVITY: Shape.ACTIVITY}.get(self.sort)
        return Node(shape, self.path, self.name) if shape else Node(Shape.FILE, self.path)


def node_of(workspace: Workspace, source: str, reference: Reference, resolution: Resolution) -> Node | None:
    """What a reference leads to, hard or soft. The wrong letter case or a missing heading still lead to the file."""
    if resolution.path is None or resolution.fault is Fault.MISSING:
        return None
    return target(workspace, source, reference, Resolution(resolution.path, resolution.is_folder, resolution.fragment))


def subject_at(workspace: Workspace, path: str, line: int, column: int) -> Subject | None:
    """At a reference, a heading or a `name:`. In `file.md#heading`, the file or the heading, as the cursor is."""
    reference = reference_at(workspace, path, line, column)
    if reference and (subject := _referred_to(workspace, path, reference, line, column)):
        return subject
    document = workspace.document(path)
    if activity := activity_titled(document, line):
        return Subject(Sort.ACTIVITY, path, activity.name, activity.heading.span, activity.heading.span)
    if heading := heading_at(document, line):
        anchor = next(name for name, other in heading_anchors(document.headings).items() if other is heading)
        return Subject(Sort.HEADING, path, anchor, heading.span, heading.span)
    field, found = document.field("name"), role(workspace, path)
    if field and field.span.line == line and found and found.kind in NAMED_KINDS:
        return Subject(Sort.NAMED, path, document.setting("name"), field.value.span, field.value.span)
    word = word_at(workspace, path, line, column) if found and not key_at(document, line, column) else None
    return _referred_to(workspace, path, word, line, column) if word and word.form is Form.NAME else None


def _referred_to(workspace: Workspace, path: str, reference: Reference, line: int, column: int) -> Subject | None:
    resolution = resolve(workspace, path, reference)
    node, origin = node_of(workspace, path, reference, resolution), reference.span
    if node is None:
        return None
    if reference.form is Form.NAME:
        field = workspace.document(node.path).field("name")
        span = field.value.span if field else START
        return Subject(Sort.NAMED, node.path, display_name(workspace, node.path), span, origin, reference)
    on_fragment = bool(reference.fragment)
    if on_fragment and not reference.cues & Cue.BY_DEFINITION:
        mark = line_text(workspace, path, origin.line).find("#", origin.column, origin.end_column)
        if mark >= 0 and reference.target and origin.holds(line, column) and column < mark:
            on_fragment, origin = False, Span(origin.line, origin.column, origin.line, mark)
        elif mark >= 0:
            origin = Span(origin.line, mark + 1, origin.end_line, origin.end_column)
    if on_fragment and node.name:
        sort = Sort.ACTIVITY if node.shape is Shape.ACTIVITY else Sort.HEADING
        return Subject(sort, node.path, node.name, node_span(workspace, node), origin, reference)
    if on_fragment and resolution.fault is Fault.MISSING_HEADING:
        return None
    return Subject(Sort.FOLDER if resolution.is_folder else Sort.FILE, node.path, "", START, origin, reference)


@derived
def _by_target(workspace: Workspace, path: str) -> dict[str, list[int]]:
    """The numbers of a file's references, by where they lead."""
    numbers: dict[str, list[int]] = {}
    for number, resolution in enumerate(resolutions(workspace, path)):
        if resolution.path is not None and resolution.fault is not Fault.MISSING:
            numbers.setdefault(resolution.path, []).append(number)
    return numbers


@derived
def all_markdown(workspace: Workspace) -> tuple[str, ...]:
    """The workspace's own files that may hold references: a README too."""
    every = dict.fromkeys([*markdown_files(workspace), *instruction_files(workspace)])
    return tuple(path for path in every if not paths.is_outside(path))


def references_at(workspace: Workspace, path: str, line: int, column: int, declaration: bool) -> list[tuple[str, Span]]:
    """Who refers to what is under the cursor. A file's title stands for the file, and so does any other text."""
    subject = subject_at(workspace, path, line, column) or Subject(Sort.FILE, path)
    document = workspace.document(path)
    if subject.sort is Sort.HEADING and not subject.reference and is_title(document, heading_at(document, line)):
        subject = Subject(Sort.FILE, path, span=subject.span)
    sources = dict.fromkeys([*all_markdown(workspace), *filter(paths.is_markdown, [subject.path])])
    places = [(source, reference.span) for source, reference, _ in usages(workspace, subject, sources)]
    if subject.sort is Sort.ACTIVITY:
        mentions = activity_mentions(workspace, subject.path)
        places += [(subject.path, found.span) for found in mentions if found.fragment == subject.name]
    return [(subject.path, subject.span)] * (declaration and subject.sort is not Sort.FOLDER) + places


def usages(workspace: Workspace, subject: Subject, sources: Iterable[str] | None = None) -> list[Usage]:
    """The references to a subject in `sources`: by default, the instruction files and the subject's own.

    Those to a file include its name and its sections. Those to a folder include everything in it. Those to a skill
    include the paths of its SKILL.md and of its folder, but not of its other files.
    """
    workspace.require_index()
    wanted = [subject.path]
    if subject.sort is Sort.NAMED and paths.name_of(subject.path).lower() == "skill.md":
        wanted.append(paths.parent(subject.path))
    if sources is None:
        sources = dict.fromkeys([*instruction_files(workspace), *filter(paths.is_markdown, [subject.path])])
    found: list[Usage] = []
    for source in sources:
        targets = _by_target(workspace, source)
        if subject.sort is Sort.FOLDER:
            wanted = [path for path in targets if paths.is_within(path, subject.path)]
        if numbers := [number for path in wanted for number in targets.get(path, ())]:
            references, resolved = workspace.document(source).references, resolutions(workspace, source)
            found += [(source, references[number], resolved[number]) for number in sorted(numbers)]
    if subject.sort in (Sort.HEADING, Sort.ACTIVITY):
        names = _fragments_for(workspace, subject)
        return [usage for usage in found if usage[2].fragment in names]
    return found


def _fragments_for(workspace: Workspace, subject: Subject) -> set[str]:
    """One heading may have several anchors: its title's, a `{#custom}` one, an HTML one."""
    known = anchors(workspace.document(subject.path))
    return {subject.name.lower()} | {
        name for name, heading in known.items() if heading and heading.span == subject.span
    }
