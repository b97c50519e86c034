"""From the nodes that a walk reached to parts: pointers, remainders, and no text twice."""

from collections.abc import Sequence
from itertools import groupby

from playbook_ls.compiler.context import Chain, Part
from playbook_ls.compiler.options import POINTER_LAYERS, Options, traits
from playbook_ls.compiler.recipes import recipe
from playbook_ls.compiler.texts import excerpt, file_lines, headed, joined, pointer, registry
from playbook_ls.references.graph import Node, Shape, label
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace

TEXTS = (Shape.FILE, Shape.SECTION)


@derived
def own_part(workspace: Workspace, node: Node, options: Options, agent: str | None = None) -> Part | None:
    """The part that a node is by itself; None if it has no text. Raises `UnreadableError`."""
    source = label(workspace, node)
    if node.shape is Shape.REGISTRY:
        return Part(source, "skills", headed(source, registry(workspace, node.path, agent)), node)
    if node.shape is Shape.ACTIVITY:
        prose = recipe(workspace, node.path, node.name).prose
        return Part(source, "rules", headed(source, prose), node) if prose else None
    if node.shape not in TEXTS:
        return None
    file, own = traits(workspace, node.path), excerpt(workspace, node)
    layer = file.layer if file.layer in options.layers else file.default_layer
    too_large = layer in POINTER_LAYERS and own.size > options.pointer_over
    if file.load == "pointer" or (too_large and file.load != "inline"):
        return Part(source, layer, headed(source, pointer(source, file.description, own.size)), node, pointer=True)
    return Part(source, layer, headed(source, own.text), node)


def absorbed(workspace: Workspace, parts: Sequence[Part]) -> dict[Node, Node]:
    """Each section that another of these parts holds, with that part's node."""
    if not any(part.node.shape is Shape.SECTION for part in parts):
        return {}
    merged: dict[Node, Node] = {}
    # A pointer brings no text, so it stands in only for other pointers.
    texts = [((part.node.path, part.pointer), part.node) for part in parts if part.node.shape in TEXTS]
    for _, group in groupby(sorted(texts), key=lambda entry: entry[0]):
        extents = [(excerpt(workspace, node).lines, node) for _, node in group]
        holder, end = None, -1
        for lines, node in sorted(extents, key=lambda extent: (extent[0].start, -extent[0].stop)):
            if holder and lines.stop <= end:
                merged[node] = holder
            else:
                holder, end = node, lines.stop
    return merged


def remainder(workspace: Workspace, part: Part, given: Sequence[Part]) -> Part | None:
    """What is left of a part after the parts of the same file that `Always` brings."""
    whole = excerpt(workspace, part.node).lines
    taken = [excerpt(workspace, other.node).lines for other in given if part.pointer or not other.pointer]
    if any(lines.start <= whole.start and whole.stop <= lines.stop for lines in taken):
        return None
    if part.pointer or not any(lines.start in whole for lines in taken):
        return part
    lines = file_lines(workspace, part.node.path)
    text = joined(None if any(number in other for other in taken) else lines[number] for number in whole)
    return Part(part.source, part.layer, headed(part.source, text, "the rest"), part.node) if text else None


def placed(part: Part, chain: Chain | None, prefix: bool) -> Part:
    return Part(part.source, part.layer, part.text, part.node, chain, part.pointer, prefix)
