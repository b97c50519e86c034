"""`playbook-ls graph`."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from playbook_ls.cli.arguments import add_playbook, add_workspace, find_playbook, open_indexed_workspace
from playbook_ls.cli.terminal import print_json, print_verbatim
from playbook_ls.review.drawing import dot, mermaid
from playbook_ls.review.graph import dependency_graph

DRAWINGS = {"mermaid": mermaid, "dot": dot}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=(*DRAWINGS, "json"), default="mermaid")
    add_playbook(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    workspace = open_indexed_workspace(arguments)
    graph = dependency_graph(workspace, find_playbook(workspace, arguments))
    if arguments.format == "json":
        nodes = [replace(node, path=workspace.label(node.path), line=node.line + 1) for node in graph.nodes]
        print_json({"nodes": nodes, "edges": graph.edges})
    else:
        print_verbatim(DRAWINGS[arguments.format](graph))
    return 0
