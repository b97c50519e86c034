"""The text and the tokens of a file or a section. Only the number is remembered, so browsing keeps no text."""

from inspect import unwrap

from playbook_ls.compiler.options import options
from playbook_ls.compiler.texts import file_lines, headed, joined, with_definitions
from playbook_ls.compiler.tokenizers import count, unavailable
from playbook_ls.compiler.tools import tool_definitions
from playbook_ls.documents.headings import anchors, section_lines
from playbook_ls.errors import UnreadableError
from playbook_ls.references.graph import Node, Shape, label
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def may_show(workspace: Workspace, path: str) -> bool:
    """Secrets must not appear on a shared screen because the mouse passed over a file's name."""
    if paths.is_markdown(path) or not workspace.may_read(path):
        return workspace.may_read(path)
    name = paths.name_of(path).lower()
    is_env = name.startswith(".env") or name.endswith(".env")
    return not (is_env or "/.git/" in f"/{path}" or is_git_ignored(workspace, path))


def text_of(workspace: Workspace, node: Node) -> str:
    """A file or a section as it is compiled. Raises `UnreadableError`."""
    lines, document = unwrap(file_lines)(workspace, node.path), workspace.document(node.path)
    if node.name and (heading := anchors(document).get(node.name)):
        covered = section_lines(document, heading, len(lines))
        elsewhere = [found for found in document.definitions if found.span.line not in covered]
        return with_definitions(joined(lines[covered.start : covered.stop]), elsewhere)
    return joined(lines)


@derived
def tokens_of(workspace: Workspace, node: Node, tokenizer: str) -> int | None:
    """What a file, a section or a list of tools takes in a context; None if that cannot be told."""
    if unavailable(tokenizer) or not may_show(workspace, node.path):
        return None
    try:
        if node.shape is Shape.TOOLS:
            return count("".join(tool.text for tool in tool_definitions(workspace, node.path)), tokenizer)
        return int(unwrap(count)(headed(label(workspace, node), text_of(workspace, node)), tokenizer))
    except UnreadableError:
        return None


@derived
def nearest_playbook(workspace: Workspace, path: str) -> str | None:
    """The file itself, or the playbook in the nearest folder above it. It needs no index."""
    if is_playbook(workspace, path):
        return path
    for folder in paths.folders_above("_" if paths.is_outside(path) else path):
        found = locate(workspace, paths.child(folder, "PLAYBOOK.md"))
        if found and is_playbook(workspace, found.path):
            return found.path
    return None


def tokenizer_for(workspace: Workspace, path: str) -> str:
    return options(workspace, nearest_playbook(workspace, path)).tokenizer
