"""The references that a refactoring may have to rewrite: those of all Markdown, a README's too."""

from msgspec import Struct

from playbook_ls.documents.reference import Cue, Reference
from playbook_ls.ide.usages import all_markdown
from playbook_ls.refactoring.written import Written
from playbook_ls.references.resolver import Fault, Resolution, resolutions
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


class Site(Struct, frozen=True):
    source: str
    reference: Reference
    resolution: Resolution


@derived
def sites_in(workspace: Workspace, source: str) -> tuple[Site, ...]:
    """Those that lead somewhere. A reference-style link is rewritten where it is defined."""
    pairs = zip(workspace.document(source).references, resolutions(workspace, source), strict=True)
    return tuple(
        Site(source, reference, resolution)
        for reference, resolution in pairs
        if (resolution.path is not None or resolution.fault is Fault.OUTSIDE)
        and not reference.cues & Cue.BY_DEFINITION
        and reference.span.line == reference.span.end_line
    )


def all_sites(workspace: Workspace) -> list[Site]:
    """Slow the first time, since ordinary Markdown is not indexed."""
    return [site for source in all_markdown(workspace) for site in sites_in(workspace, source)]


def links_into(workspace: Workspace, path: str) -> list[Site]:
    """The references to the sections of a file, which may itself be ignored or excluded."""
    every = [*all_sites(workspace), *(() if path in all_markdown(workspace) else sites_in(workspace, path))]
    return [site for site in every if site.resolution.fragment and site.resolution.path == path]


class Texts:
    """The lines of the files that one refactoring edits, each read once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lines: dict[str, list[str]] = {}

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = self._workspace.lines(path)
        return self._lines[path]

    def written(self, site: Site) -> Written:
        return Written(site.source, site.reference, self.lines(site.source)[site.reference.span.line])
