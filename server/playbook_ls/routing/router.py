"""Ranks activities or skills for a request. It stands in for the model's choice, and does not predict it."""

import os
from functools import cached_property
from typing import Any

from msgspec import Struct

from playbook_ls.errors import UsageError
from playbook_ls.hosts.host import Kind
from playbook_ls.references.graph import activities
from playbook_ls.routing.entries import Entry, entries_in
from playbook_ls.wording.embedding import ModelUnavailable, similarities
from playbook_ls.wording.ranking import Match, Ranker, bag, plain_text
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import files_of, skills_from_elsewhere
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import BUILT_IN_SKILLS, Workspace

# Beside the model's cosine, which stays below 1.
_WORDS_WEIGHT = 0.015
_DECIDING_WORDS = 5


class Ranked(Struct, frozen=True, gc=False):
    entry: Entry
    score: float
    words: tuple[str, ...]  # of the request; the one that added most comes first


class Routing(Struct, frozen=True):
    task: str
    ranking: tuple[Ranked, ...]  # every entry, the best first
    note: str = ""  # why the embedding model was not used, though it was asked for

    @property
    def margin(self) -> float:
        """The winner's lead."""
        first, second, *_ = [*(ranked.score for ranked in self.ranking[:2]), 0.0]
        return round(first - second, 3)

    def to_json(self) -> dict[str, Any]:
        ranking = [{"name": one.entry.name, "score": one.score, "words": one.words} for one in self.ranking]
        return {"task": self.task, "ranking": ranking, "margin": self.margin}


class Router:
    """A snapshot that no longer reads the workspace, so `route` can wait for the model in another thread."""

    def __init__(self, examples: dict[Entry, list[str]], model: str | None) -> None:
        self.model = model
        self._examples = examples
        self._ranker = Ranker(bag(entry.name, entry.description, given) for entry, given in examples.items())
        self._note = ""

    def route(self, task: str) -> Routing:
        matches = {match.entry: match for match in self._ranker.rank(task)}
        meanings = self._similarities(task)
        ranking = []
        for number, entry in enumerate(self._examples):
            match = matches.get(number) or Match(number, 0.0, {})
            score = meanings[number] + _WORDS_WEIGHT * match.score if meanings else match.score
            words = sorted(match.words, key=match.words.__getitem__, reverse=True)[:_DECIDING_WORDS]
            ranking.append(Ranked(entry, round(score, 3), tuple(words)))
        return Routing(task, tuple(sorted(ranking, key=lambda ranked: -ranked.score)), self._note)

    def _similarities(self, task: str) -> list[float]:
        if self.model and not self._note and task.strip():
            try:
                return similarities(self.model, task, self._texts)
            except ModelUnavailable as error:
                self._note = f"Ranked by words alone: {error}"
        return []

    @cached_property
    def _texts(self) -> tuple[str, ...]:
        return tuple(plain_text(entry.name, entry.description, given) for entry, given in self._examples.items())


@derived
def router(workspace: Workspace, playbook: str | None) -> Router:
    """For the activities of a playbook, or for the skills if there is none."""
    examples = _skills(workspace) if playbook is None else _activities(workspace, playbook)
    if not examples:
        lack = "There are no activities or skills" if playbook is None else f"{playbook} has no activities"
        cause = playbook and workspace.document(playbook).unreadable
        raise UsageError(f"{playbook} {cause}." if cause else f"{lack} to route to.")
    return Router(examples, _model(workspace))


def _activities(workspace: Workspace, playbook: str) -> dict[Entry, list[str]]:
    named = activities(workspace, playbook)
    return {entry: [one.text for one in named[entry.name].examples] for entry in entries_in(workspace, playbook)}


def _skills(workspace: Workspace) -> dict[Entry, list[str]]:
    """One of each name: the shallowest, and the project's before the user's."""
    own = sorted(files_of(workspace, Kind.SKILL), key=lambda path: path.count("/"))
    others = [path for path in skills_from_elsewhere(workspace).values() if not paths.is_within(path, BUILT_IN_SKILLS)]
    named: dict[str, Entry] = {}
    for path in (*own, *others):
        for entry in entries_in(workspace, path):
            named.setdefault(entry.name, entry)
    return {entry: [] for entry in named.values()}


def _model(workspace: Workspace) -> str | None:
    settings = workspace.settings()
    switch = os.environ.get("PLAYBOOK_LS_SEMANTIC", "").lower()
    if not (switch in ("1", "true", "yes", "on") if switch else settings.semantic):
        return None
    source = os.environ.get("PLAYBOOK_LS_SEMANTIC_MODEL") or settings.semantic_model
    folder = workspace.root / os.path.expanduser(source)
    return str(folder) if folder.is_dir() else source
