"""`playbook-ls context`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.errors import UsageError


def configure(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    raise UsageError("`context` is not written yet.")
