"""An activity's name in backticks, in the descriptions of its playbook: "Not for fixing: use `debug`"."""

from collections.abc import Iterator, Sequence

from playbook_ls.documents.headings import folded
from playbook_ls.documents.inlines import Markup, inlines
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import Span, on_line
from playbook_ls.references.graph import activities, activity_names
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


@derived
def activity_mentions(workspace: Workspace, path: str) -> tuple[Reference, ...]:
    """Each as the link that it stands for. "The `debug` skill" is none."""
    descriptions = [each.description for each in activities(workspace, path).values() if each.description]
    marked = [about.span for about in descriptions if "`" in about.text]
    if not marked:
        return ()
    lines, names = workspace.lines(path), activity_names(workspace, path)
    skills = {found.span for found in workspace.document(path).references if found.cues & (Cue.SKILL | Cue.AGENT)}
    return tuple(
        Reference(Form.LINK, "", name, span)
        for about in marked
        for span, name in code_spans(lines, about)
        if name in names and span not in skills
    )


def code_spans(lines: Sequence[str], span: Span) -> Iterator[tuple[Span, str]]:
    """The code spans on a span's lines, each with its folded text."""
    for number in range(span.line, span.end_line + 1):
        for code in inlines(lines[number], {}):
            if code.markup is Markup.CODE:
                text = lines[number][code.inner_start : code.inner_end]
                yield on_line(number, code.inner_start, len(text)), folded(text)
