"""Moving a section into a file of its own. Its heading stays behind, with a dependency on that file."""

from collections.abc import Iterator, Sequence
from itertools import count

from playbook_ls.compiler.options import traits
from playbook_ls.documents.blocks import Block, passages
from playbook_ls.documents.document import Document, Heading
from playbook_ls.documents.headings import folded, section_lines, title
from playbook_ls.documents.reference import Form
from playbook_ls.documents.span import Span
from playbook_ls.edits import Change, TextEdit, edited, in_order
from playbook_ls.errors import UsageError
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.readers import readers
from playbook_ls.refactoring.actions import extractable
from playbook_ls.refactoring.anchors import activity_name, fragment_for, headings_by_fragment
from playbook_ls.refactoring.overlay import Overlay
from playbook_ls.refactoring.requiring import require
from playbook_ls.refactoring.sites import Site, Texts, all_sites, links_into, sites_in
from playbook_ls.refactoring.spelling import respell_path
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_LONGEST_NAME = 60


def extract_section(workspace: Workspace, path: str, line: int) -> Change:
    heading = extractable(workspace, path, line)
    if heading is None:
        raise UsageError("There is no section to extract here. Go to its heading.")
    return _Extraction(workspace, path, heading).change()


class _Extraction:
    def __init__(self, workspace: Workspace, path: str, heading: Heading) -> None:
        self.workspace, self.path, self.heading = workspace, path, heading
        self.texts, self.document = Texts(workspace), workspace.document(path)
        self.lines = self.texts.lines(path)
        self.section = section_lines(self.document, heading, len(self.lines))
        self.new = _new_path(workspace, path, heading)
        self.after = Overlay(workspace, Change(new_files=((self.new, ""),)))
        leaving = [found for found in self.document.headings if found.span.line in self.section]
        staying = [found for found in self.document.headings if found not in leaving[1:]]
        self.outlines = {path: self._outline(staying, False), self.new: self._outline(leaving, True)}

    def _outline(self, headings: list[Heading], inside: bool) -> Document:
        anchors = tuple(found for found in self.document.anchors if (found.span.line in self.section) == inside)
        return Document(headings=tuple(headings), anchors=anchors)

    def change(self) -> Change:
        own = [site for site in sites_in(self.workspace, self.path) if site.resolution.path is not None]
        namesakes = [site for site in all_sites(self.workspace) if self._may_capture(site)]
        sites = dict.fromkeys([*own, *links_into(self.workspace, self.path), *namesakes])
        inside, outside = self._definitions()
        carried = sorted([*self.section, *outside], key=lambda line: (line not in self.section, line))
        taken = [site for site in own if site.reference.span.line in carried]
        left = [s for s in sites if s.source != self.path or s.reference.span.line not in self.section]
        body = self._copy(self.section, taken).rstrip() + "\n"
        body += f"\n{self._copy(outside, taken)}\n" if outside else ""
        kept = f"\n{self._copy(inside, own, self.path)}\n" if inside else ""
        dependency, requirement = self._dependency()
        first = self.heading.span.end_line + 1 + self._is_underlined()
        at_end = self.section.stop == len(self.lines)
        start = Span(first - 1, len(self.lines[first - 1]), 0, 0)
        end = (len(self.lines) - 1, len(self.lines[-1])) if at_end else (self.section.stop, 0)
        stub = TextEdit(
            self.path, Span(start.line, start.column, *end), f"\n\n{dependency}\n{kept}" + "\n" * (not at_end)
        )
        edits = [stub, *requirement, *(edit for site in left for edit in self._rewrite(site, site.source))]
        return Change(in_order(edits), ((self.new, self._frontmatter() + body),))

    def _may_capture(self, site: Site) -> bool:
        """Whether the new file has the name that a reference to another one ends in."""
        return site.reference.target.lower().endswith(paths.name_of(self.new))

    def _is_underlined(self) -> bool:
        return "#" not in self.lines[self.heading.span.line][: self.heading.span.column]

    def _copy(self, lines: Sequence[int], sites: Sequence[Site], into: str = "") -> str:
        edits = [
            edit
            for site in sites
            if site.reference.span.line in lines
            for edit in self._rewrite(site, into or self.new)
        ]
        rewritten = edited("\n".join(self.lines), in_order(edits)).split("\n")
        return "\n".join(rewritten[line] for line in lines)

    def _rewrite(self, site: Site, source: str) -> Iterator[TextEdit]:
        """The edits with which a reference, standing in the file `source`, leads to the same text as before."""
        reference, destination, fragment = site.reference, site.resolution.path, site.resolution.fragment
        if reference.form is Form.NAME or destination is None:
            return
        written = self.texts.written(site)
        if destination == self.path and fragment:
            heading = headings_by_fragment(self.document).get(fragment)
            places = [found.span for found in self.document.anchors if folded(found.name) == fragment]
            place = next(iter(places), heading.span if heading else None)
            destination = self.new if place and place.line in self.section else self.path
            if (
                heading
                and not places
                and (renumbered := fragment_for(self.outlines[destination], heading, fragment)) != fragment
            ):
                yield written.with_fragment(renumbered)
        if source != site.source or destination != site.resolution.path or self._may_capture(site):
            is_local = destination == source and fragment and reference.form is Form.LINK
            target = "" if is_local else respell_path(self.after, site, source, destination)
            if target is not None and target != reference.target:
                yield written.with_target(target)

    def _definitions(self) -> tuple[list[int], list[int]]:
        """The lines of link definitions and footnotes: those in the section that the rest uses, and the reverse."""
        texts = dict.fromkeys((True, False), "")
        defined: list[tuple[str, range]] = []
        for passage in passages(self.lines, self.document.first_body_line, len(self.lines), {}):
            if passage.block is Block.DEFINITION or (passage.text.startswith("[^") and "]:" in passage.text):
                label = passage.text[passage.text.index("[") : passage.text.index("]:") + 1]
                defined.append((label, range(passage.line, passage.line + passage.text.count("\n") + 1)))
            elif passage.block is not Block.CODE:
                texts[passage.line in self.section] += f" {_comparable(passage.text)}"
        needed = [
            line
            for label, lines in defined
            if _comparable(label) in texts[lines[0] not in self.section]
            for line in lines
        ]
        return [line for line in needed if line in self.section], [line for line in needed if line not in self.section]

    def _dependency(self) -> tuple[str, list[TextEdit]]:
        """An import where the hosts follow one. Elsewhere `requires`, with a link for hosts, which do not know that."""
        route, found = paths.relative(self.new, paths.parent(self.path)), role(self.workspace, self.path)
        rules = [reader.host.imports for reader in readers(self.workspace, self.path)]
        if found and rules and all(imports and found.kind in imports.kinds for imports in rules):
            return f"@{route if route.startswith('..') else f'./{route}'}", []
        text = title(self.heading).translate({ord(mark): f"\\{mark}" for mark in "\\[]<`*_"})
        return f"Read [{text}]({route}).", [require(self.document, self.lines, self.path, route)]

    def _frontmatter(self) -> str:
        layer = traits(self.workspace, self.path).layer
        return "" if layer == "rules" else f"---\nlayer: {layer}\n---\n"


def _comparable(text: str) -> str:
    return " ".join(text.casefold().split())


def _new_path(workspace: Workspace, path: str, heading: Heading) -> str:
    """Near the old file, but not where a host would take it for an agent, a command or a rule of its own."""
    stem = activity_name(heading.markup)[:_LONGEST_NAME].strip("-") or "section"
    own = paths.parent(path)
    folders = (
        [paths.child(own, "references")] if paths.name_of(path).lower() == "skill.md" else paths.folders_above(path)
    )
    for folder in folders:
        for name in (stem, f"{stem}-section"):
            names = (paths.child(folder, f"{name}{f'-{number}' * (number > 1)}.md") for number in count(1))
            free = next(each for each in names if locate(workspace, each) is None)
            if _is_harmless(workspace, free):
                return free
    raise UsageError("Every folder above this file is one that a host loads files from.")


def _is_harmless(workspace: Workspace, path: str) -> bool:
    found = role(workspace, path)
    if found is None:
        return not paths.is_named_playbook(path)
    return found.kind is Kind.SUPPORT or (found.kind is Kind.RULE and not found.placements)
