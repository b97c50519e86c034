"""Frontmatter that would make a host load a file, and is missing or out of place."""

import re

from playbook_ls.documents.document import Document
from playbook_ls.hosts.keys import Schema
from playbook_ls.loading.globs import rule_globs
from playbook_ls.workspace.workspace import Workspace

_LINES_SEARCHED = 20
_DASHES = re.compile(r"\W{0,2}[-–—]{2,}\s*|—\s*")
_KEY = re.compile(r"\s*(?:name|description|globs|paths|applyTo|alwaysApply|allowed-tools|argument-hint)\s*:")


def is_manual(document: Document, schema: Schema) -> bool:
    """Whether a rule has nothing by which its host would attach it."""
    return not (rule_globs(document, schema) or document.is_set(schema.always) or document.setting("description"))


def stray_header(workspace: Workspace, path: str, key: re.Pattern[str] = _KEY) -> int | None:
    """The line of what was meant as frontmatter and is none: unclosed, after other text, or badly fenced."""
    frontmatter = workspace.document(path).frontmatter
    if frontmatter:
        return None if frontmatter.closed else frontmatter.span.line
    lines = workspace.lines(path)[: 2 * _LINES_SEARCHED]
    for number, line in enumerate(lines[:_LINES_SEARCHED]):
        if "```" in line or "~~~" in line:
            break  # what follows may be an example
        if key.match(line):
            opened = number > 0 and _DASHES.fullmatch(lines[number - 1])
            if opened or (not any(map(str.strip, lines[:number])) and any(map(_DASHES.fullmatch, lines))):
                return number - bool(opened)
    return None
