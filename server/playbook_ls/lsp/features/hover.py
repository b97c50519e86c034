"""Not written yet."""

from playbook_ls.lsp.server import Server


def register(server: Server) -> None:
    pass
