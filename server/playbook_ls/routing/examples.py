"""`Example:` lines as tests of routing."""

from collections.abc import Iterator

from playbook_ls.documents.document import Activity, Phrase
from playbook_ls.references.graph import activities
from playbook_ls.routing.entries import entries_in
from playbook_ls.wording.examples import ExampleIndex, Misfit
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


def misrouted(workspace: Workspace, playbook: str) -> Iterator[tuple[Activity, Phrase, Misfit]]:
    named = activities(workspace, playbook)
    if not any(activity.examples for activity in named.values()):
        return
    index = _index(workspace, playbook)
    index.update(
        {
            entry.name: (entry.description, *[example.text for example in named[entry.name].examples])
            for entry in entries_in(workspace, playbook)
        }
    )
    for (name, number), misfit in index.misfits.items():
        yield named[name], named[name].examples[number], misfit


@derived
def _index(workspace: Workspace, playbook: str) -> ExampleIndex:
    """It reads nothing, so it outlives edits."""
    return ExampleIndex()
