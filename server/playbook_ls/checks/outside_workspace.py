"""A playbook item, a `requires` entry or an import leads out of the workspace, by its path or through a symlink.

The file is not read and the compile fails: otherwise a repository that you cloned could put any of your files
into an agent's context. Move the file into the workspace. To share a folder between repositories, allow it with
`--allow FOLDER` or in [your own settings](../settings.md#your-own-settings); nothing in the repository can.

An import that no playbook compiles is a warning, since a host may load it after asking the user. One from `~/` is a
hint in a personal file, a skill or a command.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.references.expansion import expanders, is_compiled
from playbook_ls.references.graph import Shape, edges, hard_targets
from playbook_ls.references.requirements import is_foreign
from playbook_ls.references.resolver import Fault, with_fault
from playbook_ls.workspace.workspace import Workspace

_ADVICE = "so it is not read and the agent will not get it. Move it in, or allow its folder in your own settings."
_UNCOMPILED = (
    "so it is not read or checked, and the agent gets it only on a machine that has it. "
    "Move it in, or allow its folder in your own settings."
)


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for reference, _ in with_fault(workspace, path, Fault.OUTSIDE):
        opening = f"`{reference.written}` is outside the workspace,"
        is_required = reference.declared and not is_foreign(workspace, path, reference)
        if is_required or is_compiled(workspace, path, reference):
            yield Diagnostic(reference.span, Severity.ERROR, f"{opening} {_ADVICE}")
        elif not reference.declared:
            # A personal file, or a command that is installed in the home folder, is meant to reach there.
            is_meant = reference.target.startswith("~/") and (".local." in path or not expanders(workspace, path))
            severity = Severity.HINT if is_meant else Severity.WARNING
            yield Diagnostic(reference.span, severity, f"{opening} {_UNCOMPILED}")
    for reference, folder in hard_targets(workspace, path, Shape.FOLDER):
        for edge in edges(workspace, folder):
            if edge.target and not workspace.may_read(edge.target.path):
                message = f"`{reference.written}` holds a symlink to {workspace.label(edge.target.path)}, {_ADVICE}"
                yield Diagnostic(reference.span, Severity.ERROR, message)
