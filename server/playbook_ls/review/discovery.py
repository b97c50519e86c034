"""What compiling saves: each activity beside an agent that finds and reads the same files by itself."""

from collections.abc import Iterator

from msgspec import Struct

from playbook_ls.compiler.context import Context
from playbook_ls.compiler.options import options
from playbook_ls.compiler.texts import file_lines
from playbook_ls.compiler.tokenizers import count
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.references.graph import Node, Shape, edges, label
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace


class Discovery(Struct, frozen=True):
    """The least that reading costs: no wrong turn, no file twice, all known files asked for at once."""

    calls: int
    rounds: int  # of calls that must wait for each other
    tokens: int  # of the files as they are, without what a tool adds around them
    routing_tokens: int  # of those, the playbook, frontmatter and lines of imports


def discovery(workspace: Workspace, playbook: str, context: Context) -> Discovery:
    """What it takes to read what `context` holds. A pointer's file is read by neither side."""
    tokenizer, rounds = context.tokenizer, dict(_rounds(workspace, playbook, context.activities))
    registries = [part for part in context.parts if part.node.shape is Shape.REGISTRY]
    read = [part.node for part in context.parts if not part.pointer and part not in registries]
    files = {playbook: 1}
    for node in sorted(read, key=rounds.__getitem__):
        files.setdefault(node.path, rounds[node])
    # A folder is listed if a file that is read was reached through it.
    steps = {step for part in context.parts if not part.pointer for step in part.via}
    listed = [node for node in rounds if node.shape is Shape.FOLDER and label(workspace, node) in steps]
    calls = [*files.values(), *(rounds[node] for node in (*listed, *(part.node for part in registries)))]
    tokens = sum(_file_tokens(workspace, path, tokenizer) for path in files) + sum(map(context.tokens_of, registries))
    routing = sum(count(_routing_text(workspace, path), tokenizer) for path in files)
    return Discovery(len(calls), max(calls), tokens, routing)


def library_tokens(workspace: Workspace, playbook: str) -> int:
    """What it costs to load every instruction file instead of choosing."""
    tokenizer = options(workspace, playbook).tokenizer
    return sum(_file_tokens(workspace, path, tokenizer) for path in instruction_files(workspace))


def _rounds(workspace: Workspace, playbook: str, names: tuple[str, ...]) -> Iterator[tuple[Node, int]]:
    """Each node with the first round in which the agent can have it."""
    current = [Node(Shape.ACTIVITY, playbook, name) for name in (ALWAYS, *names)]
    seen: set[Node] = set()
    opened: set[str] = set()
    number = 1
    while current:
        opened.update(node.path for node in current if node.shape is not Shape.REGISTRY)
        following: list[Node] = []
        for node in current:
            if node not in seen:
                seen.add(node)
                yield node, number
                for target in filter(None, (edge.target for edge in edges(workspace, node))):
                    at_hand = target.path in opened and target.shape is not Shape.REGISTRY
                    (current if at_hand else following).append(target)
        current, number = following, number + 1


@derived
def _file_tokens(workspace: Workspace, path: str, tokenizer: str) -> int:
    return count("\n".join(workspace.lines(path)), tokenizer)


@derived
def _routing_text(workspace: Workspace, path: str) -> str:
    if is_playbook(workspace, path):
        return "\n".join(workspace.lines(path))
    pairs = zip(workspace.lines(path), file_lines(workspace, path), strict=False)
    return "".join(f"{line}\n" for line, compiled in pairs if compiled is None)
