"""What the compiler needs of an activity besides its references, free of positions."""

from msgspec import Struct

from playbook_ls.compiler.options import option_problems
from playbook_ls.compiler.texts import import_lines, joined, with_definitions
from playbook_ls.documents.document import Activity
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.references.graph import activities
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


class Recipe(Struct, frozen=True, gc=False):
    prose: str = ""
    budget: int | None = None
    without: frozenset[str] = frozenset()
    problems: tuple[str, ...] = ()  # each fails the compile


_EMPTY = Recipe()


@compared
def recipe(workspace: Workspace, playbook: str, name: str) -> Recipe:
    return _recipes(workspace, playbook).get(name, _EMPTY)


@compared
def _recipes(workspace: Workspace, playbook: str) -> dict[str, Recipe]:
    document = workspace.document(playbook)
    named = activities(workspace, playbook)
    recipes = {name: _recipe(workspace, playbook, activity) for name, activity in named.items()}
    for activity in document.playbook.activities if document.playbook else ():
        if named[activity.name].span != activity.span:
            recipes[activity.name] = Recipe(problems=("Two activities have this name.",))
    if problems := [problem.message for problem in option_problems(document)]:
        recipes[ALWAYS] = Recipe(problems=tuple(problems))
    return recipes


def _recipe(workspace: Workspace, playbook: str, activity: Activity) -> Recipe:
    if not (activity.prose or activity.without or activity.problems):
        return Recipe(budget=activity.budget) if activity.budget else _EMPTY
    imports = import_lines(workspace, playbook, activity.requires)
    blocks = (enumerate(phrase.text.split("\n"), phrase.span.line) for phrase in activity.prose)
    prose = [joined(None if number in imports else line for number, line in block) for block in blocks]
    return Recipe(
        with_definitions("\n\n".join(filter(None, prose)), workspace.document(playbook).definitions),
        activity.budget,
        frozenset(phrase.text for phrase in activity.without),
        tuple(problem.message for problem in activity.problems if problem.fatal),
    )
