"""A compiler for the Markdown that instructs AI agents. `Playbook` is where the Python API starts."""

# Every command imports this file, so it loads nothing, not even `typing`, until a name is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from playbook_ls.api import Activity, Context, Part, Playbook
    from playbook_ls.errors import CompileError, PlaybookError, UsageError
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("playbook_ls.errors" if name.endswith("Error") else "playbook_ls.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = ["Activity", "CompileError", "Context", "Part", "Playbook", "PlaybookError", "UsageError"]
