import pytest

from tests.hosts.samples import build, headed, named, verdicts

SKILL, DATUMS = "skills/tides/SKILL.md", "skills/tides/references/datums.md"


def unused(made):
    return [path for path, _, _ in verdicts(made, "unused-instruction")]


@pytest.mark.parametrize("mention", ["[d](references/datums.md)", "`datums.md`", "Read all of `references/`."])
def test_a_skills_file_is_unused_until_it_is_mentioned(project, mention):
    made = build(project, {SKILL: named(), DATUMS: "Metres.\n"})
    assert verdicts(made, "unused-instruction") == [(DATUMS, "unused-instruction", "hint")]
    made.workspace.edit(SKILL, named() + mention)
    assert unused(made) == []


def test_a_mention_from_elsewhere_counts_and_one_from_itself_does_not(project):
    made = build(project, {SKILL: named(), DATUMS: "# Datums\n[Top](#datums)\n"})
    assert unused(made) == [DATUMS]
    made.write("CLAUDE.md", f"See `{DATUMS}`.\n")
    assert unused(made) == []


def test_material_for_people_and_scripts_is_left_alone(project):
    names = ("README.md", "CHANGELOG.md", "assets/table.md", "tests/case.md")
    assert unused(build(project, {SKILL: named(), **{f"skills/tides/{name}": "Text.\n" for name in names}})) == []


def test_a_rule_that_no_activity_brings_in(project):
    made = build(project, {"rules/a.md": "A.\n", "rules/b.md": "B.\n", "rules/sql/c.md": "C.\n"})
    assert unused(made) == []
    made.write("PLAYBOOK.md", "## Always\n- [A](rules/a.md)\n- [SQL](rules/sql/)\n## Activities\n")
    assert unused(made) == ["rules/b.md"]


def test_a_manual_cursor_rule(project):
    made = build(project, {".cursor/rules/sql.mdc": headed("description:\nglobs:\nalwaysApply: false")})
    assert (verdicts(made), unused(made)) == ([], [".cursor/rules/sql.mdc"])
