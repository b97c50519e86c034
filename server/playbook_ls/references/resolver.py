"""What a reference points at. Diagnostics, navigation, renaming and the compiler all ask here."""

import re
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.documents.headings import anchors, folded
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts.host import Kind
from playbook_ls.references.names import locate_name
from playbook_ls.references.soft import Origin, locate_mention
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import find_named
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import is_playbook, role
from playbook_ls.workspace.tree import Found, locate
from playbook_ls.workspace.workspace import StillIndexing, Workspace

EVERY_SKILL = "*"
_ATTACHING = (Kind.SKILL, Kind.SUPPORT, Kind.COMMAND, Kind.AGENT)
# Fragments that GitHub serves without a heading.
_BUILT_IN_FRAGMENT = re.compile(r"top|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|readme|user-content-.+|:~:.+")


class Fault(IntEnum):
    MISSING = 1
    MISSING_HEADING = 2
    WRONG_CASE = 3
    OUTSIDE = 4


class Resolution(Struct, frozen=True, gc=False):
    path: str | None = None  # the real path, if there is something
    is_folder: bool = False
    fragment: str = ""  # folded, and only if the file has it
    fault: Fault | None = None
    hard: bool = False  # it is compiled in
    base: str = ""  # the folder from which a path was found
    spelled: str = ""  # the path in its right letter case, with `Fault.WRONG_CASE`
    prefix: str = ""  # the start of the written path that stands for `base`: `/`, `{baseDir}/`, `~/.claude/skills/`
    searched: bool = False  # the path is only the end of the file's, and `base` is where that happens to start


_NOTHING = Resolution(fault=Fault.MISSING)
_UNDECIDED = Resolution()


def resolve(workspace: Workspace, source: str, reference: Reference) -> Resolution:
    """Resolve a reference in the file `source`. A soft one with a fault may be mere prose: see `evidence`."""
    if reference.form is Form.NAME:
        return _resolve_name(workspace, source, reference)
    if reference.declared or reference.form is Form.IMPORT:
        origin, found = _locate_hard(workspace, source, reference)
    elif reference.target:
        origin, found = locate_mention(workspace, source, reference)
    else:
        origin, found = Origin(""), Found(source, is_folder=False)
    hard = reference.declared
    if reference.form is Form.IMPORT:
        found = None if found is None or found.is_folder else found
        hard = looks_like_import(reference.target) or (found is not None and not found.spelled)
        if found is None and (attached := _locate_attachment(workspace, source, reference)):
            (origin, found), hard = attached, False
        elif not hard:
            return _NOTHING
    if hard and not workspace.may_read(found.path if found else workspace.join(origin.folder, reference.target)):
        return Resolution(fault=Fault.OUTSIDE, hard=True)
    if found is None:
        return Resolution(fault=Fault.MISSING, hard=True) if hard else _NOTHING
    fragment, fault = folded(reference.fragment), Fault.WRONG_CASE if found.spelled else None
    if fragment and (found.is_folder or not paths.is_markdown(found.path) or not workspace.may_read(found.path)):
        fragment, fault = "", fault or (Fault.MISSING_HEADING if reference.declared else None)
    elif fragment and (names := fragments(workspace, found.path)) is not None and fragment not in names:
        if reference.declared and is_playbook(workspace, found.path):
            return Resolution(found.path, fault=Fault.MISSING, hard=True, base=origin.folder)  # no such activity
        tolerated = not reference.declared and _BUILT_IN_FRAGMENT.fullmatch(fragment)
        fragment, fault = "", fault or (None if tolerated else Fault.MISSING_HEADING)
    return Resolution(
        found.path, found.is_folder, fragment, fault, hard, origin.folder, found.spelled, origin.prefix, origin.searched
    )


def looks_like_import(target: str) -> bool:
    return target.startswith(("./", "../", "~/")) or (target.lower().endswith(".md") and not set(target) & set("${*"))


def _locate_hard(workspace: Workspace, source: str, reference: Reference) -> tuple[Origin, Found | None]:
    """A hard reference has one meaning: from its own file. A link's leading `/` is the root, as on GitHub."""
    if not reference.target:
        return Origin(""), Found(source, is_folder=False)
    if reference.declared and reference.target.startswith("/"):
        found = locate(workspace, workspace.join("", reference.target.lstrip("/")))
        if found or reference.form is Form.LINK:
            return Origin("", "/"), found or locate(workspace, workspace.join("", reference.target))
    base = paths.parent(source)
    return Origin(base), locate(workspace, workspace.join(base, reference.target))


def _locate_attachment(workspace: Workspace, source: str, reference: Reference) -> tuple[Origin, Found] | None:
    """In a skill, a command or a Cursor rule, `@path` attaches a file, which hosts look for in other folders too."""
    found_role = role(workspace, source)
    if reference.declared or found_role is None or ("/" not in reference.target and "." not in reference.target):
        return None
    if found_role.kind not in _ATTACHING and not source.endswith(".mdc"):
        return None
    origin, found = locate_mention(workspace, source, replace(reference, form=Form.LINK))
    return (origin, found) if found and not found.is_folder else None


def _resolve_name(workspace: Workspace, source: str, reference: Reference) -> Resolution:
    if not reference.declared:
        path = locate_name(workspace, source, reference.target, reference.cues)
        return Resolution(path) if path else _NOTHING
    if reference.target == EVERY_SKILL:
        return Resolution(hard=True)
    path = find_named(workspace, reference.target, source)
    if path is None or not workspace.may_read(path):
        return Resolution(fault=Fault.OUTSIDE if path else Fault.MISSING, hard=True)
    return Resolution(path, hard=True)


@compared
def fragments(workspace: Workspace, path: str) -> frozenset[str] | None:
    """What a link into the file can point at. None if it is unreadable, and so nobody can tell."""
    document = workspace.document(path)
    activities = document.playbook.activities if document.playbook else ()
    return None if document.unreadable else frozenset([*anchors(document), *(found.name for found in activities)])


@compared
def _references(workspace: Workspace, path: str) -> tuple[Reference, ...]:
    """Most keystrokes leave these the same objects, which are quick to compare."""
    return workspace.document(path).references


@compared
def unplaced_references(workspace: Workspace, path: str) -> tuple[Reference, ...]:
    return tuple([reference.unplaced() for reference in _references(workspace, path)])


@derived
def has_imports(workspace: Workspace, path: str) -> bool:
    return any(reference.form is Form.IMPORT for reference in unplaced_references(workspace, path))


@derived
def resolutions(workspace: Workspace, path: str) -> tuple[Resolution, ...]:
    """One for each reference of the file. While indexing, those that need the index have no target and no fault."""
    known: dict[Reference, Resolution] = {}
    references = unplaced_references(workspace, path)
    for reference in references:
        if reference not in known:
            try:
                known[reference] = resolve(workspace, path, reference)
            except StillIndexing:
                known[reference] = _UNDECIDED
    return tuple([known[reference] for reference in references])


@compared
def has_hard_references(workspace: Workspace, path: str) -> bool:
    return any(resolution.hard for resolution in resolutions(workspace, path))


def resolved(workspace: Workspace, path: str) -> list[tuple[Reference, Resolution]]:
    return list(zip(workspace.document(path).references, resolutions(workspace, path), strict=True))


@compared
def _faulty(workspace: Workspace, path: str) -> dict[Fault, list[int]]:
    indexes: dict[Fault, list[int]] = {}
    for index, resolution in enumerate(resolutions(workspace, path)):
        if resolution.fault:
            indexes.setdefault(resolution.fault, []).append(index)
    return indexes


def with_fault(workspace: Workspace, path: str, fault: Fault) -> list[tuple[Reference, Resolution]]:
    """The file's references that have this fault. A reference-style link's is its definition's, unless it is hard."""
    indexes = _faulty(workspace, path).get(fault)
    if not indexes:
        return []
    references, found = workspace.document(path).references, resolutions(workspace, path)
    return [(references[i], found[i]) for i in indexes if found[i].hard or not references[i].cues & Cue.BY_DEFINITION]
