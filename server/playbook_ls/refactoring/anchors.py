"""Keeping links to headings right when titles change. One title can renumber another: `#notes-1` becomes `#notes`."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from playbook_ls.documents.document import Document, Heading
from playbook_ls.documents.headings import anchors, heading_anchors, slug, title
from playbook_ls.documents.span import Span, moved
from playbook_ls.edits import TextEdit, edited
from playbook_ls.refactoring.sites import Texts, links_into
from playbook_ls.workspace.workspace import Workspace


def activity_name(markup: str) -> str:
    return slug(markup).strip("-\ufe0f")


def headings_by_fragment(document: Document) -> dict[str, Heading | None]:
    """What each fragment leads to. An activity's name goes before an anchor."""
    activities = {found.heading.span for found in document.playbook.activities} if document.playbook else ()
    named = (heading for heading in reversed(document.headings) if heading.span in activities)
    return anchors(document) | {activity_name(heading.markup): heading for heading in named}


def fragment_for(document: Document, heading: Heading, fragment: str) -> str:
    """A fragment that leads to a heading of the document: this one, if it does."""
    known = headings_by_fragment(document)
    own = (name for name, other in heading_anchors(document.headings).items() if other.span == heading.span)
    for name in (fragment, *own, activity_name(heading.markup)):
        if (found := known.get(name)) and found.span == heading.span:
            return name
    return fragment


def follow_titles(workspace: Workspace, texts: Texts, edits: Iterable[TextEdit]) -> Iterator[TextEdit]:
    """The edits that links need once these edits, which stay within their lines, are made."""
    by_file: dict[str, list[TextEdit]] = {}
    for edit in edits:
        by_file.setdefault(edit.path, []).append(edit)
    for path, own in by_file.items():
        before = workspace.document(path)
        headings = tuple(_retitled(heading, texts.lines(path), own) for heading in before.headings)
        if headings != before.headings:
            yield from _relink(workspace, texts, path, replace(before, headings=headings))


def _retitled(heading: Heading, lines: Sequence[str], edits: Sequence[TextEdit]) -> Heading:
    span = heading.span
    inside = [replace(edit, span=moved(edit.span, -span.line)) for edit in edits if _is_inside(edit.span, span)]
    if not inside:
        return heading
    text = "\n".join([*lines[span.line : span.end_line], lines[span.end_line][: span.end_column]])
    return replace(heading, markup=edited(text, inside)[span.column :])


def _is_inside(span: Span, other: Span) -> bool:
    return other.holds(span.line, span.column) and other.holds(span.end_line, span.end_column)


def _relink(workspace: Workspace, texts: Texts, path: str, after: Document) -> Iterator[TextEdit]:
    before = headings_by_fragment(workspace.document(path))
    retitled = {heading.span: heading for heading in after.headings}
    activities = {found.heading.span for found in after.playbook.activities} if after.playbook else ()
    for site in links_into(workspace, path):
        if (old := before.get(site.resolution.fragment)) is None:
            continue
        new, written = retitled[old.span], texts.written(site)
        fragment = fragment_for(after, new, site.resolution.fragment)
        if fragment != site.resolution.fragment:
            yield written.with_fragment(fragment)
        # A table of contents shows titles, and a link to an activity its name. Other texts are the author's.
        if old.span in activities:
            yield from written.with_label(
                {title(old): title(new), activity_name(old.markup): activity_name(new.markup)}
            )
        elif site.source == path:
            yield from written.with_label({title(old): title(new)})
