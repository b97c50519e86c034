"""Moving files and folders, with the edits that keep every reference leading to the same thing."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.documents.headings import folded
from playbook_ls.documents.parse import parse
from playbook_ls.documents.reference import Form
from playbook_ls.edits import Change, TextEdit, edited, in_order
from playbook_ls.ide.usages import all_markdown
from playbook_ls.refactoring.anchors import follow_titles
from playbook_ls.refactoring.bare_names import bare_name_edits
from playbook_ls.refactoring.manifest_paths import manifest_edits
from playbook_ls.refactoring.names import Renaming, description_edits, is_activity_mention, name_edits, renamed_by
from playbook_ls.refactoring.overlay import Move, Moves, Overlay
from playbook_ls.refactoring.sites import Site, Texts, sites_in
from playbook_ls.refactoring.spelling import respell_name, respell_path
from playbook_ls.references.homes import files_by_name
from playbook_ls.workspace import paths
from playbook_ls.workspace.workspace import Workspace

_MARK = re.compile(r"[^\w./ -]")


class Plan(Struct, frozen=True):
    change: Change
    lost: tuple[Site, ...]  # the references that no spelling can keep


def plan_moves(workspace: Workspace, moves: Moves, renamings: Sequence[Renaming] | None = None) -> Plan:
    """By default, a skill whose folder gets another name is renamed with it."""
    if renamings is None:
        renamings = [found for move in moves if (found := renamed_by(workspace, *move))]
    return _Planner(workspace, tuple(moves), renamings).plan()


def with_references(workspace: Workspace, change: Change) -> Change:
    """A fix that moves a file, with the edits that this calls for."""
    following = plan_moves(workspace, change.moves).change.edits
    return replace(change, edits=in_order([*change.edits, *following]))


class _Planner:
    def __init__(self, workspace: Workspace, moves: tuple[Move, ...], renamings: Sequence[Renaming]) -> None:
        self.before, self.texts = workspace, Texts(workspace)
        self.renamings = {renaming.path: renaming for renaming in renamings}
        names = [edit for renaming in renamings for edit in name_edits(workspace, renaming)]
        self.definitions = (*names, *manifest_edits(workspace, moves))
        self.after = Overlay(workspace, Change(self.definitions, moves=moves))
        self.lost: list[Site] = []
        # A link whose text is such a name shows the new one.
        self.labels = {paths.name_of(old): paths.name_of(new) for old, new in moves}
        self.labels |= {old: renaming.name for renaming in renamings for old in renaming.former}
        self.moving = tuple(f"{folder}/" for move in moves for folder in _folders_concerned(*move))
        self.ends = frozenset(name.lower() for old, new in moves for name in _names_arriving(workspace, old, new))
        self.ends |= {folded(renaming.name) for renaming in renamings}
        self.passed = {paths.name_of(old).lower() for old, _ in moves}

    def plan(self) -> Plan:
        edits = list(self.definitions)
        labels: list[TextEdit] = []
        for source in all_markdown(self.before):
            sites: Sequence[Site] = sites_in(self.before, source)
            if not f"{source}/".startswith(self.moving):
                sites = [site for site in sites if self._is_at_risk(site)]
            if sites:
                edits += self._rewrite(sites, labels)
        for renaming in self.renamings.values():
            edits += description_edits(self.before, self.texts, renaming)
            edits += bare_name_edits(self.before, self.texts, renaming)
        kept = in_order([*edits, *labels])
        change = Change(in_order([*kept, *follow_titles(self.before, self.texts, kept)]), moves=self.after.moves)
        return Plan(change, tuple(self.lost))

    def _is_at_risk(self, site: Site) -> bool:
        """Its way starts at, passes through or ends at what moves, or a newcomer of its name may capture it."""
        found, target, moving = site.resolution, site.reference.target.lower(), self.moving
        if found.path in self.renamings or f"{found.path}/".startswith(moving) or f"{found.base}/".startswith(moving):
            return True
        if site.reference.form is Form.NAME:
            return target.rpartition(":")[2] in self.ends
        *folders, end = names = target.replace("\\", "/").rstrip("/").split("/")
        if not self.passed.isdisjoint(names):
            return True
        if end not in self.ends:
            return False
        # Many a path ends in `SKILL.md`, but few have the newcomer's folder before that.
        is_literal = len(folders) > found.prefix.count("/") and folders[-1] not in ("", ".", "..")
        return not is_literal or folders[-1] in self.ends

    def _rewrite(self, sites: Sequence[Site], labels: list[TextEdit]) -> Iterator[TextEdit]:
        names: dict[str, str] = {}
        # Names first: a path may be found through the name beside it.
        for site in sorted(sites, key=lambda site: site.reference.form is not Form.NAME):
            reference = site.reference
            if reference.form is Form.NAME:
                target = self._name(site)
                names[reference.target] = target or reference.target
            else:
                owner = names.get(reference.owner, reference.owner)
                target = self._path(replace(site, reference=replace(reference, owner=owner)))
            if target is None or not self._can_be_written(site, target):
                self.lost.append(site)
            elif target != reference.target:
                yield self.texts.written(site).with_target(target)
            if reference.form is Form.LINK and target and self._moves(site):
                labels += self.texts.written(site).with_label(self.labels | {reference.target: target})

    def _can_be_written(self, site: Site, target: str) -> bool:
        """Imports and `requires` have no way to escape marks such as `#` or `,`, so ask the parser."""
        reference = site.reference
        has_marks = target != reference.target and _MARK.search(target)
        if not (has_marks and site.resolution.hard) or reference.form in (Form.LINK, Form.NAME):
            return True
        text = edited("\n".join(self.texts.lines(site.source)), [self.texts.written(site).with_target(target)])
        read = parse(text, paths.is_named_playbook(site.source)).references
        return any(each.span.line == reference.span.line and each.target.replace("\\", "/") == target for each in read)

    def _moves(self, site: Site) -> bool:
        return site.resolution.path is not None and self.after.moved(site.resolution.path) != site.resolution.path

    def _name(self, site: Site) -> str | None:
        if site.resolution.path is None or is_activity_mention(self.before, site):
            return site.reference.target
        renaming = self.renamings.get(site.resolution.path)
        former = frozenset(map(folded, renaming.former)) - {folded(renaming.name)} if renaming else frozenset[str]()
        return respell_name(self.after, site, former)

    def _path(self, site: Site) -> str | None:
        if not site.reference.target:
            return ""
        path = site.resolution.path
        return respell_path(self.after, site, self.after.moved(site.source), path and self.after.moved(path))


def _folders_concerned(old: str, new: str) -> Iterator[str]:
    """What moves. A SKILL.md or a manifest also gives the files around it their home."""
    yield old
    for path in (old, new):
        if paths.name_of(path).lower() == "skill.md" or paths.name_of(path).endswith("-plugin"):
            yield paths.parent(path)


def _names_arriving(workspace: Workspace, old: str, new: str) -> Iterator[str]:
    """The names of the files and folders that appear in a new place."""
    yield from new.split("/")
    yield paths.name_of(new).partition(".")[0]
    for files in files_by_name(workspace, old).values():
        yield from (name for file in files for name in file.removeprefix(f"{old}/").split("/"))
