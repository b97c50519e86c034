"""Errors that a user can act on. Every interface shows their message as it is, with no traceback."""


class PlaybookError(Exception):
    """The base of every error that playbook-ls raises on purpose."""


class UsageError(PlaybookError):
    """The call is wrong: an unknown activity, a missing playbook, a bad setting."""


class CompileError(PlaybookError):
    """The context cannot be compiled whole."""


class UnreadableError(PlaybookError):
    """A file is not text, or is past a limit. The message completes "The file ..."."""
