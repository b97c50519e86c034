"""The keys that the compiler reads. Without a playbook they may be another tool's, and are left alone."""

import re
from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.compiler.options import LAYERS, LOADS, options, traits
from playbook_ls.documents.document import Document, Field, Frontmatter
from playbook_ls.documents.span import Span
from playbook_ls.edits import replacing
from playbook_ls.references.expansion import compiled_files
from playbook_ls.references.nearest import nearest
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.workspace import Workspace

_KEYS = {"layer", "load", "agents", "requires", "metadata"}
_LOSSES = {"requires": "what it names is not compiled in", "agents": "the file goes to every agent"}
_SLIPS = {"require": "requires", "layers": "layer"}
_OWN_LINE = re.compile(r"^(?:requires|layer|load|agents):", re.MULTILINE)


def own_key_faults(workspace: Workspace, path: str, frontmatter: Frontmatter) -> Iterator[Diagnostic]:
    if _KEYS.isdisjoint([field.key.lower() for field in frontmatter.fields]):
        return
    for key, loss in _LOSSES.items():
        field = frontmatter.field(key)
        if field and _is_nested(field) and (key != "requires" or field in frontmatter.fields) and playbooks(workspace):
            yield Diagnostic(field.value.span, Severity.WARNING, f"`{key}` must be text or a list of texts, or {loss}.")
    if (load := frontmatter.field("load")) and _word(load) not in LOADS and playbooks(workspace):
        yield _unknown(path, load, LOADS, "its layer and its size decide whether the file is a pointer")
    if (layer := frontmatter.field("layer")) and _word(layer) not in LAYERS:
        layers = {name: None for playbook in playbooks(workspace) for name in options(workspace, playbook).layers}
        if layers and _word(layer) not in layers:
            yield _unknown(path, layer, tuple(layers), f"the file goes into `{traits(workspace, path).default_layer}`")


def unread_keys(workspace: Workspace, path: str, document: Document, with_syntax: bool) -> Iterator[Diagnostic]:
    """In a file whose frontmatter no host reads, the keys that were written for the compiler and do not reach it."""
    found = list(_unread(document, with_syntax))
    if found and path in compiled_files(workspace):
        yield from (Diagnostic(span, Severity.WARNING, message) for span, message in found)


def _unread(document: Document, with_syntax: bool) -> Iterator[tuple[Span, str]]:
    if document.frontmatter is None:
        # Markdown takes lines above `---` for a heading.
        for heading in document.headings[:2]:
            if ":" in heading.markup and _OWN_LINE.search(heading.markup):
                yield (
                    heading.span,
                    "This is compiled in as text, and its keys have no effect. Put it first in the file.",
                )
        return
    seen: set[str] = set()
    for field in document.frontmatter.fields:
        key = field.key.lower()
        if with_syntax and key in _KEYS and key in seen:
            yield field.span, f"`{field.key}` is given twice, so the first value is lost. Merge the two."
        elif key in _SLIPS:
            yield field.span, f"`{field.key}` has no effect on the compile. Write `{_SLIPS[key]}`."
        elif (
            with_syntax
            and field.error
            and field.value.span.end_line > field.span.line
            and " requires: " in (field.value.text or "")
        ):
            yield field.span, f"`requires` is indented under `{field.key}`, so {_LOSSES['requires']}. Unindent it."
        seen.add(key)


def _is_nested(field: Field) -> bool:
    return field.value.fields is not None or any(item.text is None for item in field.value.items or ())


def _word(field: Field) -> str:
    return (field.value.text or "").strip().lower()


def _unknown(path: str, field: Field, choices: tuple[str, ...], loss: str) -> Diagnostic:
    near = nearest(_word(field), choices) if _word(field) else None
    advice = f"Did you mean `{near}`?" if near else f"Write one of {', '.join(f'`{each}`' for each in choices)}."
    fixes = (replacing(f"Change to `{near}`", path, field.value.span, near),) if near else ()
    return Diagnostic(
        field.value.span, Severity.WARNING, f"This is no value of `{field.key}`, so {loss}. {advice}", (), fixes
    )
