"""What frontmatter says about compiling: a playbook's options, and each file's traits."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from playbook_ls.compiler.tokenizers import TOKENIZERS
from playbook_ls.documents.document import Document, Field, Problem
from playbook_ls.documents.frontmatter_values import words
from playbook_ls.documents.quantities import read_count, read_size
from playbook_ls.hosts.spec import MANUAL_ONLY
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import is_playbook, is_skill_file
from playbook_ls.workspace.workspace import Workspace

LAYERS = ("identity", "rules", "skills", "memory", "reference", "verification")
POINTER_LAYERS = ("memory", "reference")
LAST_LAYER = "verification"
LOADS = ("inline", "pointer")
EXPECTED = {
    "tokenizer": " or ".join(f"`{name}`" for name in TOKENIZERS),
    "budget": "a number of tokens, such as `8000`",
    "pointer-over": "a size, such as `10KB`",
    "layers": "a list of different names, such as `[identity, rules, skills]`",
}


class Options(Struct, frozen=True):
    tokenizer: str = TOKENIZERS[0]
    budget: int | None = None
    pointer_over: int = 10 * 2**10
    layers: tuple[str, ...] = LAYERS


class Traits(Struct, frozen=True):
    layer: str  # as written; it may be unknown to the playbook
    default_layer: str
    agents: tuple[str, ...]
    load: str
    owner: str
    description: str
    manual_only: bool

    def is_for(self, agent: str | None) -> bool:
        """With no agent named, nothing is filtered."""
        return not agent or not self.agents or agent.lower() in self.agents or "*" in self.agents


def _read(key: str, field: Field) -> object:
    text = (field.value.text or "").strip().lower()
    if key == "layers":
        names = words(field)
        valid = names and len(set(names)) == len(names) and not field.error
        # A standard layer that the list leaves out follows the listed ones: no file is dropped for its layer.
        return tuple(dict.fromkeys((*names, *LAYERS))) if valid else None
    if key == "tokenizer":
        return text if text in TOKENIZERS else None
    return read_count(text) if key == "budget" else read_size(text)


def _fields(document: Document) -> Iterator[tuple[str, Field]]:
    for field in document.frontmatter.fields if document.frontmatter else ():
        if (key := field.key.lower().replace("_", "-")) in EXPECTED:
            yield key, field


def option_problems(document: Document) -> list[Problem]:
    """What is wrong with a playbook's frontmatter."""
    frontmatter = document.frontmatter
    if frontmatter and not frontmatter.closed:
        return [Problem("The frontmatter has no closing `---`, so its options do not apply.", frontmatter.span)]
    invalid = [(key, field) for key, field in _fields(document) if _read(key, field) is None]
    return [
        Problem(f"`{key}` must be {EXPECTED[key]}, or no activity compiles.", field.value.span)
        for key, field in invalid
    ]


@compared
def options(workspace: Workspace, playbook: str | None) -> Options:
    """The options of a playbook; for any other file, or None, the project's."""
    values: dict[str, Any] = {"tokenizer": workspace.settings().tokenizer}
    if playbook is not None and is_playbook(workspace, playbook):
        for key, field in _fields(workspace.document(playbook)):
            if (value := _read(key, field)) is not None:
                values[key.replace("-", "_")] = value
    return Options(**values)


@compared
def traits(workspace: Workspace, path: str) -> Traits:
    document = workspace.document(path)
    default_layer = "skills" if is_skill_file(path) else "rules"
    return Traits(
        document.setting("layer").lower() or default_layer,
        default_layer,
        words(document.field("agents")),
        document.setting("load").lower(),
        ", ".join(words(document.field("owner"), fold=False)),
        " ".join(document.setting("description").split()),
        document.is_set(MANUAL_ONLY.name),
    )
