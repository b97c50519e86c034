"""Which sections of a PLAYBOOK.md are `Always` and the activities."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from playbook_ls.documents.activities import NO_HEADING
from playbook_ls.documents.document import Activity, Phrase, Playbook, Problem
from playbook_ls.documents.reference import Form
from playbook_ls.documents.span import Span

# Stands for `Always` where an activity's name is expected. No heading has this slug.
ALWAYS = "Always"


def assemble_playbook(sections: Sequence[Activity]) -> tuple[Playbook, list[Activity]] | None:
    """The playbook and the sections that are no part of it, or None without an `Activities` heading."""
    always: list[Activity] = []
    activities: list[Activity] = []
    others: list[Activity] = []
    problems: list[Problem] = []
    title: Activity | None = None
    for section in sections:
        level = section.heading.level
        if title and level <= title.heading.level:
            title = None
        if section.name in ("always", "activities") and (title is None or title.name == "always"):
            title, current = section, None
            (always if section.name == "always" else others).append(section)
        elif title is None:
            others.append(section)
        elif title.name == "always":
            always.append(_as_prose(section))
        elif current and level > current.heading.level:
            activities[-1] = _merged(activities[-1], _as_prose(section), problems)
        else:
            activities.append(current := section)
    if not any(section.name == "activities" for section in others):
        return None
    for section in others:
        problems += _stray_items(section)
        if section.name == "activities" and section.problems and not activities:
            message = (
                "A list here makes no activities, so an agent has none to ask for. Give each a heading below this."
            )
            problems.append(Problem(message, section.heading.span, fatal=False))
    return Playbook(_always(always, problems), tuple(activities), tuple(problems)), others


def _as_prose(section: Activity) -> Activity:
    """A subsection: its heading and opening are instructions, if it has any."""
    prose = (*filter(None, [section.description]), *section.prose)
    heading = Phrase(f"{'#' * section.heading.level} {section.heading.markup}", section.heading.span)
    return replace(section, description=None, prose=(heading, *prose) if prose else ())


def _merged(first: Activity, second: Activity, problems: list[Problem]) -> Activity:
    if first.budget and second.budget:
        problems.append(Problem("This activity already has a budget. Keep one of them.", second.heading.span, False))
    return replace(
        first,
        span=Span(first.span.line, 0, second.span.end_line, 0),
        requires=first.requires + second.requires,
        prose=(*first.prose, *filter(None, [second.description]), *second.prose),
        budget=first.budget or second.budget,
        without=first.without + second.without,
        examples=first.examples + second.examples,
        problems=first.problems + second.problems,
    )


def _always(sections: list[Activity], problems: list[Problem]) -> Activity | None:
    if not sections:
        return None
    always = Activity(ALWAYS, sections[0].heading, sections[0].span)
    for section in sections:
        always = _merged(always, section, problems)
    misplaced = [phrase.span for phrase in always.without + always.examples]
    misplaced += [always.heading.span] if always.budget else []
    message = "`Budget:`, `Without:` and `Example:` belong to an activity. A budget for all goes in the frontmatter."
    found = always.problems + tuple(Problem(message, span) for span in misplaced)
    return replace(always, budget=None, without=(), examples=(), problems=found)


def _stray_items(section: Activity) -> Iterator[Problem]:
    """A list outside `Always` and the activities is for readers, unless it is plainly a list of items."""
    if mistyped := [problem for problem in section.problems if problem.message == NO_HEADING]:
        yield from mistyped
        return
    items = [found for found in section.requires if found.declared]
    keyed = section.budget or section.without or any(item.form is not Form.LINK for item in items)
    for_readers = section.problems or section.name.startswith(("see-", "further-", "related", "links", "references"))
    if keyed or (not for_readers and any(item.target for item in items)):
        message = (
            "The items in this section reach no agent. "
            "Put them under `Always`, or under a heading one level below `Activities`."
        )
        yield Problem(message, section.heading.span, fatal=False)
