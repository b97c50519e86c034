"""An `Example:` request fits another activity clearly better than the one it stands under.

The example is held against each activity's name, description and other examples; it never votes for itself. Put
its words into the description, or move it to the activity that should get it. An example that fits no activity, or
two about equally, is not reported.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.references.graph import activities
from playbook_ls.routing.examples import misrouted
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    if not workspace.document(path).playbook:
        return
    for activity, example, misfit in misrouted(workspace, path):
        words = ", ".join(f'"{word}"' for word in misfit.words[:5])
        message = (
            f"This example fits `{misfit.winner}` clearly better than `{activity.name}` ({words}), so such a request "
            f"may get the wrong instructions. Use its words in the description of `{activity.name}`, or move it."
        )
        winner = activities(workspace, path)[misfit.winner].heading.span
        related = (Related(path, winner, f"`{misfit.winner}` fits it better"),)
        yield Diagnostic(example.span, Severity.WARNING, message, related)
