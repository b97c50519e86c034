"""Whether a soft reference that leads nowhere was meant to lead somewhere.

Most path-like text is about the user's project, or is an example. So a complaint needs a ground in the files
(`grounds`), and words around the reference (`surroundings`) that bear it out, or at least do not explain it away.
"""

import re
from collections.abc import Iterator

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts.host import Kind
from playbook_ls.references.grounds import Ground, ground, is_placeholder, is_project_file
from playbook_ls.references.homes import files_by_name, home_of
from playbook_ls.references.names import is_external, longer_names
from playbook_ls.references.resolver import Fault, Resolution, resolutions, unplaced_references, with_fault
from playbook_ls.references.surroundings import Surroundings
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import StillIndexing, Workspace

_SUBJECT = r"(?:skill|plugin|agent|command|hook)s?"
_CRAFT = r"(?:creat|writ|author|build|mak|dev|structur|templat|generat|scaffold|forg|guide|best-practice|recommend)\w*"
_TEACHING = re.compile(rf"(?i)(?:^|[/_-])(?:{_SUBJECT}[-_]{_CRAFT}|{_CRAFT}[-_](?:an?-|new-)?{_SUBJECT}\b)")
_SPECIMEN = re.compile(
    r"(?i)(?:^|/)(?:examples?|samples?|templates?|assets|fixtures|evals?|tests?)/|template[^/]*$|changelog"
)
_FILE_LIST = re.compile(
    r"(?i)\b(?:resources|references?|bundled|supporting|assets|scripts|templates|further reading|see also)\b"
)
_NAME_LIST = re.compile(
    r"(?i)\b(?:related|companion|complementary|sibling|required|other|next|with|sub-?) ?(?:skills|agents)\b"
)
_ANY_NAME_LIST = re.compile(r"(?i)skills?\b|agents\b|related|see also|integration")
_FETCHED = re.compile(r"(?i)\bgit clone\b|\bclone of\b")


@compared
def _grounds(workspace: Workspace, path: str) -> dict[int, Ground]:
    """By the index of the reference. No position enters it, so typing prose does not recompute it."""
    known: dict[Reference, Ground] = {}
    grounds: dict[int, Ground] = {}
    references = unplaced_references(workspace, path)
    for index, resolution in enumerate(resolutions(workspace, path)):
        reference = references[index]
        if resolution.fault is not Fault.MISSING or reference.declared or reference.cues & Cue.BY_DEFINITION:
            continue
        if reference not in known:
            try:
                known[reference] = ground(workspace, path, reference)
            except StillIndexing:
                known[reference] = Ground.NONE
        if known[reference]:
            grounds[index] = known[reference]
    return grounds


@derived
def dead_references(workspace: Workspace, path: str) -> tuple[Reference, ...]:
    """The file's references, declarations aside, that lead nowhere and were meant to."""
    grounds = _grounds(workspace, path)
    if not grounds:
        return ()
    reader = _Reader(workspace, path)
    return tuple(reader.references[index] for index, found in grounds.items() if reader.was_meant(index, found))


def near_misses(workspace: Workspace, path: str, fault: Fault) -> Iterator[tuple[Reference, Resolution]]:
    """The references that find their file, but with this fault, unless that is a coincidence."""
    faulty = with_fault(workspace, path, fault)
    if not faulty:
        return
    reader = _Reader(workspace, path)
    for reference, resolution in faulty:
        if resolution.hard or reader.is_no_coincidence(reference, resolution):
            yield reference, resolution


class _Reader:
    """Weighs the references of one file."""

    def __init__(self, workspace: Workspace, path: str) -> None:
        self.workspace, self.path = workspace, path
        self.document, self.lines = workspace.document(path), workspace.lines(path)
        self.references = self.document.references
        self.home = home_of(workspace, paths.parent(path))
        found = role(workspace, path)
        self.kind = found.kind if found else None
        inside = path[len(self.home.skill or self.home.plugin or "") :]
        # The paths in a template are those of its product, and those in a lesson on skills are the pupil's.
        self.is_specimen = self.kind in (None, Kind.SUPPORT) and bool(_SPECIMEN.search(inside))
        self.teaches = bool(_TEACHING.search(path))

    def _around(self, reference: Reference) -> Surroundings | None:
        # The file on disk may have changed since it was parsed.
        return Surroundings(self.document, self.lines, reference) if reference.span.line < len(self.lines) else None

    def was_meant(self, index: int, found: Ground) -> bool:
        reference = self.references[index]
        if found is Ground.FAINT and reference.form is Form.NAME and not self._may_be_listed(reference):
            return False
        around = self._around(reference)
        if around is None:
            return False
        if reference.form is Form.LINK:
            return self._link_was_meant(reference, around, found)
        if reference.form is Form.NAME:
            return self._name_is_borne_out(reference, around, found) and not self._is_explained(reference, around)
        if not self._path_is_borne_out(reference, around, found) or self._is_explained(reference, around):
            return False
        if around.is_foreign() or (around.is_in_list_of_products() and not around.is_pointed_at()):
            return False
        return not self._is_made_elsewhere(reference, found)

    def is_no_coincidence(self, reference: Reference, resolution: Resolution) -> bool:
        around = self._around(reference)
        if around is None or is_placeholder(reference.fragment):
            return False
        if reference.form is Form.LINK:
            return not (self.is_specimen and "template" in self.path.lower())
        if is_project_file(reference.target) or "." not in paths.name_of(reference.target)[1:]:
            return False
        is_own = not self.home.published or resolution.base in self.home.own or bool(resolution.prefix)
        is_plain = "/" in reference.target or paths.is_markdown(reference.target)
        return is_own and is_plain and not self._is_explained(reference, around) and not around.is_made()

    def _link_was_meant(self, reference: Reference, around: Surroundings, found: Ground) -> bool:
        if self.kind in (Kind.ENTRY, Kind.PLAYBOOK):
            return True
        if self.is_specimen and not self._has_sound_neighbours(reference, around):
            return False
        if found is Ground.WEAK and not around.is_pointed_at():
            return False
        return not ((self.teaches or self.kind is Kind.SUPPORT) and around.is_said_to_be_example())

    def _is_explained(self, reference: Reference, around: Surroundings) -> bool:
        if around.is_label() or around.is_quoted_syntax() or around.is_example() or around.is_optional():
            return True
        if reference.form is Form.NAME and (
            is_placeholder(reference.target) or is_external(self.workspace, reference.target)
        ):
            return True
        in_frontmatter = reference.span.line < self.document.first_body_line
        if (self.teaches or self.is_specimen) and not in_frontmatter:
            is_listed = around.title_has(_FILE_LIST) or around.title_has(_NAME_LIST)
            return bool(reference.cues & Cue.FENCED) or not (
                is_listed and self._has_sound_neighbours(reference, around)
            )
        return False

    def _path_is_borne_out(self, reference: Reference, around: Surroundings, found: Ground) -> bool:
        cues = reference.cues
        if found is Ground.FAINT:
            is_cited = around.after.lstrip("`* ").startswith("§") or around.before.rstrip("`* ").lower().endswith("see")
            return not cues & Cue.FENCED and is_cited and not reference.target[:2].isupper()
        if cues & Cue.FENCED:
            if found is Ground.STRONG:
                return bool(cues & Cue.SHELL) or around.is_run() or around.is_pointed_at()
            # Commands in a skill's pages are mostly ones for the user's project.
            is_own = self.kind is not Kind.SUPPORT and (cues & Cue.SHELL or around.is_pointed_at())
            return bool(is_own) and (around.is_run() or around.is_pointed_at()) and not self._fetches()
        if found is Ground.STRONG:
            return True
        if around.is_pointed_at() or (cues & Cue.LEADING and self._has_sound_neighbours(reference, around)):
            return True
        is_offered = around.is_used() or around.is_run() or (cues & Cue.LEADING and around.is_under(_FILE_LIST))
        return self.kind is Kind.SKILL and bool(is_offered) and not self._fetches()

    def _fetches(self) -> bool:
        """The file has the agent clone a repository, where its scripts may be."""
        return any(_FETCHED.search(line) for line in self.lines if "lone" in line)

    def _is_made_elsewhere(self, reference: Reference, found: Ground) -> bool:
        name, skill = paths.name_of(reference.target), self.home.skill
        if name in _made_files(self.workspace, self.path) and name != "SKILL.md":
            return True
        if found is not Ground.FAINT or not skill:
            return False
        pages = [
            page for group in files_by_name(self.workspace, skill).values() for page in group if paths.is_markdown(page)
        ]
        return any(
            name in _made_files(self.workspace, page) or name in _placed_files(self.workspace, page) for page in pages
        )

    def _may_be_listed(self, reference: Reference) -> bool:
        line = self.lines[reference.span.line][:200] if reference.span.line < len(self.lines) else ""
        return bool(reference.cues & (Cue.LISTED | Cue.INVOKED)) or "elated" in line

    def _name_is_borne_out(self, reference: Reference, around: Surroundings, found: Ground) -> bool:
        cues = reference.cues
        if found is Ground.STRONG:
            return not around.is_made() and (
                not cues & Cue.FENCED or bool(cues & (Cue.FIELD | Cue.INVOKED)) or around.is_used()
            )
        if found is Ground.WEAK:
            is_one = not around.after.lstrip("`* ").startswith("skills")
            return around.is_used() and is_one and (bool(cues & Cue.MARKED) or around.before.endswith("the "))
        is_near = reference.target in longer_names(self.workspace)
        if cues & Cue.INVOKED:
            return around.is_used() and (is_near or self._invokes_its_like(reference))
        if _NAME_LIST.search(around.before) or (cues & Cue.LISTED and around.is_under(_NAME_LIST)):
            return self.kind is not Kind.RULE or self._has_sound_neighbours(reference, around)
        return (
            bool(cues & Cue.LISTED)
            and around.is_under(_ANY_NAME_LIST)
            and self._has_sound_neighbours(reference, around)
        )

    def _invokes_its_like(self, reference: Reference) -> bool:
        """`/shop-open` beside `/shop-close`, which resolves."""
        family = reference.target.partition("-")[0] + "-"
        pairs = zip(self.references, resolutions(self.workspace, self.path), strict=True)
        return any(
            other.cues & Cue.INVOKED and other.target.startswith(family) and found.path for other, found in pairs
        )

    def _has_sound_neighbours(self, reference: Reference, around: Surroundings) -> bool:
        """Most other entries of its list resolve."""
        found, leading = resolutions(self.workspace, self.path), reference.cues & Cue.LEADING
        others = [
            found[index].path is not None
            for index in around.neighbours()
            if (other := self.references[index]).form is reference.form
            and other.cues & Cue.LEADING == leading
            and other.target != reference.target
        ]
        return 2 * sum(others) >= len(others) > 0


@compared
def _made_files(workspace: Workspace, path: str) -> frozenset[str]:
    """The names of the files that a file has the agent create."""
    reader = _Reader(workspace, path)
    pairs = zip(reader.references, resolutions(workspace, path), strict=True)
    dead = [reference for reference, found in pairs if found.path is None and reference.form is Form.PATH]
    return frozenset(
        paths.name_of(each.target) for each in dead if (around := reader._around(each)) and around.is_made()
    )


@compared
def _placed_files(workspace: Workspace, path: str) -> frozenset[str]:
    """The names that a file gives a folder: elsewhere, the bare name is short for that path."""
    targets = (reference.target for reference in unplaced_references(workspace, path))
    return frozenset(paths.name_of(target) for target in targets if "/" in target)
