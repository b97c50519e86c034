"""The keys of frontmatter and of playbook items, and their values: for completion and hover."""

from playbook_ls.compiler.options import options
from playbook_ls.documents.span import Span
from playbook_ls.hosts.keys import Key
from playbook_ls.ide.candidates import Candidate, Offer
from playbook_ls.ide.cursor import key_at
from playbook_ls.ide.texts import nearest_playbook
from playbook_ls.markup import code, paragraphs
from playbook_ls.workspace.roles import is_skill_file, name_by_place
from playbook_ls.workspace.workspace import Workspace

_SHARED_ITEMS = {
    "Skill": "Brings a skill by its name; * brings the names and descriptions of all",
    "Tools": "A saved MCP tools/list result, whose definitions count against the budget",
}
_ACTIVITY_ITEMS = {
    "Budget": "The most tokens that this activity may take",
    "Without": "Leaves a layer out",
    "Example": "A request that must route to this activity",
}


def item_keys(always: bool) -> list[Candidate]:
    meanings = _SHARED_ITEMS if always else _SHARED_ITEMS | _ACTIVITY_ITEMS
    return [Candidate(Offer.KEY, key, f"{key}: ", None, meaning) for key, meaning in meanings.items()]


def _known(workspace: Workspace, path: str, parent: str = "") -> dict[str, Key]:
    """By name in lower case."""
    from playbook_ls.loading import keys

    known = keys.OWN_KEYS if parent == "metadata" else () if parent else keys.frontmatter_keys(workspace, path)
    return {key.name.lower(): key for key in known}


def frontmatter_keys(workspace: Workspace, path: str, line: int, parent: str) -> list[Candidate]:
    """Those that the file does not have yet, the required first."""
    document = workspace.document(path)
    known = _known(workspace, path, parent)
    free = [key for name, key in known.items() if not (had := document.field(name)) or had.span.line == line]
    free.sort(key=lambda key: not key.required)
    return [
        Candidate(Offer.KEY, key.name, f"{key.name}: ", None, key.meaning, "required" * key.required) for key in free
    ]


def frontmatter_values(workspace: Workspace, path: str, name: str) -> list[Candidate]:
    if name == "layer":
        return layers(workspace, path)
    if name == "name" and is_skill_file(path):
        return [Candidate(Offer.VALUE, name_by_place(workspace, path), "", None, "The name that its place gives it")]
    key = _known(workspace, path).get(name)
    return [Candidate(Offer.VALUE, value, "", None, meaning) for value, meaning in key.values.items()] if key else []


def layers(workspace: Workspace, path: str) -> list[Candidate]:
    meanings = _known(workspace, path, "metadata")["layer"].values
    names = options(workspace, nearest_playbook(workspace, path)).layers
    return [Candidate(Offer.VALUE, name, "", None, meanings.get(name, "A layer of this playbook")) for name in names]


def describe_key(workspace: Workspace, path: str, line: int, column: int) -> tuple[Span, str] | None:
    """The hover of a frontmatter key."""
    found = key_at(workspace.document(path), line, column)
    key = found and _known(workspace, path, found[0]).get(found[1].key.lower())
    if not found or not key:
        return None
    values = [f"- {code(value)}: {meaning}".removesuffix(": ") for value, meaning in key.values.items()]
    head = f"**{code(key.name)}**" + " · required" * key.required
    return found[1].span, paragraphs(head, f"{key.meaning}.", "\n".join(values))
