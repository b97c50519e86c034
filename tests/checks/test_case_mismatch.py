import pytest

CODE = "case-mismatch"
SKILL = "//- README.md\n//- skills/fares/references/Zones.md\n# North\n//- skills/fares/SKILL.md\n"


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("[Zones](«./References/zones.md#north»)", "./references/Zones.md#north"),
        ("See `«references/zones.md»`.", "references/Zones.md"),
        ("See «${CLAUDE_SKILL_DIR}/references/ZONES.md».", "${CLAUDE_SKILL_DIR}/references/Zones.md"),
        ("@«../fares/references/zones.md»", "../fares/references/Zones.md"),
    ],
)
def test_a_reference_is_corrected_in_its_own_style(project, text, right):
    made = project(SKILL + text)
    [fix] = made.check(CODE)[0].fixes
    assert (fix.change.edits[0].text, fix.safe) == (right, True)
    assert made.diagnostics("missing-reference") == []


def test_a_like_name_in_prose_is_no_reference(project):
    project(SKILL + "Every `skill.md` and `readme.md` is short. Create `references/zones.md`.").check(CODE)


@pytest.mark.parametrize(
    ("path", "right"),
    [
        (".claude/skills/fares/skill.md", ".claude/skills/fares/SKILL.md"),
        ("skills/fares/Skill.md", "skills/fares/SKILL.md"),
        ("claude.md", "CLAUDE.md"),
        (".claude/Claude.md", ".claude/CLAUDE.md"),
        ("AGENTS.MD", "AGENTS.md"),
        (".claude/Skills/fares/SKILL.md", ".claude/skills/fares/SKILL.md"),
        (".cursor/rules/fares.MDC", ".cursor/rules/fares.mdc"),
    ],
)
def test_a_file_name_is_corrected(project, path, right):
    [found] = project(f"//- {path}\n«# Fares»\n").check(CODE)
    assert found.fixes[0].change.moves == ((path, right),)


def test_a_page_about_agents_is_no_entry_file(project):
    project("//- CLAUDE.md\n[Agents](docs/agents.md)\n//- docs/agents.md\n").check(CODE)


def test_a_rule_about_agents_is_no_misspelt_entry_file(project):
    made = project("//- rules/team/agents.md\n//- .cursor/rules/agents.md\n//- docs/agents.md\n//- docs/package.json\n")
    assert [(each.path, each.code) for each in made.diagnostics()] == [(".cursor/rules/agents.md", "not-loaded")]
