"""Where references lead: go to definition, and document links."""

import re

from msgspec import Struct

from playbook_ls.compiler.locations import node_span
from playbook_ls.compiler.texts import registered
from playbook_ls.documents.headings import folded
from playbook_ls.documents.reference import Form, Reference
from playbook_ls.documents.span import START, Span, on_line
from playbook_ls.ide.cursor import activity_titled, key_at, reference_at
from playbook_ls.ide.usages import node_of
from playbook_ls.references.graph import Node, Shape
from playbook_ls.references.reach import is_instruction_file
from playbook_ls.references.resolver import EVERY_SKILL, Resolution, resolve, resolved
from playbook_ls.references.words import word_at
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import markdown_under
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace

_LINE_FRAGMENT = re.compile(r"[Ll]([1-9]\d{0,6})(?!\d)")


class Jump(Struct, frozen=True, gc=False):
    origin: Span
    path: str
    span: Span


def definitions(workspace: Workspace, path: str, line: int, column: int) -> list[Jump]:
    reference = followed_at(workspace, path, line, column)
    if reference is None:
        return []
    if is_registry(reference):
        return [Jump(reference.span, skill, START) for _, skill in registered(workspace, path)]
    jump = _jump(workspace, path, reference, resolve(workspace, path, reference))
    return [jump] if jump else []


def followed_at(workspace: Workspace, path: str, line: int, column: int) -> Reference | None:
    """The reference under the cursor, or else a bare word that names something."""
    reference = reference_at(workspace, path, line, column)
    found = reference and resolve(workspace, path, reference)
    if found and (found.hard or found.path is not None):
        return reference
    document = workspace.document(path)
    # These mean themselves, even if a skill has the same name.
    if activity_titled(document, line) or key_at(document, line, column):
        return None
    return word_at(workspace, path, line, column) if is_instruction_file(workspace, path) else None


def links(workspace: Workspace, path: str) -> list[Jump]:
    """Every reference that leads somewhere. A click should not open what the workspace may not read."""
    workspace.require_index()
    if not is_instruction_file(workspace, path):
        return []
    jumps = (_jump(workspace, path, *pair) for pair in resolved(workspace, path))
    return [jump for jump in jumps if jump and workspace.may_read(jump.path)]


def is_registry(reference: Reference) -> bool:
    return reference.form is Form.NAME and reference.declared and reference.target == EVERY_SKILL


def _jump(workspace: Workspace, source: str, reference: Reference, resolution: Resolution) -> Jump | None:
    node = node_of(workspace, source, reference, resolution)
    if node is None:
        return None
    if node.shape is Shape.FOLDER:
        front = front_file(workspace, node.path)
        return None if front is None else Jump(reference.span, front, START)
    if node.name:
        return Jump(reference.span, node.path, _place(workspace, node))
    numbered = _LINE_FRAGMENT.match(reference.fragment)
    return Jump(reference.span, node.path, on_line(int(numbered[1]) - 1, 0, 0) if numbered else START)


@derived
def _place(workspace: Workspace, node: Node) -> Span:
    anchors = workspace.document(node.path).anchors if node.shape is Shape.SECTION else ()
    return next((each.span for each in anchors if folded(each.name) == node.name), None) or node_span(workspace, node)


def front_file(workspace: Workspace, folder: str) -> str | None:
    """The file that stands for a folder: its SKILL.md, its README, or else its first, Markdown before others."""
    if not workspace.may_read(paths.child(folder, "SKILL.md")):
        return None
    files = workspace.listing(folder).files
    for wanted in ("skill.md", "readme.md"):
        if name := next((name for name in files if name.lower() == wanted), None):
            return paths.child(folder, name)
    visible = (name for name in files if name[0] != ".")
    if name := min(visible, key=lambda name: not paths.is_markdown(name), default=None):
        return paths.child(folder, name)
    return next((real for _, real in markdown_under(workspace, folder)), None)
