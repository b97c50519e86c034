import pytest

from playbook_ls.workspace.workspace import Workspace
from tests.hosts.samples import FARES, build, named, verdicts

CLAUDE, SHARED = ".claude/skills/tides/SKILL.md", ".agents/skills/tides/SKILL.md"


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        (".gemini/skills/tides/SKILL.md", SHARED),
        (".claude/commands/tides.md", CLAUDE),
        (".apc/skills/tides.md", ".apc/skills/tides/SKILL.md"),
        (CLAUDE, SHARED),
    ],
)
def test_the_loser_gets_a_hint(project, loser, winner):
    made = build(project, {loser: named(), winner: named(description=FARES)})
    assert verdicts(made) == []
    [hint] = made.diagnostics("shadowed-skill")
    assert (hint.path, hint.severity, hint.related[0].path) == (loser, "hint", winner)


@pytest.mark.parametrize(
    "files",
    [
        {CLAUDE: named(), SHARED: named()},
        {SHARED: named(), ".gemini/skills": "-> ../.agents/skills"},
        {CLAUDE: named(), f"web/{CLAUDE}": named(description=FARES)},
        {"plugins/a/skills/tides/SKILL.md": named(), "plugins/b/skills/tides/SKILL.md": named(description=FARES)},
    ],
)
def test_copies_links_and_skills_of_other_scopes_shadow_nothing(project, files):
    assert verdicts(build(project, files), "shadowed-skill") == []


def test_the_users_skill_counts_only_on_request(project, home):
    (home / CLAUDE).parent.mkdir(parents=True)
    (home / CLAUDE).write_text(named())
    made = build(project, {CLAUDE: named()})
    assert verdicts(made, "shadowed-skill") == []
    made.workspace = Workspace(made.root, include_user=True)
    [hint] = made.diagnostics("shadowed-skill")
    assert f"Claude Code takes `~/{CLAUDE}` instead" in hint.message


def test_a_skill_that_replaces_the_built_in_one(project):
    made = build(project, {"skills/writing-playbooks/SKILL.md": named("writing-playbooks")})
    [hint] = made.diagnostics("shadowed-skill")
    assert "built-in/writing-playbooks" in hint.message
