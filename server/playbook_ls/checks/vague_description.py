"""The description of an activity, skill, agent or tool gives the agent nothing to choose it by.

It is missing, a placeholder (`TODO`), only the name again, or nothing but generic words ("Helps with various tasks").
Say what it does, to what, and when, in the words that a request would use: "Reconciles supplier invoices against
purchase orders. Use when a total differs from its order."

A skill or agent with `disable-model-invocation: true` is never chosen by its description, and is not checked.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.document import Document
from playbook_ls.routing.entries import Entry, entries_in, place, tool_items, tools_in, vagueness_of
from playbook_ls.workspace.workspace import Workspace

_FAULTS = {
    "missing": "has no description",
    "placeholder": "has a placeholder for a description",
    "only-the-name": "has a description that only repeats its name",
    "generic": "has a description of nothing but generic words",
}


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for entry in entries_in(workspace, path):
        if (fault := vagueness_of(entry)) and (not entry.role or _is_well_formed(workspace.document(path))):
            yield Diagnostic(place(workspace, entry), Severity.WARNING, _message(entry, fault))
    for file, item in tool_items(workspace, path).items():
        for tool in tools_in(workspace, file):
            if fault := vagueness_of(tool):
                related = (Related(file, place(workspace, tool), "its definition"),)
                yield Diagnostic(item, Severity.WARNING, _message(tool, fault), related)


def _is_well_formed(document: Document) -> bool:
    """Absent or misread frontmatter is another check's fault to report."""
    field = document.field("description")
    if field and (field.value.text is None or field.value.comment or field.error):
        return False
    frontmatter = document.frontmatter
    # A description may be hiding in a broken entry.
    return bool(frontmatter and frontmatter.closed and (field or not any(each.error for each in frontmatter.fields)))


def _message(entry: Entry, fault: str) -> str:
    return (
        f"`{entry.name}` {_FAULTS[fault]}, so the agent cannot tell when to choose this {entry.kind}. "
        "Say what it does and when, in the words that a request would use."
    )
