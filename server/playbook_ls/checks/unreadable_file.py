"""An instruction file cannot be read as text, or is past a limit. The other files are still checked.

| Cause | What to do |
|---|---|
| Not UTF-8: UTF-16, Latin-1, binary | Save it as UTF-8 |
| Not a regular file, or no permission | Replace it, or change its permissions |
| Larger than 5 MB | Split it |
| More than 100 levels of lists, quotes, brackets or YAML | Flatten it |
| More than 10,000 YAML nodes, aliases expanded | Shorten the frontmatter |

A `Tools:` file that is not a saved `tools/list` result, an import of a file that is not text, and a folder that cannot
be listed in whole are reported on the reference.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.compiler.tools import tool_definitions
from playbook_ls.documents.span import START
from playbook_ls.errors import UnreadableError
from playbook_ls.references.graph import Shape, hard_targets
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import gap_under
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    if cause := workspace.document(path).unreadable:
        advice = "Save it as UTF-8." if "UTF-8" in cause else "Replace it with a file that can be read."
        yield Diagnostic(START, Severity.ERROR, f"The file {cause}, so it is not checked or compiled. {advice}")
        return
    tools, others = (
        hard_targets(workspace, path, Shape.TOOLS),
        hard_targets(workspace, path, Shape.FILE, _is_not_markdown),
    )
    for reference, node in tools + others:
        try:
            (tool_definitions if node.shape is Shape.TOOLS else Workspace.raw_text)(workspace, node.path)
        except UnreadableError as error:
            message = f"`{reference.written}` {error}, so nothing that needs it can be compiled."
            yield Diagnostic(reference.span, Severity.ERROR, message)
    for reference, node in hard_targets(workspace, path, Shape.FOLDER):
        if gap := gap_under(workspace, node.path):
            yield Diagnostic(reference.span, Severity.ERROR, f"{gap}, so nothing that needs it can be compiled.")


def _is_not_markdown(path: str) -> bool:
    """Markdown gets a diagnostic of its own."""
    return not paths.is_markdown(path)
