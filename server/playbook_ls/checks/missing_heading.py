"""The file exists, but the `#section` does not.

Anchors are GitHub's: the title in lower case, without punctuation, each space a hyphen. So a dash between spaces
leaves two hyphens, and a repeated title gets `-1`. An HTML heading, `id` or `name` counts too. In a playbook item,
a `requires` entry or a compiled import this is an error, since the compile fails; elsewhere it is a warning.

```markdown
## Groups — ten or more

[the group rules](#groups-ten-or-more)  <!-- the anchor is #groups--ten-or-more -->
```

The quick fix changes the reference to the nearest heading.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.references.evidence import near_misses
from playbook_ls.references.expansion import is_compiled
from playbook_ls.references.mending import change_to
from playbook_ls.references.nearest import replacement
from playbook_ls.references.resolver import Fault
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    nearest: dict[tuple[str | None, str], str | None] = {}
    for reference, resolution in near_misses(workspace, path, Fault.MISSING_HEADING):
        if (key := (resolution.path, reference.written)) not in nearest:
            nearest[key] = replacement(workspace, path, reference, resolution)
        near = nearest[key]
        advice = f"Did you mean `{near}`?" if near else "Add the heading or correct the link."
        file = f"`{reference.target}`" if reference.target else "This file"
        message = f"{file} has no heading `#{reference.fragment}`, so the agent will not find that section. {advice}"
        fixes = (change_to(path, reference, near),) if near else ()
        fails = reference.declared or (resolution.hard and is_compiled(workspace, path, reference))
        yield Diagnostic(reference.span, Severity.ERROR if fails else Severity.WARNING, message, (), fixes)
