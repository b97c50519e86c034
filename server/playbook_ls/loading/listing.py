"""The names and descriptions of skills that a host gives the model at the start."""

from collections.abc import Iterator

from playbook_ls.documents.document import Document
from playbook_ls.hosts.host import Host, Kind, Listing
from playbook_ls.hosts.spec import MANUAL_ONLY
from playbook_ls.loading.places import Candidate, candidates
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import declared_name
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import name_by_place
from playbook_ls.workspace.workspace import Workspace


def listed_text(document: Document, listing: Listing) -> str:
    """What a skill says of itself, before any cut."""
    return " ".join(" ".join(document.setting(key) for key in listing.keys).split())


def is_listed(document: Document, host: Host) -> bool:
    return not (document.is_set(MANUAL_ONLY.name) and MANUAL_ONLY in host.frontmatter[Kind.SKILL].keys)


@compared
def entry(workspace: Workspace, host: Host, path: str, reached: str) -> str:
    """A skill's line in the listing; "" if only the user can start it."""
    document = workspace.document(path)
    if not is_listed(document, host):
        return ""
    text = listed_text(document, host.listing)[: host.listing.entry or None]
    return f"- {skill_name(workspace, host, path, reached)}: {text}".removesuffix(": ") + "\n"


@compared
def skill_name(workspace: Workspace, host: Host, path: str, reached: str) -> str:
    declared = "" if host.names_by_place else declared_name(workspace, path)
    return declared or name_by_place(workspace, reached)


def offered_skills(workspace: Workspace, host: Host, folder: str) -> Iterator[tuple[Candidate, Candidate | None]]:
    """Each skill that a host started in `folder` finds, with the namesake that it takes instead, if any."""
    found = list(candidates(workspace, host, folder, Kind.SKILL))
    found.sort(key=lambda skill: paths.is_outside(skill.scope) != host.user_skills_win)
    seen: set[str] = set()
    winners: dict[tuple[str, str], Candidate] = {}
    for skill in found:
        if skill.path not in seen:
            seen.add(skill.path)
            # A skill further down the project gets its folder as a prefix, so it is no namesake.
            scope = "" if paths.is_outside(skill.scope) else skill.scope
            winner = winners.setdefault((scope, skill_name(workspace, host, skill.path, skill.reached)), skill)
            yield skill, None if winner is skill or host.keeps_namesakes else winner
