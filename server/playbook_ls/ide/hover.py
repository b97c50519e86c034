"""What a hover says about a reference, an activity or a key, in Markdown."""

import time
from contextlib import suppress

from playbook_ls.compiler.compile import compile_nodes
from playbook_ls.compiler.context import Context
from playbook_ls.compiler.options import traits
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import Span
from playbook_ls.errors import UnreadableError
from playbook_ls.ide.costs import context_cost, context_of
from playbook_ls.ide.cursor import activity_titled, heading_at, is_title
from playbook_ls.ide.definition import followed_at, is_registry
from playbook_ls.ide.keys import describe_key
from playbook_ls.ide.texts import may_show, nearest_playbook, text_of, tokenizer_for, tokens_of
from playbook_ls.ide.usages import node_of, subject_at
from playbook_ls.ide.users import activities_using
from playbook_ls.markup import code, counted, escaped, fenced, listed, opening, paragraphs, shortened
from playbook_ls.references.graph import Node, Shape, activities, activity_names, edges, label
from playbook_ls.references.resolver import Fault, resolve
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.roles import is_playbook, role
from playbook_ls.workspace.workspace import StillIndexing, Workspace

_MOST_PARTS = 20
_MOST_ERRORS = 5


def hover(workspace: Workspace, path: str, line: int, column: int) -> tuple[Span, str] | None:
    if reference := followed_at(workspace, path, line, column):
        resolution = resolve(workspace, path, reference)
        node = Node(Shape.REGISTRY, path) if is_registry(reference) else node_of(workspace, path, reference, resolution)
        # The whole file's figures would pass for those of the section that was meant.
        if node and resolution.fault is not Fault.MISSING_HEADING:
            return reference.span, describe(workspace, path, node, resolution.hard)
    if activity := activity_titled(workspace.document(path), line):
        return activity.heading.span, describe(workspace, path, Node(Shape.ACTIVITY, path, activity.name))
    return describe_key(workspace, path, line, column) or _at_definition(workspace, path, line, column)


def _at_definition(workspace: Workspace, path: str, line: int, column: int) -> tuple[Span, str] | None:
    """On a heading or a `name:`: what it costs and who gets it. Its text is in view already."""
    document, subject = workspace.document(path), subject_at(workspace, path, line, column)
    if subject is None or subject.reference or document.playbook:
        return None
    node = Node(Shape.FILE, path) if is_title(document, heading_at(document, line)) else subject.node
    users = _users(workspace, path, node)
    return (subject.origin, paragraphs(_facts(workspace, path, node), users)) if users else None


def describe(workspace: Workspace, source: str, node: Node, hard: bool = False) -> str:
    """A node as seen from the file `source`. `hard` adds what it takes when it is compiled in."""
    title = _title(workspace, node)
    if node.shape is Shape.ACTIVITY:
        return _activity(workspace, node)
    if not workspace.may_read(paths.child(node.path, "SKILL.md") if node.shape is Shape.FOLDER else node.path):
        return f"{title} is outside the workspace, and is not read."
    if node.shape is Shape.FOLDER and not hard:
        listing = workspace.listing(node.path)
        names = [*(f"{name}/" for name in listing.folders), *listing.files, *listing.links]
        return paragraphs(f"{title} · folder", listed(names, _MOST_PARTS))
    if node.shape in (Shape.FOLDER, Shape.REGISTRY, Shape.TOOLS):
        context = compile_nodes(workspace, [node], nearest_playbook(workspace, source))
        users = _users(workspace, source, node) if node.shape is not Shape.REGISTRY else ""
        return paragraphs(f"{title} · {context_cost(context)}", users, _contents(workspace, context))
    if not may_show(workspace, node.path):
        return f"{title} may hold secrets, so its text is not shown."
    try:
        text = text_of(workspace, node)
    except UnreadableError as error:
        return f"{title} {escaped(str(error))}."
    return paragraphs(
        _facts(workspace, source, node),
        escaped(traits(workspace, node.path).description),
        _as_compiled(workspace, source, node) if hard else "",
        _users(workspace, source, node),
        opening(text, "markdown" if paths.is_markdown(node.path) else "text"),
    )


def _title(workspace: Workspace, node: Node) -> str:
    return f"**{code(label(workspace, node))}**"


def _facts(workspace: Workspace, source: str, node: Node) -> str:
    tokenizer, own, found = tokenizer_for(workspace, source), traits(workspace, node.path), role(workspace, node.path)
    tokens = tokens_of(workspace, node, tokenizer)
    facts = [
        _title(workspace, node),
        found.kind.value if found and not node.name else "",
        "" if tokens is None else f"{tokens:,} {tokenizer} tokens",
        own.layer != own.default_layer and f"layer {code(own.layer)}",
        own.agents and f"only for {listed(own.agents)}",
        own.owner and f"owner {code(own.owner)}",
    ]
    return " · ".join(fact for fact in facts if fact)


def _as_compiled(workspace: Workspace, source: str, node: Node) -> str:
    """Where compiling a file gives something other than its text."""
    context = compile_nodes(workspace, [node], nearest_playbook(workspace, source))
    cost = context_cost(context)
    if cost.errors:
        return paragraphs(f"{cost}:", _errors(cost.errors))
    ways = ["as a pointer"] * any(part.pointer and part.node == node for part in context.parts)
    ways += ["with what it requires"] * bool(edges(workspace, node))
    return f"Compiled {' and '.join(ways)}: {cost}." if ways else ""


def _activity(workspace: Workspace, node: Node) -> str:
    context, activity = context_of(workspace, node.path, node.name), activities(workspace, node.path).get(node.name)
    return paragraphs(
        f"**{code(node.name)}** · {context_cost(context)}",
        escaped(activity.description.text) if activity and activity.description else "",
        "" if node.name == ALWAYS else paragraphs(_users(workspace, node.path, node), _use(workspace, node.name)),
        _contents(workspace, context),
    )


def _contents(workspace: Workspace, context: Context) -> str:
    """The parts with their tokens and the opening, or else the errors."""
    if errors := context_cost(context).errors:
        return _errors(errors)
    rows = [(context.tokens_of(part), part.layer, part.source + " (pointer)" * part.pointer) for part in context.parts]
    rows += [(context.tokens_of(tools), "tools", workspace.label(tools.path)) for tools in context.tools]
    if len(rows) > _MOST_PARTS:
        rest = rows[_MOST_PARTS - 1 :]
        rows[_MOST_PARTS - 1 :] = [(sum(row[0] for row in rest), "", f"{len(rest):,} more parts")]
    digits, width = max((len(f"{row[0]:,}") for row in rows), default=0), max((len(row[1]) for row in rows), default=0)
    table = "\n".join(f"{tokens:>{digits},}  {layer:<{width}}  {shortened(source)}" for tokens, layer, source in rows)
    shown = (part.text for part in context.parts[:_MOST_PARTS] if may_show(workspace, part.node.path))
    return paragraphs(table and fenced(table), opening("".join(shown)))


def _errors(errors: tuple[str, ...]) -> str:
    more = [f"… and {len(errors) - _MOST_ERRORS:,} more"] * (len(errors) > _MOST_ERRORS)
    return fenced("\n".join([*map(shortened, errors[:_MOST_ERRORS]), *more]))


def _users(workspace: Workspace, source: str, node: Node) -> str:
    """While indexing, only of the playbook at hand: a hover should not wait."""
    known = list(filter(None, [nearest_playbook(workspace, source)]))
    with suppress(StillIndexing):
        known = list(dict.fromkeys([*known, *playbooks(workspace)]))
    lines = []
    for playbook in known if not is_playbook(workspace, node.path) or node.shape is Shape.ACTIVITY else ():
        names, where = activities_using(workspace, playbook, node), f" of {code(playbook)}" * (len(known) > 1)
        if len(names) == len(activity_names(workspace, playbook)) > 1:
            lines.append(f"Used by all {len(names):,} activities{where}: {listed(names)}.")
        elif names:
            lines.append(f"Used by {counted(len(names), 'activity', 'activities')}{where}: {listed(names)}.")
    return paragraphs(*lines)


def _use(workspace: Workspace, name: str) -> str:
    from playbook_ls.usage.log import activity_use

    use = activity_use(workspace.root, name)
    if use is None:
        return ""
    last = time.strftime(", last on %Y-%m-%d", time.localtime(use.last_used)) if use.last_used else ""
    return f"Agents chose it in {use.calls:,} of {counted(use.all_calls, 'logged call')}{last}."
