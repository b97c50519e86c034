"""What stands at a place in a file."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from sys import maxsize

from playbook_ls.documents.document import Activity, Document, Field, Heading
from playbook_ls.documents.headings import section_lines
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.errors import UnreadableError
from playbook_ls.ide.activity_mentions import activity_mentions
from playbook_ls.workspace.workspace import Workspace


def line_text(workspace: Workspace, path: str, line: int) -> str:
    lines = workspace.lines(path)
    return lines[line] if line < len(lines) else ""


def reference_at(workspace: Workspace, path: str, line: int, column: int) -> Reference | None:
    """The reference under the cursor, which may also be on a link's text or an import's `@`."""
    document = workspace.document(path)
    activity, references = activity_around(document, line), document.references
    if activity and activity.description and activity.description.span.holds(line, column):
        for mention in activity_mentions(workspace, path):
            if mention.span.holds(line, column):
                return mention
    first = bisect_left(references, line, key=lambda found: found.span.end_line)
    near = references[first : bisect_right(references, line, key=lambda found: found.span.line)]
    for found in near:
        if found.span.holds(line, column) or (found.form is Form.IMPORT and found.span.holds(line, column + 1)):
            return found
    links = [found for found in near if found.form is Form.LINK]
    return _link_around(links, line_text(workspace, path, line), column) if links else None


def _link_around(links: Sequence[Reference], text: str, column: int) -> Reference | None:
    from playbook_ls.documents.inlines import inlines

    try:
        around = {found.inner_start for found in inlines(text, {}) if found.start <= column < found.end}
    except UnreadableError:
        return None
    for link in links:
        end = link.span.end_column
        on_label = (
            link.cues & Cue.BY_DEFINITION and text.startswith("][", end) and end < column <= text.find("]", end + 1)
        )
        if on_label or link.span.column in around:
            return link
    return None


def heading_at(document: Document, line: int) -> Heading | None:
    index = bisect_right(document.headings, line, key=lambda heading: heading.span.line)
    return document.headings[index - 1] if index and line <= document.headings[index - 1].span.end_line else None


def is_title(document: Document, heading: Heading | None) -> bool:
    """Whether a heading is the first of a file, and its section all the rest."""
    if heading is None or heading is not document.headings[0] or heading.level != 1:
        return False
    return section_lines(document, heading, maxsize).stop == maxsize


def activity_around(document: Document, line: int) -> Activity | None:
    """The activity, or `Always`, whose section holds a line."""
    if document.playbook is None:
        return None
    always, activities = document.playbook.always, document.playbook.activities
    index = bisect_right(activities, line, key=lambda activity: activity.span.line)
    candidates = [*activities[max(index - 1, 0) : index], *filter(None, [always])]
    return next((found for found in candidates if found.span.line <= line < found.span.end_line), None)


def activity_titled(document: Document, line: int) -> Activity | None:
    """The activity, or `Always`, whose heading is on a line."""
    found = activity_around(document, line)
    return found if found and line <= found.heading.span.end_line else None


def key_at(document: Document, line: int, column: int) -> tuple[str, Field] | None:
    """The frontmatter entry whose key is under the cursor, after the key that holds it, if any."""
    for outer in document.frontmatter.fields if document.frontmatter else ():
        for parent, field in (("", outer), *((outer.key, inner) for inner in outer.value.fields or ())):
            if field.span.holds(line, column):
                return parent, field
    return None
