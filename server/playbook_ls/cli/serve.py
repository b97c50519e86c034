"""`playbook-ls serve`."""

from argparse import SUPPRESS, ArgumentParser, Namespace

from playbook_ls.cli.terminal import explain_waiting


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="talk over standard input and output (always so)")
    parser.add_argument("--clientProcessId", help=SUPPRESS)


def run(arguments: Namespace) -> int:
    from playbook_ls.lsp.main import serve

    explain_waiting("This is the language server, for an editor to start.")
    return serve()
