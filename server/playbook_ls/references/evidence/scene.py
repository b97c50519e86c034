"""One file, as the place of its references: what sort of text it is, and how its other references fare."""

import re
from bisect import bisect_left
from functools import cached_property

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts.host import Kind
from playbook_ls.references.evidence.grounds import READING_FOLDERS
from playbook_ls.references.evidence.surroundings import Surroundings
from playbook_ls.references.homes import files_by_name, home_of
from playbook_ls.references.resolver import Resolution, resolutions
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

_SUBJECT = r"(?:skill|plugin|agent|command|hook)s?"
_CRAFT = r"(?:creat|writ|author|build|mak|dev|structur|templat|generat|scaffold|forg|guide|best-practice)[a-z]*"
_TEACHING = re.compile(rf"(?:^|[/_-])(?:{_SUBJECT}[-_]{_CRAFT}|{_CRAFT}[-_](?:an?-|new-)?{_SUBJECT}\b)")
_TEMPLATE = re.compile(r"(?:^|/)(?:templates?|assets)/|template[^/]*$")
_SPECIMEN = re.compile(r"(?:^|/)(?:examples?|samples?|fixtures|evals?|tests?)/|changelog")
_OWN_LIST = re.compile(r"(?i)\b(?:additional|bundled|supporting|related|see also)\b|^\W*(?:resources|references)\W*$")
_NEAR = 12


class Scene:
    def __init__(self, workspace: Workspace, path: str) -> None:
        self.workspace, self.path = workspace, path
        self.document, self.lines = workspace.document(path), workspace.lines(path)
        self.references, self.resolutions = self.document.references, resolutions(workspace, path)
        self.home = home_of(workspace, paths.parent(path))
        found = role(workspace, path)
        self.kind = found.kind if found else None
        own_part = path[len(self.home.skill or self.home.plugin or "") :].lower()
        inside = own_part if self.kind in (None, Kind.SUPPORT) else ""
        # The paths in a template are those of its product, and those in a lesson on skills are the pupil's.
        self.is_template = bool(_TEMPLATE.search(inside))
        self.is_specimen = self.is_template or bool(_SPECIMEN.search(inside))
        self.teaches = self.kind is not Kind.ENTRY and bool(_TEACHING.search(path.lower()))
        self._accounted: dict[tuple[str, bool], bool] = {}
        self._said: dict[re.Pattern[str], bool] = {}

    def says(self, pattern: re.Pattern[str]) -> bool:
        """Whether any line of the file matches."""
        if pattern not in self._said:
            self._said[pattern] = any(map(pattern.search, self.lines))
        return self._said[pattern]

    def around(self, reference: Reference) -> Surroundings:
        return Surroundings(self.document, self.lines, reference)

    def explains(self, reference: Reference, around: Surroundings, is_direct: bool) -> bool:
        """Whether a mention need not exist. A direct one, such as "see X", counts even among examples."""
        if around.is_label() or around.is_quoted_syntax() or around.is_optional() or around.is_said_to_be_example():
            return True
        if not is_direct and around.is_among_examples():
            return True
        if (self.teaches or self.is_specimen) and reference.span.line >= self.document.first_body_line:
            is_own = any(map(_OWN_LIST.search, around.titles[:2])) and self.sound_neighbours(reference, around)
            return bool(reference.cues & Cue.FENCED) or not is_own
        return False

    def sound_neighbours(self, reference: Reference, around: Surroundings) -> int:
        """How many other entries of its list resolve; 0 unless that is at least half of them."""
        others = [
            self._is_sound(self.resolutions[index])
            for index in around.neighbours()
            if (other := self.references[index]).form is reference.form
            and not (other.cues ^ reference.cues) & Cue.LEADING
            and other.target != reference.target
        ]
        return sum(others) if 2 * sum(others) >= len(others) else 0

    def sound_in_run(self, reference: Reference, around: Surroundings) -> int:
        """How many others in its row ("a, b and c") resolve; 0 unless that is at least half of them."""
        others = (index for index in around.run() if self.references[index].target != reference.target)
        found = [self.resolutions[index] for index in others]
        sound = [self._is_sound(each) if reference.form is Form.PATH else each.path is not None for each in found]
        return sum(sound) if 2 * sum(sound) >= len(sound) else 0

    def _is_sound(self, found: Resolution) -> bool:
        """A file that only a search of the library finds says nothing about the skill's own."""
        skill = self.home.skill
        return found.path is not None and not (found.searched and skill and not paths.is_within(found.path, skill))

    def names_near(self, reference: Reference) -> list[tuple[Reference, str | None]]:
        """The compound names before and after one, each with the other file that it leads to."""
        here = bisect_left(self.references, reference.span, key=lambda each: each.span)
        near = slice(max(here - _NEAR, 0), here + _NEAR)
        pairs = zip(self.references[near], self.resolutions[near], strict=True)
        names = ((each, found.path) for each, found in pairs if each.form is Form.NAME and "-" in each.target)
        return [(each, path) for each, path in names if path != self.path]

    def accounts_for(self, name: str, is_bare: bool) -> bool:
        """The file has it created. For a bare name, any page of the skill may do so, or place it in the project."""
        if (name, is_bare) not in self._accounted:
            pages = self._other_pages() if is_bare else []
            is_elsewhere = any(name in _explained_names(self.workspace, page) for page in pages)
            self._accounted[name, is_bare] = is_elsewhere or self.makes(name) or (is_bare and self.places(name))
        return self._accounted[name, is_bare]

    def _other_pages(self) -> list[str]:
        groups = files_by_name(self.workspace, self.home.skill).values() if self.home.skill else ()
        return [page for group in groups for page in group if paths.is_markdown(page) and page != self.path]

    @cached_property
    def unfound(self) -> dict[str, list[Reference]]:
        """The paths that lead nowhere, by their last name."""
        unfound: dict[str, list[Reference]] = {}
        for reference, resolution in zip(self.references, self.resolutions, strict=True):
            if resolution.path is None and reference.form is Form.PATH:
                unfound.setdefault(paths.name_of(reference.target), []).append(reference)
        return unfound

    def makes(self, name: str) -> bool:
        return name != "SKILL.md" and any(self.around(each).is_made() for each in self.unfound.get(name, ()))

    def places(self, name: str) -> bool:
        folders = {each.target.removeprefix("./").rpartition("/")[0] for each in self.unfound.get(name, ())}
        return bool(folders - {"", *READING_FOLDERS})


@compared
def _explained_names(workspace: Workspace, path: str) -> frozenset[str]:
    scene = Scene(workspace, path)
    return frozenset(name for name in scene.unfound if scene.places(name) or scene.makes(name))
