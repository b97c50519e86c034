"""`playbook-ls serve`."""

from argparse import SUPPRESS, ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="talk over standard input and output (always so)")
    parser.add_argument("--clientProcessId", help=SUPPRESS)


def run(arguments: Namespace) -> int:
    from playbook_ls.lsp.main import serve

    return serve()
