"""A file's text as a host passes it on."""

import re

from playbook_ls.compiler.texts import joined
from playbook_ls.documents.span import normalized
from playbook_ls.errors import UnreadableError
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.loading.caps import Cut
from playbook_ls.workspace import paths
from playbook_ls.workspace.workspace import Workspace

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def loaded_text(workspace: Workspace, host: Host, kind: Kind, path: str, cut: Cut | None = None) -> str:
    """Raises `UnreadableError`."""
    document = workspace.document(path)
    if document.unreadable:
        raise UnreadableError(document.unreadable)
    written = normalized(workspace.raw_text(path)).split("\n")
    if cut:
        written[cut.line :] = [line[: cut.column] for line in written[cut.line : cut.line + 1]]
    lines: list[str | None] = list(written)
    # Most hosts do not parse an entry file, so its frontmatter is text like the rest.
    if kind is not Kind.ENTRY or host.strips_comments:
        body = min(document.first_body_line, len(lines))
        lines[:body] = [None] * body
        if host.strips_comments and kind is not Kind.SKILL and paths.is_markdown(path):
            _strip_comments(written, body, lines)
    return joined(lines)


def _strip_comments(written: list[str], body: int, lines: list[str | None]) -> None:
    """Those that stand as blocks of their own; one inside a paragraph or in code stays."""
    if not any("<!--" in line for line in written):
        return
    from playbook_ls.documents.blocks import Block, passages

    for passage in passages(written, body, len(written), {}):
        if passage.block is Block.HTML and passage.top.type == "html_block" and passage.text.lstrip()[:4] == "<!--":
            count = passage.text.count("\n") + 1
            rest = _COMMENT.sub("", passage.text).strip()
            lines[passage.line : passage.line + count] = [rest or None, *[None] * (count - 1)]
