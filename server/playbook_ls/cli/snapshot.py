"""`playbook-ls snapshot`."""

from argparse import ArgumentParser, Namespace

from playbook_ls.errors import UsageError


def configure(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    raise UsageError("`snapshot` is not written yet.")
