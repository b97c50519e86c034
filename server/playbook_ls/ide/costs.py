"""What an activity costs, and what each of its items adds."""

from msgspec import Struct

from playbook_ls.compiler.compile import activity_context, single_activity
from playbook_ls.compiler.context import Context
from playbook_ls.compiler.tokenizers import unavailable
from playbook_ls.compiler.walk import Walk
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.span import Span
from playbook_ls.references.graph import Node, Shape, activities, edges
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


class Cost(Struct, frozen=True, gc=False):
    tokenizer: str
    tokens: int | None  # None with errors: a count of what is left would look whole
    budget: int | None
    errors: tuple[str, ...]

    def __str__(self) -> str:
        if self.tokens is None:
            return "Cannot be counted" if unavailable(self.tokenizer) else "Does not compile"
        if self.budget is None:
            return f"{self.tokens:,} {self.tokenizer} tokens"
        excess = f", {self.tokens - self.budget:,} over budget" if self.tokens > self.budget else ""
        return f"{self.tokens:,} / {self.budget:,} {self.tokenizer} tokens{excess}"


def context_of(workspace: Workspace, playbook: str, name: str) -> Context:
    """An activity, or `Always` alone."""
    return activity_context(workspace, playbook, ()) if name == ALWAYS else single_activity(workspace, playbook, name)


def context_cost(context: Context) -> Cost:
    messages = [unavailable(context.tokenizer), *(failure.message for failure in context.failures)]
    errors = tuple(dict.fromkeys(filter(None, messages)))
    return Cost(context.tokenizer, None if errors else context.total_tokens, context.budget, errors)


@derived
def activity_cost(workspace: Workspace, playbook: str, name: str) -> Cost:
    return context_cost(context_of(workspace, playbook, name))


class Addition(Struct, frozen=True, gc=False):
    tokens: int
    note: str = ""

    def __str__(self) -> str:
        return f"+{self.tokens:,} tokens" + (f" ({self.note})" if self.note else "")


def additions(workspace: Workspace, playbook: str, first_line: int, last_line: int) -> list[tuple[Span, Addition]]:
    """What each item on these lines adds to `Always` and the items above it. A broken item has no figure."""
    found: list[tuple[Span, Addition]] = []
    for name, activity in activities(workspace, playbook).items():
        if activity.span.line <= last_line and first_line < activity.span.end_line:
            node = Node(Shape.ACTIVITY, playbook, name)
            hard = {edge.reference for edge in edges(workspace, node)}
            spans = [item.span for item in activity.requires if item.unplaced() in hard]
            added = zip(spans, _additions(workspace, node), strict=False)
            found += [(span, each) for span, each in added if each and first_line <= span.end_line <= last_line]
    return found


@derived
def _additions(workspace: Workspace, activity: Node) -> list[Addition | None]:
    context = context_of(workspace, activity.path, activity.name)
    if unavailable(context.tokenizer):
        return []
    tokens = {part.node: context.tokens_of(part) for part in context.parts}
    tokens |= {Node(Shape.TOOLS, tools.path): context.tokens_of(tools) for tools in context.tools}
    pointers = {part.node for part in context.parts if part.pointer}
    failed = {failure.node for failure in context.failures}
    walk = Walk(workspace, None)
    if activity.name != ALWAYS:
        walk.reach([Node(Shape.ACTIVITY, activity.path, ALWAYS)])
    added: list[Addition | None] = []
    for edge in edges(workspace, activity):
        if edge.target is None or (failed and not failed.isdisjoint(Walk(workspace, None).reach([edge.target]))):
            added.append(None)
            continue
        new = walk.reach([edge.target])
        total = sum(tokens.get(node, 0) for node in new)
        note = "pointer" if edge.target in pointers else "" if total else "nothing new"
        added.append(Addition(total, note if new else "already included"))
    return added
