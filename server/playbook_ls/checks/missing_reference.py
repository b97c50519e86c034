"""A file, an import, a skill or an activity resolves to nothing."""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.edits import replacing
from playbook_ls.references.evidence import was_meant
from playbook_ls.references.nearest import replacement
from playbook_ls.references.resolver import Fault, with_fault
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for reference, resolution in with_fault(workspace, path, Fault.MISSING):
        if resolution.hard or was_meant(workspace, path, reference):
            near = replacement(workspace, path, reference, resolution)
            advice = f"Did you mean `{near}`?" if near else "Create it or correct the reference."
            message = f"`{reference.written}` does not exist, so the agent will not get it. {advice}"
            fixes = (replacing(f"Change to `{near}`", path, reference.span, near),) if near else ()
            yield Diagnostic(
                reference.span, Severity.ERROR if resolution.hard else Severity.WARNING, message, (), fixes
            )
