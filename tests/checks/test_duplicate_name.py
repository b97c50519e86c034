import pytest

from tests.hosts.samples import CLAUDE_PLUGIN, FARES, build, marked, named, verdicts


@pytest.mark.parametrize(
    ("first", "second", "severity"),
    [
        (".claude/agents/a.md", ".claude/agents/sea/b.md", "error"),
        (".gemini/agents/a.md", ".gemini/agents/b.md", "error"),
        (".github/agents/a.agent.md", ".github/agents/b.agent.md", "warning"),
        ("agents/a.md", "agents/b.md", "warning"),
        (".agents/skills/sea/tides/SKILL.md", ".agents/skills/tides/SKILL.md", "warning"),
        (".gemini/skills/tides/SKILL.md", ".gemini/skills/tides2/SKILL.md", "warning"),
        ("skills/tides/SKILL.md", "skills/tides2/SKILL.md", "warning"),
    ],
)
def test_both_files_are_marked_and_point_at_each_other(project, first, second, severity):
    made = build(project, {first: named(), second: named(description=FARES), **CLAUDE_PLUGIN})
    assert verdicts(made) == [(first, "duplicate-name", severity), (second, "duplicate-name", severity)]
    assert [(marked(made, d), d.related[0].path) for d in made.diagnostics()] == [("tides", second), ("tides", first)]


@pytest.mark.parametrize(
    "paths",
    [
        (".claude/skills/tides/SKILL.md", ".agents/skills/tides/SKILL.md", "skills/tides/SKILL.md"),
        (".claude/agents/tides.md", "web/.claude/agents/tides.md", ".github/agents/tides.md"),
        (".claude/agents/tides.md", ".claude/skills/tides/SKILL.md"),
        ("plugins/a/agents/tides.md", "plugins/b/agents/tides.md"),
    ],
)
def test_a_copy_in_another_place_is_no_duplicate(project, paths):
    assert verdicts(build(project, dict.fromkeys(paths, named()))) == []


def test_renaming_one_clears_both(project):
    made = build(project, {".claude/agents/a.md": named(), ".claude/agents/b.md": named(description=FARES)})
    assert len(verdicts(made)) == 2
    made.workspace.edit(".claude/agents/b.md", named("fares", FARES))
    assert verdicts(made) == []


def test_the_second_activity_of_a_name(project):
    [found] = project("""
        //- PLAYBOOK.md
        ## Activities
        ### Write tests
        Add automated tests.
        ### «write-tests»
        Audit ticket prices.
    """).check("duplicate-name")
    assert (found.severity, found.related[0].span.line) == ("error", 1)
