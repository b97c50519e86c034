"""The costs shown above activities, entry files and skills."""

from msgspec import Struct

from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import Span
from playbook_ls.ide.costs import activity_cost
from playbook_ls.references.graph import activities
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


class Lens(Struct, frozen=True, gc=False):
    span: Span
    title: str
    preview: dict[str, object]  # what `playbook.preview` takes, besides the file


def lenses(workspace: Workspace, path: str) -> list[Lens]:
    return [
        Lens(activity.heading.span, _title(workspace, path, name), {"activities": [] if name == ALWAYS else [name]})
        for name, activity in activities(workspace, path).items()
    ]


@derived
def _title(workspace: Workspace, playbook: str, name: str) -> str:
    return f"{activity_cost(workspace, playbook, name)} · Preview"
