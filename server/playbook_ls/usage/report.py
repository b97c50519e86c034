"""What the log says about a playbook: what agents chose, what that cost, and what they might have chosen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache

from msgspec import Struct

from playbook_ls.compiler.options import options
from playbook_ls.compiler.tokenizers import count
from playbook_ls.references.graph import activities, activity_names
from playbook_ls.routing.entries import entries_in
from playbook_ls.usage.log import Call, read_calls, read_texts
from playbook_ls.wording.examples import ExampleIndex
from playbook_ls.workspace.workspace import Workspace


class Tally(Struct, frozen=True):
    name: str
    calls: int
    fresh_contexts: int
    repeats: int
    errors: int
    tokens_sent: int
    tokens_saved: int
    last_used: datetime | None


class Candidate(Struct, frozen=True):
    """A task for which an agent chose otherwise than the descriptions suggest: worth an `Example:` line."""

    task: str
    chosen: tuple[str, ...]
    better: str
    calls: int


class Report(Struct, frozen=True):
    tokenizer: str
    total: Tally
    unknown_receipts: int
    uncounted_calls: int  # Their texts have left the log, so their tokens are missing from the sums.
    activities: list[Tally]  # A call for several counts in full for each.
    skills: list[Tally]
    never_chosen: list[str]
    not_in_playbook: list[str]
    candidates: list[Candidate]


def report(workspace: Workspace, playbook: str | None, since: float = 0) -> Report:
    calls = [call for call in read_calls(workspace.root) if call.time >= since]
    texts = read_texts(workspace.root)
    tokenizer = options(workspace, playbook).tokenizer
    known = activity_names(workspace, playbook) if playbook else {}

    @cache
    def tokens(key: str) -> int:
        return count(texts[key], tokenizer) if key in texts else 0

    def tallies(kind: str) -> list[Tally]:
        found = [_tally(name, group, tokens) for name, group in _by_name(calls, kind).items()]
        return sorted(found, key=lambda tally: (-tally.calls, tally.name))

    chosen = _by_name(calls, "activities")
    return Report(
        tokenizer,
        _tally("all", calls, tokens),
        unknown_receipts=sum(call.context == "unknown" for call in calls),
        uncounted_calls=sum(any(key not in texts for key in call.sent + call.saved) for call in calls),
        activities=tallies("activities"),
        skills=tallies("skill"),
        never_chosen=[name for name in known if name not in chosen],
        not_in_playbook=sorted(chosen.keys() - known.keys()),
        candidates=list(_candidates(workspace, playbook, calls)) if playbook else [],
    )


def _by_name(calls: Sequence[Call], kind: str) -> Mapping[str, list[Call]]:
    groups = defaultdict(list)
    for call in calls:
        for name in call.names if call.kind == kind else ():
            groups[name].append(call)
    return groups


def _tally(name: str, calls: Sequence[Call], tokens: Callable[[str], int]) -> Tally:
    choices = [call for call in calls if call.is_choice]
    return Tally(
        name,
        calls=len(choices),
        fresh_contexts=sum(call.context == "new" for call in choices),
        repeats=sum(call.outcome == "repeat" for call in choices),
        errors=sum(call.outcome == "error" for call in choices),
        tokens_sent=sum(tokens(key) for call in calls for key in call.sent),
        tokens_saved=sum(tokens(key) for call in calls for key in call.saved),
        last_used=datetime.fromtimestamp(int(calls[-1].time), UTC) if calls else None,
    )


def _candidates(workspace: Workspace, playbook: str, calls: Sequence[Call]) -> Iterator[Candidate]:
    """The tasks that `misrouted-example` would report, were they examples of each activity that was chosen."""
    named = activities(workspace, playbook)
    texts = {
        entry.name: (entry.description, *[example.text for example in named[entry.name].examples])
        for entry in entries_in(workspace, playbook)
    }
    index = ExampleIndex()

    def winner_over(name: str, task: str) -> str | None:
        index.update({**texts, name: (*texts[name], task)})
        misfit = index.misfits.get((name, len(named[name].examples)))
        return misfit.winner if misfit else None

    choices = (call for call in calls if call.kind == "activities" and call.is_choice)
    for (task, chosen), times in Counter((call.task, call.names) for call in choices).most_common():
        if task and all(name in texts for name in chosen):
            winners = [winner_over(name, task) for name in chosen]
            if all(winners) and (better := winners[0]):
                yield Candidate(task, chosen, better, times)
