"""`playbook-ls graph`."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from playbook_ls.cli.arguments import add_playbook, add_workspace, find_playbook, open_workspace
from playbook_ls.cli.remembering import remembering
from playbook_ls.cli.terminal import print_json, print_verbatim, progress
from playbook_ls.review.drawing import dot, mermaid
from playbook_ls.review.graph import dependency_graph
from playbook_ls.workspace.indexing import index

DRAWINGS = {"mermaid": mermaid, "dot": dot}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=(*DRAWINGS, "json"), default="mermaid", help="default: mermaid")
    add_playbook(parser)
    add_workspace(parser)


def run(arguments: Namespace) -> int:
    with remembering(open_workspace(arguments)) as workspace, progress() as show:
        playbook = find_playbook(workspace, arguments)
        if playbook is None:
            index(workspace, show)
        graph = dependency_graph(workspace, playbook)
    if arguments.format == "json":
        nodes = [replace(node, path=workspace.label(node.path), line=node.line + 1) for node in graph.nodes]
        print_json({"nodes": nodes, "edges": graph.edges})
    else:
        print_verbatim(DRAWINGS[arguments.format](graph))
    return 0
