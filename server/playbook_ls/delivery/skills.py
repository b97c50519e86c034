"""The skills served on demand: the project's, then the user's, then the built-in ones."""

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.compiler.compile import compile_nodes
from playbook_ls.compiler.context import Part
from playbook_ls.compiler.options import traits
from playbook_ls.compiler.texts import excerpt, headed
from playbook_ls.documents.headings import folded
from playbook_ls.errors import UsageError
from playbook_ls.hosts.spec import MANUAL_ONLY
from playbook_ls.references.graph import Node, Shape
from playbook_ls.references.nearest import nearest
from playbook_ls.workspace import catalog, paths
from playbook_ls.workspace.workspace import BUILT_IN_SKILLS, Workspace


class Skill(Struct, frozen=True):
    name: str
    origin: str
    description: str
    path: str
    manual_only: bool


class Skills:
    def __init__(self, project: Workspace, agent: str | None) -> None:
        self._project = project
        self._agent = agent
        # A workspace of their own, so that a project's skill cannot import the user's files.
        self.personal = Workspace(project.root, include_user=True)

    def all(self) -> list[Skill]:
        """Those that a model may choose."""
        names = {*catalog.skills(self._project, ""), *catalog.namesakes(self._project, "")}
        names |= catalog.skills_from_elsewhere(self.personal).keys()
        return [skill for name in sorted(names) if (skill := self.find(name)) and not skill.manual_only]

    def named(self, name: str) -> Skill:
        skill = self.find(name)
        if skill and skill.manual_only:
            raise UsageError(f"Only the user can start the skill `{skill.name}`: it sets `{MANUAL_ONLY.name}`.")
        if skill:
            return skill
        near = nearest(name, [skill.name for skill in self.all()])
        scope = f" for the agent `{self._agent}`" if self._agent else ""
        advice = f"Did you mean `{near}`?" if near else "list_skills shows those there are."
        raise UsageError(f"There is no skill `{name}`{scope}. {advice}")

    def parts(self, skill: Skill, playbook: str | None) -> list[Part]:
        """The skill and what it requires. The skill itself is never a pointer, as it was asked for by name."""
        workspace = self._project if skill.origin == "project" else self.personal
        node = Node(Shape.FILE, skill.path)
        parts = compile_nodes(workspace, [node], playbook, self._agent).whole().parts
        return [
            replace(part, text=headed(part.source, excerpt(workspace, node).text), pointer=False)
            if part.node == node
            else part
            for part in parts
        ]

    def find(self, name: str) -> Skill | None:
        project, personal = self._project, self.personal
        path = catalog.find_named(project, name, "")
        # With `--user`, the project's workspace knows the user's skills too.
        elsewhere = catalog.skills_from_elsewhere(personal).get(folded(name))
        if path and path in catalog.roles(project) and (project.may_read(path) or not elsewhere):
            plugin, colon, _ = name.rpartition(":")
            workspace, origin, name = project, "project", plugin + colon + catalog.display_name(project, path)
        elif path := elsewhere:
            workspace, origin = personal, "built-in" if paths.is_within(path, BUILT_IN_SKILLS) else "user"
        else:
            return None
        found = traits(workspace, path)
        if not found.is_for(self._agent):
            return None
        return Skill(name, origin, catalog.description(workspace, path), path, found.manual_only)
