"""Which activities differ from a git revision, through which files, and by how many tokens."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.compiler.compile import activity_context
from playbook_ls.compiler.context import Context
from playbook_ls.compiler.options import options, traits
from playbook_ls.compiler.tokenizers import count
from playbook_ls.compiler.tools import tool_definitions
from playbook_ls.references.graph import Shape, activities, activity_names
from playbook_ls.review.patches import patch
from playbook_ls.review.privacy import Privacy, privacy_for
from playbook_ls.review.revision import at_revision
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace

Status = Literal["added", "removed", "changed"]


class PartChange(Struct, frozen=True):
    source: str
    status: Status
    owners: tuple[str, ...]  # before and after, so that a change of owner reaches both
    delta: int
    patch: str
    withheld: bool  # its text is private


class ActivityChange(Struct, frozen=True):
    name: str
    status: Status
    before: int | None  # tokens, tools included; None if it did not exist or did not compile
    after: int | None
    delta: int | None  # None if a side does not compile
    budget: int | None
    parts: tuple[PartChange, ...]
    notes: tuple[str, ...]  # changes that are in no part
    error: str | None  # why it does not compile now


class Changes(Struct, frozen=True):
    ref: str
    tokenizer: str
    activities: tuple[ActivityChange, ...]
    unchanged: tuple[str, ...]


class _Piece(Struct, frozen=True):
    """A part or a `Tools:` file."""

    text: str
    shown: str  # what may be written out
    owner: str
    private: bool


class _Version(Struct, frozen=True):
    """An activity on one side."""

    pieces: dict[str, _Piece] = {}
    tokens: int | None = None
    budget: int | None = None
    description: str = ""
    error: str | None = None


def changes_since(workspace: Workspace, playbook: str, ref: str, agent: str | None = None) -> Changes:
    """Both sides are counted with today's tokenizer."""
    privacy, tokenizer = privacy_for(workspace, playbook), options(workspace, playbook).tokenizer
    after = dict(_versions(workspace, playbook, agent, privacy, tokenizer))
    with at_revision(workspace, ref, privacy.is_private) as past:
        earlier = _earlier_playbook(workspace, past, playbook)
        before = (
            dict(_versions(past, earlier, agent, privacy, tokenizer))
            if earlier and not privacy.is_private(earlier)
            else {}
        )
    found = {name: _change(name, before.get(name), after.get(name), tokenizer) for name in after | before}
    unchanged = tuple(name for name, change in found.items() if change is None)
    return Changes(ref, tokenizer, tuple(filter(None, found.values())), unchanged)


def _earlier_playbook(workspace: Workspace, past: Workspace, playbook: str) -> str | None:
    """The playbook at the same path, or else the one that has been moved away since."""
    if past.observe(playbook) != () and is_playbook(past, playbook):
        return playbook
    gone = set(playbooks(past)) - set(playbooks(workspace))
    return gone.pop() if len(gone) == 1 else None


def _versions(
    workspace: Workspace, playbook: str, agent: str | None, privacy: Privacy, tokenizer: str
) -> Iterator[tuple[str, _Version]]:
    for name in activity_names(workspace, playbook):
        context = activity_context(workspace, playbook, (name,), agent)
        if error := privacy.failure(context, workspace):
            yield name, _Version(budget=context.budget, error=error)
            continue
        written = activities(workspace, playbook)[name].description
        description = " ".join(written.text.split()) if written else ""
        tokens = replace(context, tokenizer=tokenizer).total_tokens
        yield name, _Version(dict(_pieces(workspace, context, privacy)), tokens, context.budget, description)


def _pieces(workspace: Workspace, context: Context, privacy: Privacy) -> Iterator[tuple[str, _Piece]]:
    for part in context.parts:
        private = privacy.is_private(part.node.path)
        owner = "" if private or part.node.shape is Shape.REGISTRY else traits(workspace, part.node.path).owner
        yield part.source, _Piece(part.text, privacy.public_text([part]).partition("\n")[2], owner, private)
    for tools in context.tools:
        shown = "\n".join(tool.text for tool in tool_definitions(workspace, tools.path))
        yield f"Tools: {workspace.label(tools.path)}", _Piece(tools.text, shown, "", privacy.is_private(tools.path))


def _change(name: str, before: _Version | None, after: _Version | None, tokenizer: str) -> ActivityChange | None:
    old, new = before or _Version(), after or _Version()
    comparable = not (old.error or new.error)
    parts = tuple(_part_changes(old, new, tokenizer)) if comparable else ()
    notes = tuple(_notes(old, new)) if before and after and not new.error else ()
    if before and after and not (parts or notes or new.error):
        return None
    delta = (new.tokens or 0) - (old.tokens or 0) if comparable else None
    status = _status(before, after)
    return ActivityChange(name, status, old.tokens, new.tokens, delta, new.budget, parts, notes, new.error)


def _part_changes(before: _Version, after: _Version, tokenizer: str) -> Iterator[PartChange]:
    absent = _Piece("", "", "", private=False)
    for source in after.pieces | before.pieces:
        old, new = before.pieces.get(source, absent), after.pieces.get(source, absent)
        if old.text != new.text:
            owners = tuple(dict.fromkeys(filter(None, f"{old.owner}, {new.owner}".split(", "))))
            delta = count(new.text, tokenizer) - count(old.text, tokenizer)
            withheld = old.private or new.private
            status = _status(before.pieces.get(source), after.pieces.get(source))
            yield PartChange(source, status, owners, delta, "" if withheld else patch(old.shown, new.shown), withheld)


def _notes(before: _Version, after: _Version) -> Iterator[str]:
    if before.error:
        yield "It did not compile before."
        return
    if [key for key in before.pieces if key in after.pieces] != [key for key in after.pieces if key in before.pieces]:
        yield "Its parts are in another order."
    if before.description != after.description:
        yield "Its description changed."
    if before.budget != after.budget:
        yield f"Its budget went from {before.budget or 'none'} to {after.budget or 'none'}."


def _status(before: object, after: object) -> Status:
    return "added" if before is None else "removed" if after is None else "changed"
