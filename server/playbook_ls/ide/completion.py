"""Completion: which candidates fit the cursor, best first, each with its description and tokens."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.documents.headings import folded, title
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.reference import Cue
from playbook_ls.documents.span import Span
from playbook_ls.hosts.host import Kind
from playbook_ls.ide import candidates
from playbook_ls.ide.candidates import Candidate, Offer, along_path, named, whole_links
from playbook_ls.ide.costs import activity_cost
from playbook_ls.ide.cursor import activity_around
from playbook_ls.ide.keys import frontmatter_keys, frontmatter_values, item_keys, layers
from playbook_ls.ide.slots import Slot, Wanted, slot_at
from playbook_ls.ide.snippets import snippets
from playbook_ls.ide.texts import tokenizer_for, tokens_of
from playbook_ls.markup import shortened
from playbook_ls.references.graph import Node, Shape, activities
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import NAMED_KINDS, description
from playbook_ls.workspace.memo import OutOfTime, derived
from playbook_ls.workspace.workspace import Workspace

MOST_CANDIDATES = 100
_ALWAYS_COUNTED = 12
_COUNTING_SECONDS = 0.004
_NAME_KEYS = {"skill": Kind.SKILL, "skills": Kind.SKILL, "agent": Kind.AGENT, "agents": Kind.AGENT}


class Completions(Struct, frozen=True):
    span: Span  # what a candidate replaces
    candidates: list[Candidate]
    incomplete: bool  # typing on may bring more candidates, or their counts


def completions(workspace: Workspace, path: str, line: int, column: int, trigger: str = "") -> Completions | None:
    """`trigger` is the character whose typing made the editor ask, if the user did not."""
    lines, document = workspace.lines(path), workspace.document(path)
    if line >= len(lines) or document.unreadable:
        return None
    column = min(column, len(lines[line]))
    if trigger == " " and not lines[line][:column].rstrip("*_ ").endswith((":", ",")):
        return None
    slot = slot_at(document, lines, line, column)
    if slot is None:
        return None
    typed, found = _offered(workspace, path, line, slot)
    if activity := slot.wanted in (Wanted.ITEM, Wanted.LINK) and activity_around(document, line):
        itself = Node(Shape.ACTIVITY, path, activity.name)
        found = [candidate for candidate in found if candidate.node != itself]
    # The marks before a word, as in `[de` or `### ac`, are replaced too, so the editor must expect them.
    word = typed.lstrip("[#- ") if slot.wanted in (Wanted.ITEM, Wanted.BLOCK) else typed
    found = _matching(found, word)
    shown = _explained(workspace, path, found[:MOST_CANDIDATES])
    if marks := typed.removesuffix(word):
        shown = [replace(candidate, matched=marks + candidate.label) for candidate in shown]
    # Editors close a bracket as it is opened.
    end = column + (slot.wanted is Wanted.ITEM and typed[:1] == "[" and lines[line].startswith("]", column))
    incomplete = len(found) > len(shown) or any(candidate.cost is None for candidate in shown)
    return Completions(Span(line, column - len(typed), line, end), shown, incomplete) if shown else None


def _offered(workspace: Workspace, path: str, line: int, slot: Slot) -> tuple[str, list[Candidate]]:
    """The text that a candidate replaces, and the candidates."""
    typed, is_path = slot.typed, "/" in slot.typed or "#" in slot.typed
    match slot.wanted, slot.key:
        case Wanted.LINK, brackets:
            in_activity = activity_around(workspace.document(path), line)
            style = replace(candidates.LINK, cues=Cue.DECLARED) if in_activity else candidates.LINK
            return along_path(workspace, path, typed, replace(style, write=str) if brackets else style)
        case Wanted.IMPORT, _:
            return along_path(workspace, path, typed, candidates.IMPORT)
        case Wanted.PATH, _:
            return along_path(workspace, path, typed, candidates.MENTION)
        case Wanted.CODE_SPAN, _:
            typed, files = along_path(workspace, path, typed, candidates.MENTION)
            return typed, files if is_path else files + named(workspace, path, *NAMED_KINDS)
        case Wanted.COMMAND, _:
            return typed, named(workspace, path, Kind.COMMAND, Kind.SKILL)
        case Wanted.VALUE, "requires":
            typed, files = along_path(workspace, path, typed, candidates.REQUIREMENT)
            return typed, files if is_path else files + named(workspace, path, Kind.SKILL)
        case Wanted.VALUE, key if key in _NAME_KEYS:
            return typed, frontmatter_values(workspace, path, key) + named(workspace, path, _NAME_KEYS[key])
        case Wanted.VALUE, key:
            return typed, frontmatter_values(workspace, path, key)
        case Wanted.KEY, parent:
            return typed, frontmatter_keys(workspace, path, line, parent)
        case Wanted.ITEM_VALUE, "skill":
            every = Candidate(Offer.VALUE, "*", "", None, "The names and descriptions of all skills, without bodies")
            return typed, [every, *named(workspace, path, Kind.SKILL)]
        case Wanted.ITEM_VALUE, "tool":
            return along_path(workspace, path, typed, candidates.TOOLS)
        case Wanted.ITEM_VALUE, _:
            return typed, [*layers(workspace, path), Candidate(Offer.VALUE, "tools", "", None, "Tool definitions")]
        case Wanted.ITEM, _:
            activity = activity_around(workspace.document(path), line)
            keys = [] if typed[:1] == "[" else item_keys(always=not activity or activity.name == ALWAYS)
            return typed, keys + whole_links(workspace, path, files=not keys)
    return typed, snippets(workspace, path, line)


def _matching(found: Iterable[Candidate], typed: str) -> list[Candidate]:
    """Those that start with what is typed, those that hold it, then those that have its letters in order."""
    wanted = folded(typed)
    if not wanted:
        return list(found)
    ranks: tuple[list[Candidate], ...] = [], [], []
    for candidate in found:
        label = folded(candidate.label)
        position, letters = label.find(wanted), iter(label)
        if position >= 0 or folded(candidate.text).startswith(wanted):
            ranks[position > 0].append(candidate)
        elif all(letter in letters for letter in wanted):
            ranks[2].append(candidate)
    return [candidate for rank in ranks for candidate in rank]


def _explained(workspace: Workspace, source: str, found: list[Candidate]) -> list[Candidate]:
    """In a long list, what is not remembered and does not fit the time is left for `explain`."""
    tokenizer = tokenizer_for(workspace, source)
    found = [replace(candidate, cost=None) if candidate.node else candidate for candidate in found]
    hurried = len(found) > _ALWAYS_COUNTED
    with workspace.memo.time_slice(_COUNTING_SECONDS) if hurried else nullcontext():
        for field in ("description", "cost"):
            for place, candidate in enumerate(found):
                if candidate.node and not getattr(candidate, field):
                    with suppress(OutOfTime) if hurried else nullcontext():
                        node = candidate.node
                        value = _cost(workspace, node, tokenizer) if field == "cost" else _description(workspace, node)
                        found[place] = replace(candidate, **{field: value})
    return found


def explain(workspace: Workspace, node: Node, tokenizer: str) -> tuple[str, str]:
    """A candidate's description and cost."""
    return _description(workspace, node), _cost(workspace, node, tokenizer)


def _description(workspace: Workspace, node: Node) -> str:
    if node.shape is Shape.ACTIVITY:
        activity = activities(workspace, node.path).get(node.name)
        return shortened(activity.description.text) if activity and activity.description else ""
    return _file_description(workspace, node.path) if node.shape is Shape.FILE and paths.is_markdown(node.path) else ""


@derived
def _file_description(workspace: Workspace, path: str) -> str:
    headings = workspace.document(path).headings
    return shortened(description(workspace, path) or (title(headings[0]) if headings else ""))


@derived
def _cost(workspace: Workspace, node: Node, tokenizer: str) -> str:
    if node.shape is Shape.ACTIVITY:
        return str(activity_cost(workspace, node.path, node.name))
    tokens = tokens_of(workspace, node, tokenizer)
    return "" if tokens is None else f"{tokens:,} {tokenizer} tokens"
