"""From a request to its pieces, by the one compiler and as the files are now."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from playbook_ls.compiler.compile import compile_activities
from playbook_ls.compiler.context import Part
from playbook_ls.compiler.parts import TEXTS
from playbook_ls.delivery.freshness import Fresh
from playbook_ls.delivery.listings import activity_list, skill_list
from playbook_ls.delivery.pieces import Piece
from playbook_ls.delivery.receipts import Request
from playbook_ls.delivery.skills import Skills
from playbook_ls.documents.headings import folded
from playbook_ls.errors import CompileError, PlaybookError, UsageError
from playbook_ls.references.graph import Shape, activities, activity_names
from playbook_ls.workspace.catalog import default_playbook
from playbook_ls.workspace.workspace import Workspace

_NO_PLAYBOOK = "There is no PLAYBOOK.md with an `Activities` heading in {}. `playbook-ls init` drafts one."


class Library:
    def __init__(
        self,
        workspace: Workspace,
        agent: str | None = None,
        find_playbook: Callable[[Workspace], str | None] = default_playbook,
    ) -> None:
        self.agent = agent
        self._workspace = workspace
        self._find_playbook = find_playbook
        self._fresh = Fresh(workspace)
        self._skills = Skills(workspace, agent)

    def activities(self) -> dict[str, str]:
        """Each name with its description; none while there is no playbook. Cheap enough to poll."""
        self._fresh.begin_call()
        return self._fresh.get("descriptions", self._descriptions)

    def patrol(self) -> None:
        self._fresh.patrol()

    def compile(self, request: Request) -> tuple[Request, Sequence[Piece], str]:
        """Begins a call. Gives the request as the playbook spells it, its pieces, and a line to say beside them."""
        self._fresh.begin_call()
        if request.kind == "activities":
            return *self._activities(request.names), ""
        if request.kind == "activity-list":
            self._fresh.sweep()
            self._playbook()
            return request, [activity_list(self._descriptions())], ""
        self._look_at_skills()
        if request.kind == "skill-list":
            return request, [skill_list(self._skills.all(), "".join(request.names))], ""
        skill = self._skills.named(request.names[0])
        pieces = _pieces(self._skills.parts(skill, self._playbook_if_any()))
        return Request("skill", (folded(request.names[0]),)), pieces, f"Skill: {skill.name} ({skill.origin})\n"

    def recompile(self, request: Request) -> Sequence[Piece] | None:
        """An earlier request, within the call that `compile` began: no pieces if it is gone, None if it is broken."""
        try:
            if request.kind == "activities":
                known = self._fresh.get("descriptions", self._descriptions)
                names = tuple(name for name in request.names if name in known)
                # A playbook without any activity is more likely half saved than meant to withdraw everything.
                return self._activities(names)[1] if names else () if known else None
            self._look_at_skills()
            skill = self._skills.find(request.names[0])
            return _pieces(self._skills.parts(skill, self._playbook_if_any())) if skill else ()
        except PlaybookError:
            return None

    def _activities(self, names: tuple[str, ...]) -> tuple[Request, Sequence[Piece]]:
        def compile() -> tuple[Request, Sequence[Piece], bool]:
            context = compile_activities(self._workspace, self._playbook(), names, self.agent).whole()
            lists_skills = any(part.node.shape is Shape.REGISTRY for part in context.parts)
            return Request("activities", context.activities), _pieces(context.parts), lists_skills

        request, pieces, lists_skills = self._fresh.get(names, compile)
        if lists_skills:  # `Skill: *` is made from the whole tree.
            self._fresh.sweep()
            request, pieces, _ = self._fresh.get(names, compile)
        return request, pieces

    def _look_at_skills(self) -> None:
        self._fresh.sweep()
        self._skills.personal.refresh()

    def _playbook(self) -> str:
        workspace = self._workspace
        if isinstance(problem := workspace.settings_or_problem(), str):
            raise UsageError(problem)
        if (playbook := self._find_playbook(workspace)) is None:
            raise UsageError(_NO_PLAYBOOK.format(workspace.root))
        if cause := workspace.document(playbook).unreadable:
            raise CompileError(f"{workspace.label(playbook)} {cause}.")
        return playbook

    def _playbook_if_any(self) -> str | None:
        with suppress(PlaybookError):
            return self._playbook()
        return None

    def _descriptions(self) -> dict[str, str]:
        if (playbook := self._playbook_if_any()) is None:
            return {}
        found = activities(self._workspace, playbook)
        phrases = {name: found[name].description for name in activity_names(self._workspace, playbook)}
        return {name: " ".join(phrase.text.split()) if phrase else "" for name, phrase in phrases.items()}


def _pieces(parts: Iterable[Part]) -> list[Piece]:
    pieces = []
    for part in parts:
        # Holding a pointer is not holding the file.
        source = f"the pointer to {part.source}" if part.pointer else part.source
        is_excerpt = part.node.shape in TEXTS and not part.pointer
        pieces.append(Piece.of(source, part.node.path if is_excerpt else source, part.text))
    return pieces
