"""The file exists, but the `#section` does not."""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.references.nearest import replacement
from playbook_ls.references.resolver import Fault, with_fault
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for reference, resolution in with_fault(workspace, path, Fault.MISSING_HEADING):
        near = replacement(workspace, path, reference, resolution)
        advice = f"Did you mean `{near}`?" if near else "Add the heading or correct the link."
        message = f"There is no heading `#{reference.fragment}`, so the agent will not find that section. {advice}"
        yield Diagnostic(reference.span, Severity.ERROR if resolution.hard else Severity.WARNING, message)
