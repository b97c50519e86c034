"""The results of the commands, as JSON. Lines count from 1."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from playbook_ls.compiler.compile import single_activity
from playbook_ls.compiler.context import Context
from playbook_ls.compiler.locations import failure_span, node_span
from playbook_ls.compiler.options import options, traits
from playbook_ls.compiler.parts import TEXTS
from playbook_ls.compiler.tokenizers import unavailable
from playbook_ls.compiler.walk import Walk
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.lsp.files import File, Files
from playbook_ls.references.graph import Node, Shape, activities, activity_names
from playbook_ls.references.reach import instruction_files
from playbook_ls.routing.entries import place
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.roles import is_playbook

if TYPE_CHECKING:
    from playbook_ls.routing.router import Routing

Json = dict[str, Any]


def _place(file: File, path: str, line: int) -> Json:
    return {"uri": file.other(path).uri, "line": line + 1}


def preview(file: File, context: Context) -> Json:
    workspace, view = file.workspace, context.to_json()
    for entry, part in zip(view["parts"], context.parts, strict=True):
        entry |= _place(file, part.node.path, node_span(workspace, part.node).line)
        entry |= {"text": part.text, "prefix": part.prefix}
    return view | {
        "total": context.total_tokens,
        "budget": context.budget,
        "notes": list(context.notes),
        "agents": _agents(file, context),
        "errors": [
            {"message": failure.message} | _place(file, failure.node.path, failure_span(workspace, failure).line)
            for failure in context.failures
        ],
        "tools": [
            {"source": workspace.label(tools.path), "tokens": context.tokens_of(tools)} | _place(file, tools.path, 0)
            for tools in context.tools
        ],
    }


def _agents(file: File, context: Context) -> list[str]:
    """The agents for which these activities compile differently."""
    if not is_playbook(file.workspace, file.path):
        return []
    roots = [Node(Shape.ACTIVITY, file.path, name) for name in (ALWAYS, *context.activities)]
    texts = [node for node in Walk(file.workspace, None).reach(roots) if node.shape in TEXTS]
    return sorted({agent for node in texts for agent in traits(file.workspace, node.path).agents} - {"*"})


def preview_page(context: Context) -> str:
    """The context under a head that gives its cost, and says what is missing from it."""
    budget = f" of a budget of {context.budget:,}" if context.budget else ""
    head = [f"ERROR: {failure.message}" for failure in context.failures]
    head += ["What follows is incomplete, and no agent gets it."] * bool(context.failures)
    head += [
        f"{', '.join(context.activities) or 'Context'}: {context.total_tokens:,} {context.tokenizer} tokens{budget}"
    ]
    head += [f"{context.tokens_of(part):>7,}  {part.layer:<12}  {part.source}" for part in context.parts]
    head += [f"{context.tokens_of(tools):>7,}  {'tools':<12}  {tools.path}" for tools in context.tools]
    return "".join(f"    {line}\n" for line in (*head, *context.notes)) + "\n" + context.text


def outline(files: Files) -> Json:
    roots = [File(files, folder, "") for folder in files.folders]
    found = {root.other(path).uri: root.other(path) for root in roots for path in playbooks(root.workspace)}
    return {
        "playbooks": [_playbook(file) for file in found.values()],
        "instruction_files": sum(len(instruction_files(root.workspace)) for root in roots),
    }


def _playbook(file: File) -> Json:
    workspace, path = file.workspace, file.path
    tokenizer, entries = options(workspace, path).tokenizer, []
    for name in activity_names(workspace, path):
        activity, context = activities(workspace, path)[name], single_activity(workspace, path, name)
        error = context.failures[0].message if context.failures else unavailable(tokenizer)
        entries.append(
            {
                "name": name,
                "description": activity.description.text if activity.description else "",
                "line": activity.span.line + 1,
                "end_line": activity.span.end_line,
                "tokens": None if error else context.total_tokens,
                "budget": context.budget,
                "error": error,
            }
        )
    return {"uri": file.uri, "source": path, "tokenizer": tokenizer, "activities": entries}


def graph(file: File, playbook: str | None) -> Json:
    from playbook_ls.review.graph import dependency_graph

    found = dependency_graph(file.workspace, playbook)
    nodes = [asdict(node) | _place(file, node.path, node.line) for node in found.nodes]
    return {"nodes": nodes, "edges": [asdict(edge) for edge in found.edges]}


def route(file: File, routing: "Routing") -> Json:
    view = routing.to_json()
    for row, ranked in zip(view["ranking"], routing.ranking, strict=True):
        row |= _place(file, ranked.entry.path, place(file.workspace, ranked.entry).line)
    return view
