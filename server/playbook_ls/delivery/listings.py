"""The lists that an agent chooses from, one line for each entry."""

from collections.abc import Mapping, Sequence

from playbook_ls.compiler.texts import headed
from playbook_ls.delivery.notes import shorten
from playbook_ls.delivery.pieces import Piece
from playbook_ls.delivery.skills import Skill

_SHORT_DESCRIPTION = 160
_LONG_LIST = 30
_BEST = 10


def activity_lines(activities: Mapping[str, str]) -> str:
    return "".join(f"- {name}: {about}".removesuffix(": ") + "\n" for name, about in activities.items())


def activity_list(activities: Mapping[str, str]) -> Piece:
    return _listing("activities", "Call again with those that fit your task:", activity_lines(activities))


def skill_list(skills: Sequence[Skill], query: str | None) -> Piece:
    if query:
        from playbook_ls.wording.ranking import Ranker, bag

        matches = Ranker(bag(skill.name, skill.description) for skill in skills).rank(query)
        lines = "".join(_skill_line(skills[match.entry], 1024) for match in matches[:_BEST])
        title = "Best first:" if lines else "None fits. Without a query, all are listed."
        return _listing(f"skills for `{query}`", title, lines)
    is_long = len(skills) > _LONG_LIST
    lines = "".join(_skill_line(skill, _SHORT_DESCRIPTION if is_long else 1024) for skill in skills)
    title = "Get one with load_skill." + " A query finds the best few, with their whole descriptions." * is_long
    return _listing("skills", title, lines)


def _skill_line(skill: Skill, longest: int) -> str:
    return f"- {skill.name} ({skill.origin}): {shorten(skill.description, longest)}".removesuffix(": ") + "\n"


def _listing(subject: str, title: str, lines: str) -> Piece:
    source = f"the list of {subject}"
    return Piece.of(source, source, headed(source, f"{title}\n{lines}".rstrip()))
