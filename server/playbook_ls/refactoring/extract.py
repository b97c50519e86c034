"""Moving a section into a file of its own. Its heading stays behind, with a dependency on that file."""

from collections.abc import Iterator, Sequence

import yaml
from msgspec.structs import replace

from playbook_ls.compiler.options import traits
from playbook_ls.documents.document import Document, Heading
from playbook_ls.documents.headings import folded, section_lines, title
from playbook_ls.documents.reference import Form
from playbook_ls.documents.span import Span
from playbook_ls.edits import Change, TextEdit, edited, in_order
from playbook_ls.errors import UsageError
from playbook_ls.loading.readers import readers
from playbook_ls.markup import link_path, link_text
from playbook_ls.refactoring.actions import extractable
from playbook_ls.refactoring.anchors import activity_name, fragment_for, headings_by_fragment
from playbook_ls.refactoring.definitions import shared_definitions
from playbook_ls.refactoring.new_file import new_path
from playbook_ls.refactoring.overlay import Overlay
from playbook_ls.refactoring.requiring import require
from playbook_ls.refactoring.sites import Site, Texts, all_sites, links_into, sites_in
from playbook_ls.refactoring.spelling import respell_path
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace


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
        self.section = _own_lines(self.document, self.lines, heading)
        self.new = new_path(workspace, path, activity_name(heading.markup))
        self.after = Overlay(workspace, Change(new_files=((self.new, ""),)))
        leaving = tuple(found for found in self.document.headings if found.span.line in self.section)
        staying = tuple(found for found in self.document.headings if found not in leaving[1:])
        self.outlines = {path: Document(headings=staying), self.new: Document(headings=leaving)}

    def change(self) -> Change:
        shared = shared_definitions(self.lines, self.document.first_body_line, self.section)
        text = self._frontmatter() + self._copy(self.section, self.new)
        if borrowed := [line for line in shared if line not in self.section]:
            text += f"\n{self._copy(borrowed, self.new)}"
        stub, edits = self._dependency()
        if kept := [line for line in shared if line in self.section]:
            stub += f"\n{self._copy(kept, self.path)}"
        edits.append(self._in_place_of_body(stub))
        namesakes = filter(self._may_capture, all_sites(self.workspace))
        for site in (*links_into(self.workspace, self.path), *namesakes):
            if site.source != self.path or site.reference.span.line not in self.section:
                edits += self._rewrite(site, site.source)
        return Change(in_order(edits), ((self.new, text),))

    def _frontmatter(self) -> str:
        """What the old file's frontmatter meant for the section."""
        own = traits(self.workspace, self.path)
        fields = {"layer": own.layer if own.layer != "rules" else "", "load": own.load, "owner": own.owner}
        # A section that is compiled in by itself takes its file's `requires`.
        requires = self._requirements() if self.new in self._compiled_apart() else []
        lists = {"agents": list(own.agents), "requires": requires}
        kept = {key: value for key, value in (*fields.items(), *lists.items()) if value}
        return f"---\n{yaml.safe_dump(kept, allow_unicode=True, sort_keys=False)}---\n" if kept else ""

    def _requirements(self) -> list[str]:
        entries = []
        for site in sites_in(self.workspace, self.path):
            reference, target = site.reference, site.resolution.path
            if reference.declared and target and reference.form is not Form.NAME:
                route = respell_path(self.after, site, self.new, target) or reference.target
                entries.append(replace(reference, target=route).written)
            elif reference.declared:
                entries.append(reference.written)
        return entries

    def _compiled_apart(self) -> set[str]:
        """Where the sections end up that hard references bring in without the rest of the file."""
        hard = (site for site in links_into(self.workspace, self.path) if site.resolution.hard)
        return {self._new_place(site.resolution.fragment)[0] for site in hard}

    def _in_place_of_body(self, text: str) -> TextEdit:
        title_span, lines = self.heading.span, self.lines
        is_underlined = "#" not in lines[title_span.line][: title_span.column]
        last = title_span.end_line + is_underlined
        if self.section.stop == len(lines):
            return TextEdit(self.path, Span(last, len(lines[last]), len(lines) - 1, len(lines[-1])), f"\n\n{text}")
        return TextEdit(self.path, Span(last, len(lines[last]), self.section.stop, 0), f"\n\n{text}\n")

    def _copy(self, lines: Sequence[int], into: str) -> str:
        """Lines of the old file, as they must read in the file `into`."""
        sites = [site for site in sites_in(self.workspace, self.path) if site.reference.span.line in lines]
        edits = in_order(edit for site in sites for edit in self._rewrite(site, into))
        rewritten = edited("\n".join(self.lines), edits).split("\n")
        return "\n".join(rewritten[line] for line in lines).rstrip() + "\n"

    def _rewrite(self, site: Site, source: str) -> Iterator[TextEdit]:
        """The edits with which a reference, standing in the file `source`, leads to the same text as before."""
        reference, destination, fragment = site.reference, site.resolution.path, site.resolution.fragment
        if reference.form is Form.NAME:
            return
        written = self.texts.written(site)
        if destination == self.path and fragment:
            destination, fragment = self._new_place(fragment)
            if fragment != site.resolution.fragment:
                yield written.with_fragment(fragment)
        if source != site.source or destination != site.resolution.path or self._may_capture(site):
            is_local = destination == source and fragment and reference.form is Form.LINK
            target = "" if is_local else respell_path(self.after, site, source, destination)
            if target is not None and target != reference.target:
                yield written.with_target(target)

    def _new_place(self, fragment: str) -> tuple[str, str]:
        """The file and the fragment that take over from a fragment of the old file."""
        anchor = next((found for found in self.document.anchors if folded(found.name) == fragment), None)
        place = anchor or headings_by_fragment(self.document).get(fragment)
        path = self.new if place and place.span.line in self.section else self.path
        return path, fragment_for(self.outlines[path], place, fragment) if isinstance(place, Heading) else fragment

    def _may_capture(self, site: Site) -> bool:
        """Whether the new file has the name that a reference to another one ends in."""
        return site.reference.target.lower().endswith(paths.name_of(self.new))

    def _dependency(self) -> tuple[str, list[TextEdit]]:
        """An import where the hosts follow one. Elsewhere `requires`, with a link for hosts, which do not know that."""
        route, found = paths.relative(self.new, paths.parent(self.path)), role(self.workspace, self.path)
        rules = [reader.host.imports for reader in readers(self.workspace, self.path)]
        imported = f"@{route}\n" if route.startswith("..") else f"@./{route}\n"
        if found and rules and all(imports and found.kind in imports.kinds for imports in rules):
            return imported, []
        link = f"Read [{link_text(title(self.heading))}]({link_path(route)}).\n"
        # `requires` would bring the new file along with every other section.
        if self.path in self._compiled_apart():
            return f"{link}\n{imported}", []
        return link, [require(self.document, self.lines, self.path, route)]


def _own_lines(document: Document, lines: Sequence[str], heading: Heading) -> range:
    """The section, less an anchor or a comment at its end that belongs to the next heading."""
    section = section_lines(document, heading, len(lines))
    marks = {found.span.line for found in document.anchors} | {found.span.line for found in document.suppressions}
    stop = section.stop
    for line in range(stop - 1, stop - 3, -1) if stop < len(lines) else ():
        if line > heading.span.end_line and line in marks and lines[line].startswith("<"):
            stop = line
        elif lines[line].strip():
            break
    return range(section.start, stop)
