"""The outline of a file, and search by name across the workspace."""

from collections.abc import Iterator
from enum import StrEnum, auto

from msgspec import Struct

from playbook_ls.documents.headings import folded, title
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import START, Span
from playbook_ls.markup import shortened
from playbook_ls.references.graph import activities
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.catalog import NAMED_KINDS, playbooks, roles
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace

MOST_SYMBOLS = 200


class Mark(StrEnum):
    ACTIVITY = auto()
    NAMED = auto()
    FILE = auto()
    HEADING = auto()


class Symbol(Struct, frozen=True):
    mark: Mark
    name: str
    path: str
    span: Span = START  # of its name
    extent: Span = START
    detail: str = ""
    children: "list[Symbol]" = []


def outline(workspace: Workspace, path: str) -> list[Symbol]:
    """The headings as a tree, in which activities have their descriptions."""
    headings = [heading for heading in workspace.document(path).headings if not heading.nested]
    known = {activity.span.line: activity for activity in activities(workspace, path).values()}
    lines = workspace.lines(path)
    # From the end: each heading takes the deeper ones that follow it, and ends where the next of the others starts.
    following: list[tuple[int, Symbol]] = []
    for heading in reversed(headings):
        children = []
        while following and following[-1][0] > heading.level:
            children.append(following.pop()[1])
        last = (following[-1][1].span.line if following else len(lines)) - 1
        extent, activity = Span(heading.span.line, 0, last, len(lines[last])), known.get(heading.span.line)
        mark = Mark.ACTIVITY if activity else Mark.HEADING
        detail = shortened(activity.description.text, 100) if activity and activity.description else ""
        name = shortened(title(heading)) or "(untitled)"
        following.append((heading.level, Symbol(mark, name, path, heading.span, extent, detail, children)))
    return [symbol for _, symbol in reversed(following)]


def search(workspace: Workspace, query: str) -> Iterator[Symbol]:
    """What holds every word of the query: activities, then skills and the like, then files, then headings."""
    words = folded(query).split()

    def fits(name: str) -> bool:
        return all(word in name for word in words)

    for playbook in playbooks(workspace):
        for name, activity in activities(workspace, playbook).items():
            if name and name != ALWAYS and fits(name):
                yield Symbol(Mark.ACTIVITY, name, playbook, activity.heading.span, detail=playbook)
    for path, role in roles(workspace).items():
        if role.kind in NAMED_KINDS and fits(folded(role.name)):
            yield Symbol(Mark.NAMED, role.name, path, detail=role.kind.value)
    files = instruction_files(workspace) if words else ()
    yield from (Symbol(Mark.FILE, path, path) for path in files if fits(folded(path)))
    for path in files:
        if fits(_titles(workspace, path)):
            known = {activity.heading for activity in activities(workspace, path).values()}
            found = (
                each for each in workspace.document(path).headings if each not in known and fits(folded(each.markup))
            )
            yield from (
                Symbol(Mark.HEADING, shortened(title(each)) or "(untitled)", path, each.span, detail=path)
                for each in found
            )


@derived
def _titles(workspace: Workspace, path: str) -> str:
    return folded("\n".join([heading.markup for heading in workspace.document(path).headings]))
