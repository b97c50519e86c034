"""The globs by which a rule or a skill names the files that it is for."""

import re

from playbook_ls.documents.document import Document, Field
from playbook_ls.hosts.keys import Schema

_MOST_PATTERNS = 1000  # after braces are expanded
# Up to a comma outside braces. A list of bare globs is not YAML, so it arrives as `- a - b` or `[a, b]`.
_GLOB = re.compile(r"(?:\{[^{}]*\}|[^,])+")


def globs_in(field: Field | None) -> list[str]:
    if field is None:
        return []
    text = field.value.text
    if text is None:
        text = ",".join(item.text or "" for item in field.value.items or ())
    elif field.error:
        text = text[1:-1] if text[:1] + text[-1:] == "[]" else re.sub(r"(?:^| )- ", ",", text)
    return [glob for piece in _GLOB.findall(text) if (glob := piece.strip().strip("\"'"))]


def rule_globs(document: Document, schema: Schema) -> list[str]:
    return globs_in(document.field(schema.globs.lower())) if schema.globs else []


def matches(globs: list[str], path: str) -> bool:
    """Whether a path, or a folder above it, is named. `*.ts` is for the top folder only."""
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    plain = [found.removeprefix("./").strip("/") for found in globs]
    folders = [f"{found}/**" for found in plain if "*" not in found.rpartition("/")[2]]
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.NEGATE | glob.FORCEUNIX
    try:
        return glob.globmatch(path, [*plain, *folders], flags=flags, limit=2 * _MOST_PATTERNS)
    except PatternLimitException:
        return False
