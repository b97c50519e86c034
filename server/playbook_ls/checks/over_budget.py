"""An activity's compiled context and tool definitions take more tokens than its budget.

The message names the largest parts. Link to a section instead of a whole file, give a file `load: pointer`, leave a
layer out with `Without:`, or raise `Budget:`. Nothing is ever cut to fit, and the activity still compiles.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.compiler.compile import single_activity
from playbook_ls.compiler.options import options
from playbook_ls.compiler.recipes import recipe
from playbook_ls.compiler.tokenizers import unavailable
from playbook_ls.references.graph import activities, activity_names
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    if workspace.document(path).playbook:
        # Loading a tokenizer would hold up the first diagnostics.
        workspace.require_index()
        for name, message in _excesses(workspace, path):
            yield Diagnostic(activities(workspace, path)[name].heading.span, Severity.WARNING, message)


@derived
def _excesses(workspace: Workspace, playbook: str) -> list[tuple[str, str]]:
    names = () if unavailable(options(workspace, playbook).tokenizer) else activity_names(workspace, playbook)
    return [(name, message) for name in names if (message := _excess(workspace, playbook, name))]


@derived
def _excess(workspace: Workspace, playbook: str, name: str) -> str | None:
    budget = recipe(workspace, playbook, name).budget or options(workspace, playbook).budget
    if budget is None:
        return None
    context = single_activity(workspace, playbook, name)
    pieces = [(part.source, part) for part in context.parts] + [(tools.path, tools) for tools in context.tools]
    # An o200k token is at least a byte, so a small context needs no tokenizer.
    if context.tokenizer == "o200k" and sum(len(piece.text.encode(errors="replace")) for _, piece in pieces) <= budget:
        return None
    if (total := context.total_tokens) <= budget:
        return None
    largest = sorted(((context.tokens_of(piece), source) for source, piece in pieces), reverse=True)[:3]
    return (
        f"`{name}` takes {total:,} {context.tokenizer} tokens, {total - budget:,} over its budget of {budget:,}. "
        f"Largest: {', '.join(f'{source} ({tokens:,})' for tokens, source in largest)}. "
        "Link to a section, make a file a pointer, or raise the budget."
    )
