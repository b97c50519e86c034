"""Renaming what is under the cursor: an activity, a heading, a skill, an agent, a command or a file."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from playbook_ls.documents.document import Heading
from playbook_ls.documents.headings import folded, slug
from playbook_ls.documents.parse import parse
from playbook_ls.documents.span import Span
from playbook_ls.edits import Change, TextEdit, in_order
from playbook_ls.errors import UsageError
from playbook_ls.hosts.host import Kind
from playbook_ls.hosts.spec import SPEC
from playbook_ls.ide.activity_mentions import activity_mentions
from playbook_ls.ide.usages import Sort, Subject, subject_at
from playbook_ls.refactoring.anchors import activity_name, follow_titles, headings_by_fragment
from playbook_ls.refactoring.moving import plan_moves
from playbook_ls.refactoring.names import Renaming, skill_in
from playbook_ls.refactoring.overlay import Move
from playbook_ls.refactoring.sites import Texts
from playbook_ls.references.graph import activities
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import declared_name, names_by_place, names_declared
from playbook_ls.workspace.discovery import linked_files
from playbook_ls.workspace.roles import is_skill_file, name_by_place, role
from playbook_ls.workspace.workspace import Workspace

_RESERVED = ("always", "activities")
_NO_FILE_NAME = re.compile(r'[/\\<>:"|?*#\x00-\x1f]|^\.*$|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(aux|con|nul|prn|com[1-9]|lpt[1-9])(\.|$)", re.IGNORECASE)
_LONGEST_FILE_NAME = 240  # bytes, which leaves room for an ending


class Renamable(Struct, frozen=True):
    path: str
    name: str  # what the author is offered to edit
    origin: Span  # under the cursor
    heading: Heading | None = None
    named: bool = False  # a skill, an agent or a command
    folders: str = ""  # what the reference under the cursor has before a file's name


def renamable_at(workspace: Workspace, path: str, line: int, column: int) -> Renamable:
    workspace.require_index()
    subject = subject_at(workspace, path, line, column)
    if subject is None:
        raise UsageError("There is nothing to rename here. Go to an activity, a heading, a skill's name or a path.")
    if paths.is_outside(subject.path) or not subject.path:
        raise UsageError(
            f"`{workspace.label(subject.path) or '.'}` is not inside the workspace, so it cannot be renamed."
        )
    if subject.sort in (Sort.HEADING, Sort.ACTIVITY):
        heading = _heading(workspace, subject)
        return Renamable(subject.path, heading.markup, subject.origin, heading)
    if subject.sort is Sort.NAMED:
        return Renamable(subject.path, _name_used(workspace, subject), subject.origin, named=True)
    if skill := subject.path if is_skill_file(subject.path) else skill_in(workspace, subject.path):
        return Renamable(skill, name_by_place(workspace, skill), subject.origin, named=True)
    written = subject.reference.target.rstrip("/") if subject.reference else ""
    folders = written.removesuffix(paths.name_of(written))
    return Renamable(subject.path, paths.name_of(subject.path), subject.origin, folders=folders)


def _heading(workspace: Workspace, subject: Subject) -> Heading:
    document = workspace.document(subject.path)
    heading = next((heading for heading in document.headings if heading.span == subject.span), None)
    if heading is None:
        raise UsageError(f"`#{subject.name}` is not a heading, so it cannot be renamed.")
    if document.playbook and activity_name(heading.markup) in _RESERVED:
        raise UsageError(f"A playbook is read by its heading `{heading.markup}`, so that cannot be renamed.")
    return heading


def _name_used(workspace: Workspace, subject: Subject) -> str:
    """The file's or folder's name and the declared one may differ."""
    by_place = name_by_place(workspace, subject.path)
    if subject.reference and folded(subject.reference.target).rpartition(":")[2] == folded(by_place):
        return by_place
    return declared_name(workspace, subject.path) or by_place


def rename(workspace: Workspace, subject: Renamable, name: str) -> Change:
    """Raises `UsageError` for a name that is invalid or taken."""
    name = name.strip()
    if subject.heading:
        return _rename_heading(workspace, subject.path, subject.heading, name)
    if subject.named:
        return _rename_named(workspace, subject, name)
    return _rename_file(workspace, subject.path, name.removeprefix(subject.folders))


def _rename_file(workspace: Workspace, path: str, name: str) -> Change:
    if "/" in name:
        raise UsageError(f"Rename keeps {path} in its folder. Move it in the file tree, and references follow.")
    if _NO_FILE_NAME.search(name) or len(name.encode()) > _LONGEST_FILE_NAME:
        raise UsageError(f"`{name}` cannot be the name of a file on every system, and in a link.")
    if paths.is_markdown(path) and not Path(name).suffix[1:].isalpha():  # `v1.2` has no ending
        name += Path(path).suffix
    return _moved(workspace, (path, paths.child(paths.parent(path), name)), None)


def _rename_heading(workspace: Workspace, path: str, heading: Heading, name: str) -> Change:
    document, texts = workspace.document(path), Texts(workspace)
    is_atx = texts.lines(path)[heading.span.line][: heading.span.column].rstrip().endswith("#")
    read = parse(f"# {name}" if is_atx else f"\n{name}\n===").headings
    if [found.markup for found in read] != [name] or "\n" in name or not activity_name(name):
        raise UsageError(f"`{name}` cannot be a heading: write one line with a letter or a digit in it.")
    if document.playbook and activity_name(name) in _RESERVED:
        raise UsageError(f"`{name}` has a meaning of its own in a playbook. Choose another name.")
    known = headings_by_fragment(document)
    for anchor in {slug(name), activity_name(name) if document.playbook else slug(name)} - {slug(heading.markup)}:
        if known.get(anchor, heading) != heading:
            raise UsageError(
                f"{path} already has `#{anchor}`, so links could not tell them apart. Choose another name."
            )
    edits = [TextEdit(path, heading.span, name)] if name != heading.markup else []
    mentions = _activity_mentions(workspace, path, heading, activity_name(name))
    return Change(in_order([*edits, *follow_titles(workspace, texts, edits), *mentions]))


def _activity_mentions(workspace: Workspace, path: str, heading: Heading, name: str) -> list[TextEdit]:
    former = activity_name(heading.markup)
    activity = activities(workspace, path).get(former)
    if former == name or activity is None or activity.heading != heading:
        return []
    return [
        TextEdit(path, found.span, name) for found in activity_mentions(workspace, path) if found.fragment == former
    ]


def _rename_named(workspace: Workspace, subject: Renamable, name: str) -> Change:
    path, found = subject.path, role(workspace, subject.path)
    kind = found.kind if found else Kind.SKILL
    names = SPEC.frontmatter[Kind.SKILL].names
    assert names
    if not re.fullmatch(names.pattern, name):
        raise UsageError(f"`{name}` cannot be the {kind}'s name: it must {names.rule}.")
    for index in (names_by_place, names_declared):
        if other := next((each for each in index(workspace, kind).get(folded(name), ()) if each != path), None):
            raise UsageError(f"The {kind} `{name}` already exists, in {other}. Choose another name.")
    by_place, declared = name_by_place(workspace, path), declared_name(workspace, path)
    # A skill has one name. An agent may have a title beside its file's name.
    former = {by_place, declared} - {""} if kind is Kind.SKILL else {subject.name}
    place = paths.parent(path) if paths.name_of(path).lower() == "skill.md" else path
    if not place:
        if not declared:
            raise UsageError("This skill is named after the workspace's own folder. Rename that, or give it a `name`.")
        former = {declared}
    new_place = paths.child(paths.parent(place), name + paths.name_of(place).removeprefix(by_place))
    move = (place, new_place if place and by_place in former else place)
    return _moved(workspace, move, [Renaming(path, tuple(sorted(former)), name)])


def _moved(workspace: Workspace, move: Move, renamings: list[Renaming] | None) -> Change:
    old, new = move
    if old != new:
        _require_free(workspace, old, new)
        if link := next(_symlinks_into(workspace, old), None):
            raise UsageError(f"{link} is a symlink to {old}, and an editor cannot change one. Remove it, then rename.")
    plan = plan_moves(workspace, [move] if old != new else [], renamings)
    for site in plan.lost[:1]:
        place = f"{site.source}:{site.reference.span.line + 1}"
        raise UsageError(f"`{site.reference.written}` in {place} would no longer mean the same. Choose another name.")
    return plan.change


def _require_free(workspace: Workspace, old: str, new: str) -> None:
    """Also in a checkout on macOS or Windows, where letter case does not tell two files apart."""
    folder, name = paths.parent(new), paths.name_of(new)
    if _WINDOWS_DEVICE.match(name):
        raise UsageError(f"Windows cannot have a file or a folder named `{name}`. Choose another name.")
    listing = workspace.listing(folder)
    for other in (*listing.files, *listing.folders, *listing.links):
        if folded(other) == folded(name) and other != paths.name_of(old):
            raise UsageError(f"{paths.child(folder, other)} already exists. Choose another name.")


def _symlinks_into(workspace: Workspace, moving: str) -> Iterator[str]:
    for real, aliases in linked_files(workspace).items():
        for alias in aliases if paths.is_within(real, moving) else ():
            for path in (alias, *paths.folders_above(alias)):
                target = workspace.listing(paths.parent(path)).links.get(paths.name_of(path))
                if target and paths.is_within(workspace.path_of(target), moving) and not paths.is_within(path, moving):
                    yield path
