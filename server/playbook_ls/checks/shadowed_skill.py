"""Another skill of the same name takes this one's place, or this one takes another's. A hint: it may be on purpose.

| Who | Which wins |
|---|---|
| Claude Code | The user's skill over the project's; a skill over a command |
| Gemini CLI | `.agents/skills` over `.gemini/skills`; the project's over the user's |
| APC | A skill's folder over a flat file; the project's over the user's |
| A playbook's `Skill:` | The project's, then the user's, then the built-in one |

Rename one of them, or replace a copy by a symlink. The user's own skills count only with `--user`.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.headings import folded
from playbook_ls.documents.span import START
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.loading.listing import offered_skills, skill_name
from playbook_ls.loading.readers import readers
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import find_named, names_by_place, skills_from_elsewhere
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import Role, role
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found = role(workspace, path)
    if found and found.kind in (Kind.SKILL, Kind.COMMAND) and (rival := _rival(workspace, path)):
        other, message = rival
        field = workspace.document(path).field("name")
        related = (Related(other, START, "has the same name"),)
        yield Diagnostic(field.value.span if field else START, Severity.HINT, message, related)


@compared
def _rival(workspace: Workspace, path: str) -> tuple[str, str] | None:
    found = role(workspace, path)
    assert found
    for host in (reader.host for reader in readers(workspace, path) if not reader.host.keeps_namesakes):
        for scope in (placement.scope for placement in found.placements if placement.host == host.name):
            winners = _winners(workspace, host, scope)
            if winner := winners.get(path if found.kind is Kind.SKILL else f"/{found.name}"):
                label = workspace.label(winner)
                return (
                    winner,
                    f"{host.title} takes `{label}` instead, so the agent never gets this {found.kind}. Rename one.",
                )
    return _rival_in_playbooks(workspace, path, found) if found.kind is Kind.SKILL else None


@compared
def _winners(workspace: Workspace, host: Host, scope: str) -> dict[str, str]:
    """The skill that takes the place of each shadowed path, and of each `/command`."""
    winners = {}
    for skill, winner in offered_skills(workspace, host, scope):
        if winner is None:
            winners[f"/{skill_name(workspace, host, skill.path, skill.reached)}"] = skill.path
        elif (winner.scope, winner.place) != (skill.scope, skill.place):  # else they are duplicates
            winners[skill.path] = winner.path
    return winners


def _rival_in_playbooks(workspace: Workspace, path: str, found: Role) -> tuple[str, str] | None:
    name = folded(found.name)
    if (other := skills_from_elsewhere(workspace).get(name)) and other != path:
        return other, f"This skill takes the place of `{workspace.label(other)}` wherever `{name}` is asked for."
    if not found.placements or len(names_by_place(workspace, Kind.SKILL).get(name, ())) < 2:
        return None
    other = find_named(workspace, name, found.placements[0].scope + "/")
    # Within one folder, the host's own rule says which is meant.
    if other is None or other == path or paths.is_within(other, found.placements[0].folder):
        return None
    if _fingerprint(workspace, other) == _fingerprint(workspace, path):
        return None
    return other, f"A playbook that asks for `{name}` gets `{other}`, whose text differs. Rename one, or link them."


@compared
def _fingerprint(workspace: Workspace, path: str) -> int:
    return hash(tuple(workspace.lines(path)))
