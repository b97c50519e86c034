"""The entry points of the compiler. They return what could be compiled; `Context.whole` insists on all of it."""

from collections.abc import Iterable, Sequence

from playbook_ls.compiler.context import Chain, Context, Failure, Part, Tools
from playbook_ls.compiler.options import LAST_LAYER, Options, options
from playbook_ls.compiler.parts import TEXTS, absorbed, own_part, placed, remainder
from playbook_ls.compiler.recipes import recipe
from playbook_ls.compiler.tools import tool_definitions
from playbook_ls.compiler.walk import Walk
from playbook_ls.documents.headings import slug
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.errors import CompileError, UnreadableError, UsageError
from playbook_ls.references.graph import Node, Shape, activity_names, edges, step
from playbook_ls.references.nearest import nearest
from playbook_ls.workspace.discovery import gap_under
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace


def compile_activities(workspace: Workspace, playbook: str, names: Iterable[str], agent: str | None = None) -> Context:
    """`Always` and the named activities, in whatever order they are named. With no names, `Always` alone."""
    known = activity_names(workspace, playbook)
    if not known and (cause := workspace.document(playbook).unreadable):
        raise CompileError(f"{workspace.label(playbook)} {cause}.")
    wanted = {name if name in known else slug(name) for name in names}
    for name in sorted(wanted - known.keys()):
        near = nearest(name, known)
        advice = f"Did you mean `{near}`?" if near else f"It has: {', '.join(list(known)[:30]) or 'none'}."
        raise UsageError(f"{workspace.label(playbook)} has no activity `{name}`. {advice}")
    return activity_context(workspace, playbook, tuple(sorted(wanted, key=known.__getitem__)), agent)


def activity_context(workspace: Workspace, playbook: str, names: tuple[str, ...], agent: str | None = None) -> Context:
    """`compile_activities` for names that are known to exist, in playbook order."""
    chosen = options(workspace, playbook)
    recipes = [recipe(workspace, playbook, name) for name in names]
    without = frozenset.intersection(*(found.without for found in recipes)) if recipes else frozenset()
    groups = [[Node(Shape.ACTIVITY, playbook, ALWAYS)], [Node(Shape.ACTIVITY, playbook, name) for name in names]]
    parts, tools, failures = _Compilation(workspace, chosen, agent).run(groups)
    budgets = [found.budget or chosen.budget or 0 for found in recipes]
    return Context(
        names,
        chosen.tokenizer,
        tuple(part for part in parts if part.layer not in without),
        () if "tools" in without else tools,
        sum(budgets) if budgets and all(budgets) else None,
        failures,
    )


@derived
def single_activity(workspace: Workspace, playbook: str, name: str) -> Context:
    """One existing activity for no agent in particular, remembered: what lenses, hovers and checks show."""
    return activity_context(workspace, playbook, (name,))


def compile_nodes(
    workspace: Workspace, nodes: Sequence[Node], playbook: str | None = None, agent: str | None = None
) -> Context:
    """Any files, sections or folders with what they depend on, by the options of `playbook` if there is one."""
    chosen = options(workspace, playbook)
    parts, tools, failures = _Compilation(workspace, chosen, agent).run([[], list(nodes)])
    return Context((), chosen.tokenizer, parts, tools, None, failures)


class _Compilation:
    def __init__(self, workspace: Workspace, chosen: Options, agent: str | None) -> None:
        self.workspace = workspace
        self.options = chosen
        self.agent = agent
        self.failures: list[Failure] = []
        self.tools: list[Tools] = []

    def run(self, groups: list[list[Node]]) -> tuple[tuple[Part, ...], tuple[Tools, ...], tuple[Failure, ...]]:
        """`groups` are the roots of the shared opening, and those of the rest."""
        workspace = self.workspace
        walk = Walk(workspace, self.agent)
        reached = [walk.reach(roots) for roots in groups]
        self.failures += walk.failures
        own = {node: self.part(node, walk.chains[node]) for nodes in reached for node in nodes}
        opening, rest = (self.merge(roots, nodes, own) for roots, nodes in zip(groups, reached, strict=True))
        given: dict[str, list[Part]] = {}
        for part in opening:
            if part.node.shape in TEXTS:
                given.setdefault(part.node.path, []).append(part)
        parts = [placed(part, walk.chains[part.node], part.layer != LAST_LAYER) for part in opening]
        sources = {part.source for part in opening}
        for part in rest:
            shared = part.node.shape in TEXTS and given.get(part.node.path)
            left = remainder(workspace, part, shared) if shared else part
            if left and left.source not in sources:
                sources.add(left.source)
                parts.append(placed(left, walk.chains[part.node], prefix=False))
        rank = {layer: place for place, layer in enumerate(self.options.layers)}
        parts.sort(key=lambda part: (part.layer == LAST_LAYER, not part.prefix, rank[part.layer]))
        return tuple(parts), tuple(self.tools), tuple(self.failures)

    def merge(self, roots: list[Node], nodes: list[Node], own: dict[Node, Part | None]) -> list[Part]:
        """One group's parts. A file that absorbs a section takes its place, ahead of what depended on it."""
        parts = [part for node in nodes if (part := own[node])]
        merged = absorbed(self.workspace, parts)
        if not merged:
            return parts
        order = Walk(self.workspace, self.agent, merged).reach([merged.get(node, node) for node in (*roots, *nodes)])
        ours = set(nodes)
        return [part for node in order if node in ours and (part := own[node])]

    def part(self, node: Node, chain: Chain | None) -> Part | None:
        """A node's part, noting its tools and whatever keeps it from being compiled."""
        workspace = self.workspace
        causes: list[str] = []
        try:
            if node.shape is Shape.TOOLS:
                self.tools.append(
                    Tools(node.path, "".join(tool.text for tool in tool_definitions(workspace, node.path)))
                )
            elif node.shape is Shape.ACTIVITY:
                causes += _recipe_problems(workspace, node, self.options)
            elif node.shape is Shape.FOLDER and (gap := gap_under(workspace, node.path)):
                causes.append(f"{gap}.")
            elif node.shape is Shape.FOLDER and not edges(workspace, node):
                causes.append("The folder holds no Markdown.")
            elif node.shape is Shape.FILE and is_playbook(workspace, node.path):
                causes.append("A playbook cannot be compiled in whole. Link to one of its activities.")
            part = own_part(workspace, node, self.options, self.agent)
        except UnreadableError as error:
            part, causes = None, [f"The file {error}."]
        for cause in causes:
            self.failures.append(Failure(f"{' → '.join(Chain(step(workspace, node), chain).steps())}: {cause}", node))
        return part


def _recipe_problems(workspace: Workspace, node: Node, chosen: Options) -> list[str]:
    found = recipe(workspace, node.path, node.name)
    unknown = sorted(found.without - {*chosen.layers, "tools"})
    return [*found.problems, *(f"`Without:` names no layer: `{layer}`." for layer in unknown)]
