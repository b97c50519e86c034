"""The names of skills, agents and activities where they are not references: in `name:`, and in descriptions."""

from collections.abc import Iterator

import yaml
from msgspec import Struct

from playbook_ls.documents.headings import folded
from playbook_ls.documents.reference import Cue
from playbook_ls.edits import TextEdit
from playbook_ls.hosts.host import Kind
from playbook_ls.ide.activity_mentions import code_spans
from playbook_ls.refactoring.sites import Site, Texts
from playbook_ls.references.graph import activity_names
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import declared_name, description, files_of, find_named
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


class Renaming(Struct, frozen=True):
    path: str  # of the skill, the agent or the command, before any move
    former: tuple[str, ...]  # the names that it gives up
    name: str


def skill_in(workspace: Workspace, folder: str) -> str | None:
    found = locate(workspace, paths.child(folder, "SKILL.md"))
    return found.path if found and paths.parent(found.path) == folder else None


def renamed_by(workspace: Workspace, old: str, new: str) -> Renaming | None:
    """Hosts want a skill's `name` to be its folder's, so if it was, it stays so."""
    skill, former, name = skill_in(workspace, old), paths.name_of(old), paths.name_of(new)
    if skill and former != name and declared_name(workspace, skill) in (former, "") and is_plain(name):
        return Renaming(skill, (former,), name)
    return None


def is_plain(name: str) -> bool:
    """Whether it needs no quoting, in YAML or in a mention."""
    return name[:1].isalnum() and name.replace("-", "").replace("_", "").isalnum()


def name_edits(workspace: Workspace, renaming: Renaming) -> Iterator[TextEdit]:
    document = workspace.document(renaming.path)
    field = document.field("name")
    if field and document.setting("name") in renaming.former and document.setting("name") != renaming.name:
        # YAML would take `404` for a number and `no` for false.
        is_text = field.value.style in ("'", '"') or _is_yaml_text(renaming.name)
        yield TextEdit(renaming.path, field.value.span, renaming.name if is_text else f'"{renaming.name}"')


def _is_yaml_text(word: str) -> bool:
    node = yaml.compose(word, yaml.CSafeLoader)
    return node is not None and node.tag.endswith(":str")


def description_edits(workspace: Workspace, texts: Texts, renaming: Renaming) -> Iterator[TextEdit]:
    """ "Not for X: use `name`". Elsewhere, one plain word in backticks says too little to be taken for a skill."""
    for path in files_of(workspace, Kind.SKILL):
        for name in renaming.former:
            if f"`{name}`" in description(workspace, path) and find_named(workspace, name, path) == renaming.path:
                field = workspace.document(path).field("description")
                assert field
                yield from (
                    TextEdit(path, span, renaming.name)
                    for span, text in code_spans(texts.lines(path), field.value.span)
                    if text == folded(name)
                )


def is_activity_mention(workspace: Workspace, site: Site) -> bool:
    """In a playbook, `` `name` `` means the activity, even if a skill has that name too."""
    reference = site.reference
    return (
        reference.cues & ~Cue.LEADING == Cue.MARKED
        and is_playbook(workspace, site.source)
        and folded(reference.target) in activity_names(workspace, site.source)
    )
