"""The dependency graph in the languages of Mermaid and Graphviz. Labels stay text in both."""

import re

from playbook_ls.review.graph import Graph, GraphNode

_FAULT_COLOUR = "#d1242f"
_MERMAID_SHAPES = {"activity": "([{}])", "skill": "[[{}]]", "folder": "[/{}/]"}
_DOT_SHAPES = {"activity": "ellipse", "skill": "component", "folder": "folder"}


def mermaid(graph: Graph) -> str:
    names = _names(graph)
    lines = ["flowchart LR"]
    for node in graph.nodes:
        # `#NUMBER;` is Mermaid's character reference.
        text = re.sub(r"[^\w ./()-]", lambda match: f"#{ord(match[0])};", _caption(node))
        shape = _MERMAID_SHAPES.get(node.kind, "[{}]").format(f'"{text}"')
        lines.append(names[node.id] + shape + (":::fault" if _is_faulty(node) else ""))
    lines += (
        f"{names[edge.source]} {'==>|cycle|' if edge.cycle else '-->'} {names[edge.target]}" for edge in graph.edges
    )
    if any(map(_is_faulty, graph.nodes)):
        lines.append(f"classDef fault stroke:{_FAULT_COLOUR},stroke-width:2px")
    return "\n    ".join(lines) + "\n"


def dot(graph: Graph) -> str:
    names, fault = _names(graph), f'color="{_FAULT_COLOUR}"'
    lines = ["digraph dependencies {", "rankdir=LR;"]
    for node in graph.nodes:
        text = re.sub(r'["\\]', r"\\\g<0>", _caption(node)).replace("&", "&amp;")
        colour = f", {fault}" if _is_faulty(node) else ""
        lines.append(f'{names[node.id]} [label="{text}", shape={_DOT_SHAPES.get(node.kind, "box")}{colour}];')
    for edge in graph.edges:
        style = f' [label="cycle", {fault}]' if edge.cycle else ""
        lines.append(f"{names[edge.source]} -> {names[edge.target]}{style};")
    return "\n    ".join(lines) + "\n}\n"


def _names(graph: Graph) -> dict[str, str]:
    return {node.id: f"n{number}" for number, node in enumerate(graph.nodes)}


def _caption(node: GraphNode) -> str:
    return " ".join(node.label.split()) + (" (missing)" if node.kind == "missing" else "") or " "


def _is_faulty(node: GraphNode) -> bool:
    return node.cycle or node.kind == "missing"
