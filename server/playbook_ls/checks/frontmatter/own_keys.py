"""The keys that the compiler reads. Without a playbook they may be another tool's, and are left alone."""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.compiler.options import LAYERS, LOADS, options, traits
from playbook_ls.documents.document import Field, Frontmatter
from playbook_ls.edits import replacing
from playbook_ls.references.nearest import nearest
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.workspace import Workspace

_KEYS = {"layer", "load", "agents", "requires", "metadata"}
_LOSSES = {"requires": "what it names is not compiled in", "agents": "the file goes to every agent"}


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
