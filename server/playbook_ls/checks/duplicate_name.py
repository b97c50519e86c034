"""Two activities of a playbook, or two skills or agents in one place, have the same name.

A name reaches only one of them. For files, the order of the folder decides which, so each of them is marked. Give
each a name of its own, or merge them.

```markdown
### Write tests
### write-tests
```

A copy of a skill in another host's folder or in another plugin is no duplicate, and neither is one file that two
paths reach. Where a host has a rule for which one wins, the other gets `shadowed-skill`.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.document import Activity, Playbook
from playbook_ls.documents.span import START, Span
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.namesakes import namesakes
from playbook_ls.loading.readers import readers
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found = role(workspace, path)
    if found and found.kind is Kind.PLAYBOOK and (playbook := workspace.document(path).playbook):
        yield from _activities(path, playbook)
    elif found and found.kind in (Kind.SKILL, Kind.AGENT) and (others := namesakes(workspace, found.kind).get(path)):
        name = workspace.document(path).setting("name")
        hosts = readers(workspace, path)
        message = (
            f"`{name}` is also the name of {', '.join(f'`{workspace.label(other)}`' for other in others)}, so "
            f"{hosts[0].host.title if hosts else 'a host'} may give the agent the wrong {found.kind}, or only one. "
            "Give each a name of its own."
        )
        related = tuple(Related(other, _name_span(workspace, other), f"also named `{name}`") for other in others)
        # Only where an agent's name is its identity is one of them certainly lost.
        certain = any(reader.installed and (schema := reader.host.frontmatter.get(Kind.AGENT)) and schema.skips
                      for reader in hosts if found.kind is Kind.AGENT)  # fmt: skip
        yield Diagnostic(_name_span(workspace, path), Severity.ERROR if certain else Severity.WARNING, message, related)


@compared
def _name_span(workspace: Workspace, path: str) -> Span:
    field = workspace.document(path).field("name")
    return field.value.span if field else START


def _activities(path: str, playbook: Playbook) -> Iterator[Diagnostic]:
    first: dict[str, Activity] = {}
    for activity in playbook.activities:
        if activity.name and (other := first.setdefault(activity.name, activity)) is not activity:
            message = (
                f"There is already an activity `{activity.name}`, so no agent can ask for this one. "
                "Rename it, or merge the two."
            )
            related = (Related(path, other.heading.span, f"the first `{activity.name}`"),)
            yield Diagnostic(activity.heading.span, Severity.ERROR, message, related)
