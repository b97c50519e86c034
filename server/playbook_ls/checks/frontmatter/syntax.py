"""Frontmatter that is not YAML, or that YAML reads otherwise than it was meant."""

import json
import re
from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.checks.frontmatter.stakes import Schemas, stakes
from playbook_ls.documents.document import Field, Frontmatter
from playbook_ls.documents.span import Span, on_line
from playbook_ls.edits import Change, Fix, TextEdit, replacing
from playbook_ls.hosts.host import Kind
from playbook_ls.workspace.workspace import Workspace

_GLOB_KEYS = ("globs", "paths", "applyTo")
_PROSE_KEYS = ("description", "when_to_use", "argument-hint")
# Two spaces, or the end of a sentence, before `# ` mark a comment that was meant as one.
_MEANT_COMMENT = re.compile(r"\s{2,}# |\s*#\s*(?:playbook-ls:|yamllint|noqa|TODO)")


def syntax_faults(
    workspace: Workspace, path: str, frontmatter: Frontmatter, kind: Kind, schemas: Schemas
) -> Iterator[Diagnostic]:
    strict = [each for each in schemas if not each[1].by_line]
    is_yaml = strict or not schemas
    seen: dict[str, Field] = {}
    for field in frontmatter.fields:
        if field.error and is_yaml and not _is_tolerated(field, kind, strict):
            diagnostic = _not_yaml(workspace, path, field, kind, strict)
            yield diagnostic
            if not diagnostic.fixes:
                return  # the lines after it may be its text, and no keys
        elif field.value.comment and is_yaml and field.key in _PROSE_KEYS:
            yield from _cut_at_hash(path, field)
        if (first := seen.setdefault(field.key, field)) is not field:
            severity, loss = stakes(strict, kind)
            message = f"`{field.key}` is given twice, so one value is lost, or {loss}. Keep one of them."
            related = (Related(path, first.span, f"the first `{field.key}`"),)
            yield Diagnostic(field.span, Severity.WARNING, message, related)
    for span in frontmatter.stray_lines[:1] if is_yaml else ():
        severity, loss = stakes(strict, kind)
        yield Diagnostic(span, severity, f"This line belongs to no key, so {loss}. Give it one, or move it below.")


def _is_tolerated(field: Field, kind: Kind, strict: Schemas) -> bool:
    """The forms that hosts document, although they are not YAML."""
    if field.value.span.end_line != field.span.line or field.value.span.column == field.span.end_column + 1:
        return False
    if field.key == "argument-hint":
        return True  # the check of its type knows who minds
    return field.key in _GLOB_KEYS and (kind is Kind.RULE or not any(schema.skips for _, schema in strict))


def _not_yaml(workspace: Workspace, path: str, field: Field, kind: Kind, strict: Schemas) -> Diagnostic:
    span, text = field.value.span, field.value.text or ""
    severity, loss = stakes(strict, kind)
    lines = dict(enumerate(workspace.lines(path)[field.span.line : span.end_line + 1], field.span.line))
    tabs = [(number, found[0]) for number, line in lines.items() if (found := re.match(r" *\t\s*", line))]
    if tabs:
        edits = tuple(TextEdit(path, on_line(n, 0, len(indent)), indent.replace("\t", "  ")) for n, indent in tabs)
        message = f"`{field.key}` is indented with a tab, which YAML forbids, so {loss}. Indent with spaces."
        # Under a key that has a value already, the line may be its text or a key of its own.
        sure = lines[field.span.line].rstrip().endswith((":", ">", "|", ">-", "|-")) or tabs[0][0] == field.span.line
        return Diagnostic(edits[0].span, severity, message, (), (Fix("Indent with spaces", Change(edits), sure),))
    first, *rest = lines.values()
    fixes = _quoting(path, field) if all(line[:1] in (" ", "") for line in rest) else ()
    if span.line == field.span.line and first[span.column - 1] == ":" and first[span.column :].strip():
        fix = replacing("Add a space", path, on_line(span.line, span.column, 0), " ", safe=True)
        return Diagnostic(field.span, severity, f"`{field.key}:` needs a space after it, or {loss}.", (), (fix,))
    if not rest and re.search(r":(?:\s|$)", text) and text[0] not in "\"'":
        message = (
            f"`{field.key}` has a colon and a space without quotes, which is not YAML. Recent Claude Code and Codex "
            f"repair it, but strict readers lose the whole {kind}. Quote the value."
        )
        return Diagnostic(span, Severity.WARNING, message, (), fixes)
    advice = "Quote the value." if fixes else "Quote each value, and indent the lines that continue one."
    if not rest:  # hosts repair some single lines
        severity, loss = Severity.WARNING, f"strict readers lose the whole {kind}"
    return Diagnostic(
        span, severity, f"`{field.key}` is not valid YAML ({field.error}), so {loss}. {advice}", (), fixes
    )


def quoted(text: str) -> str:
    needs_no_escapes = '"' in text and "'" not in text and text.isprintable()
    return f"'{text}'" if needs_no_escapes else json.dumps(text, ensure_ascii=False)


def _quoting(path: str, field: Field) -> tuple[Fix, ...]:
    """Only text is quoted: a list or a mapping would change its type, and Cursor keeps the quotes around globs."""
    text, span = field.value.text or "", field.value.span
    is_prose = field.key in _PROSE_KEYS
    if not text or field.key == "globs" or "playbook-ls:" in text or text[0] in "|>":
        return ()
    if not is_prose and (span.end_line != field.span.line or text[0] in "[{"):
        return ()
    opened = text[0] in "\"'"
    closed = opened and len(text) > 1 and text[-1] == text[0]
    # With a quote that is left open or an escape, or lines that look like keys, the meaning is a guess.
    sure = (not opened or (closed and "\\" not in text)) and span.line == span.end_line
    return (replacing(f"Quote the {field.key}", path, span, quoted(text[1:-1] if closed else text), safe=sure),)


def _cut_at_hash(path: str, field: Field) -> Iterator[Diagnostic]:
    value, text = field.value, field.value.text or ""
    comment = value.comment.lstrip()
    if _MEANT_COMMENT.match(value.comment) or (comment.startswith("# ") and text.endswith((".", "!", "?", "。"))):
        return
    end = value.span.end_column + len(value.comment)
    whole = Span(value.span.line, value.span.column, value.span.end_line, end)
    fix = replacing(
        f"Quote the {field.key}",
        path,
        whole,
        " " * (not text) + quoted((text + value.comment).strip()),
        safe=not comment.startswith("# "),
    )
    message = (
        f"A space and `#` start a YAML comment, so hosts read `{field.key}` only up to here "
        f"and the agent loses its last {len(comment):,} characters. Quote the value."
    )
    yield Diagnostic(on_line(whole.end_line, end - len(comment), len(comment)), Severity.WARNING, message, (), (fix,))
