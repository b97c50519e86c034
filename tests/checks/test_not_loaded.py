import json

import pytest

from tests.hosts.samples import CLAUDE_PLUGIN, FARES, build, headed, marked, named, verdicts

SKILL, RULE, PLAIN = named(), headed("description: SQL style\nglobs: **/*.sql"), "Store fares in cents.\n"
INSTRUCTIONS = headed('applyTo: "**/*.sql"')


def manifest(**listed):
    return {".claude-plugin/plugin.json": json.dumps({"name": "harbour", **listed})}


@pytest.mark.parametrize(
    ("path", "text", "others", "said"),
    [
        (".claude/skills/sea/tides/SKILL.md", SKILL, {}, "`.claude/skills/tides/SKILL.md`"),
        (".github/skills/sea/tides/SKILL.md", SKILL, {}, "GitHub Copilot"),
        (".gemini/skills/sea/tides/SKILL.md", SKILL, {}, "Gemini CLI"),
        (".apc/skills/sea/tides/SKILL.md", SKILL, {}, "APC"),
        ("web/.claude/skills/sea/tides/SKILL.md", SKILL, {}, "`web/.claude/skills/tides/SKILL.md`"),
        (".claude/skills/SKILL.md", SKILL, {}, "one folder below"),
        (".claude/skills/tides.md", SKILL, {}, "`.claude/skills/tides/SKILL.md`"),
        (".claude/skills/tides.md", PLAIN, {}, "A skill is a folder"),
        (".agents/skills/tides.md", SKILL, {}, "Codex"),
        (".claude/skills/tides/tides.md", SKILL, {}, "`.claude/skills/tides/SKILL.md`"),
        (".claude/skills/tides/SKILLS.md", PLAIN, {}, "`.claude/skills/tides/SKILL.md`"),
        (".claude/skills/tides/README.md", SKILL, {}, "`.claude/skills/tides/SKILL.md`"),
        (".claude/skills/fares/tides/SKILL.md", SKILL, {".claude/skills/fares/SKILL.md": named("fares", FARES)}, "one"),
        (".claude/skill/tides/SKILL.md", SKILL, {}, "not `.claude/skill`"),
        (".claude/tides/SKILL.md", SKILL, {}, "`.claude/skills`"),
        (".claude/agent/tides.md", SKILL, {}, "not `.claude/agent`"),
        (".claude/command/ship.md", PLAIN, {}, "not `.claude/command`"),
        (".claude/rules/sql.mdc", RULE, {}, "`.claude/rules/sql.md`"),
        (".claude/CLAUDE.local.md", PLAIN, {}, "`CLAUDE.local.md`"),
        (".cursor/rules/sql.md", RULE, {}, "`.cursor/rules/sql.mdc`"),
        (".cursor/rules/sql.md", PLAIN, {}, "only `*.mdc`"),
        (".cursor/rules/sql.md", RULE, {"AGENTS.md": "See `.cursor/rules/sql.md`.\n"}, "only `*.mdc`"),
        (".cursor/rules/sql/RULE.md", RULE, {}, "only `*.mdc`"),
        (".cursor/sql.mdc", RULE, {}, "`.cursor/rules/sql.mdc`"),
        (".cursor/rules/sql.mdc", PLAIN, {}, "`globs`, `alwaysApply`"),
        (".github/instructions/sql.md", INSTRUCTIONS, {}, "`.github/instructions/sql.instructions.md`"),
        (".github/instructions/sql.instruction.md", INSTRUCTIONS, {}, "`.github/instructions/sql.instructions.md`"),
        (".github/instructions/sql.instructions.md", PLAIN, {}, "`applyTo`"),
        (".github/instructions/sql.instructions.md", headed("globs: '*.sql'"), {}, "`applyTo`"),
        (".github/sql.instructions.md", INSTRUCTIONS, {}, "`.github/instructions/sql.instructions.md`"),
        (".github/prompts/sql.instructions.md", INSTRUCTIONS, {}, "`.github/instructions/sql.instructions.md`"),
        (".github/prompts/ship.md", headed("description: Ship it"), {}, "`.github/prompts/ship.prompt.md`"),
        (".github/agents/sea/tides.agent.md", SKILL, {}, "no subfolders"),
        (".gemini/agents/sea/tides.md", SKILL, {}, "no subfolders"),
        (".gemini/commands/ship.md", headed("description: Ship it"), {}, "`.toml`"),
        (".codex/agents/tides.md", SKILL, {}, "`.toml`"),
        (".codex/AGENTS.md", PLAIN, {}, "`AGENTS.md`"),
        ("AGENT.md", PLAIN, {}, "`AGENTS.md`"),
        ("copilot-instructions.md", PLAIN, {}, "`.github/copilot-instructions.md`"),
        (".vscode/copilot-instructions.md", PLAIN, {}, "`.github/copilot-instructions.md`"),
        (".github/copilot_instructions.md", PLAIN, {}, "`.github/copilot-instructions.md`"),
        (".github/instructions/copilot-instructions.md", PLAIN, {}, "`.github/copilot-instructions.md`"),
        ("AGENTS.md", PLAIN, {"AGENTS.override.md": "Be brief.\n"}, "Codex loads `AGENTS.override.md`"),
        ("web/AGENTS.md", PLAIN, {"web/AGENTS.override.md": ""}, "`web/AGENTS.override.md`"),
        ("AGENTS.md", PLAIN, {"CLAUDE.local.md": "Be brief.\n"}, "Write `@AGENTS.md`"),
        ("CLAUDE.md", "AGENTS.md", {"AGENTS.md": PLAIN}, "checked out as text"),
        ("AGENTS.md", "@docs/fares.md\n", {"docs/fares.md": PLAIN}, "Codex does not expand"),
        (".github/copilot-instructions.md", "@../fares.md\n", {"fares.md": PLAIN}, "Copilot does not expand"),
        (".claude-plugin/skills/tides/SKILL.md", SKILL, CLAUDE_PLUGIN, "Only the manifest"),
        (".claude-plugin/commands/ship.md", PLAIN, CLAUDE_PLUGIN, "Only the manifest"),
        (".claude-plugin/agents/tides.md", SKILL, CLAUDE_PLUGIN, "Move `agents` up"),
        (".codex-plugin/skills/tides/SKILL.md", SKILL, {".codex-plugin/plugin.json": "{}"}, "Codex"),
        ("p/.claude-plugin/commands/ship.md", PLAIN, {"p/.claude-plugin/plugin.json": "{}"}, "Only the manifest"),
        ("p/CLAUDE.md", PLAIN, {"p/.claude-plugin/plugin.json": "{}"}, "installed plugin"),
        ("skills/sea/tides/SKILL.md", SKILL, CLAUDE_PLUGIN, "`skills/tides/SKILL.md`"),
        ("skills/sea/tides/SKILL.md", SKILL, manifest(skills="./skills/"), "one folder below"),
        ("skills/sea/tides/SKILL.md", SKILL, manifest(skills=["./skills/sea/fares"]), "Add it there"),
        ("skills/tides.md", SKILL, CLAUDE_PLUGIN, "`skills/tides/SKILL.md`"),
        ("agents/tides.md", SKILL, manifest(agents=["./agents/fares.md"]), "Add it there"),
        ("commands/ship.md", PLAIN, manifest(commands="./more"), "Add it there"),
        (
            "sea/skills/deep/tides/SKILL.md",
            SKILL,
            {".claude-plugin/marketplace.json": '{"plugins": [{"name": "sea", "source": "./sea"}]}'},
            "`sea/skills/tides/SKILL.md`",
        ),
        (
            "shared/sea/tides/SKILL.md",
            SKILL,
            {".claude/skills": "-> ../shared"},
            "`.claude/skills/tides/SKILL.md`",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.endswith((".md", ".mdc")) else "",
)
def test_a_file_that_its_host_passes_over_gets_this_warning_and_no_other(project, path, text, others, said):
    made = build(project, {path: text, **others})
    assert verdicts(made) == [(path, "not-loaded", "warning")]
    assert said in made.diagnostics()[0].message


@pytest.mark.parametrize(
    "files",
    [
        {".agents/skills/sea/tides/SKILL.md": SKILL},
        {".cursor/skills/sea/tides/SKILL.md": SKILL},
        {".apc/skills/tides.md": SKILL},
        {".claude/agents/sea/tides.md": SKILL},
        {".claude/commands/skill.md": PLAIN, ".claude/commands/git/ship.md": PLAIN},
        {".claude/rules/sql/style.md": PLAIN},
        {".claude/skills/README.md": PLAIN, ".claude/agents/README.md": PLAIN, ".cursor/rules/README.md": PLAIN},
        {".claude/skills/common/units.md": PLAIN, ".claude/skills/tides/SKILL.md": SKILL + "[u](../common/units.md)"},
        {".claude/skills/sea/tides/SKILL.md": SKILL, ".claude/skills/tides": "-> sea/tides"},
        {
            ".claude/skills/fares/SKILL.md": named("fares", FARES) + "See [tides](tides/SKILL.md).\n",
            ".claude/skills/fares/tides/SKILL.md": named("fares-tides"),
        },
        {".cursor/rules/sql.mdc": headed("description: SQL style")},
        {".cursor/rules/sql.mdc": PLAIN, ".cursor/rules/all.mdc": headed("alwaysApply: true") + "See @sql.mdc\n"},
        {".github/instructions/sql.instructions.md": headed("description: SQL style")},
        {"docs/skill.md": PLAIN, "docs/agents.md": PLAIN, "docs/copilot-instructions.md": PLAIN},
        {"skills/sea/tides/SKILL.md": SKILL},
        {"skills/sea/tides/SKILL.md": SKILL, ".codex-plugin/plugin.json": '{"skills": "./skills/"}'},
        {"skills/sea/tides/SKILL.md": SKILL, **manifest(skills=["./skills/sea/tides"])},
        {"skills/sea/tides/SKILL.md": SKILL, **manifest(skills=["./skills/sea/"])},
        {"skills/tides/SKILL.md": SKILL, **manifest(skills=["./more"])},
        {".claude-plugin/commands/ship.md": PLAIN, **manifest(commands="./.claude-plugin/commands")},
        {".claude/AGENTS.md": PLAIN},
        {"CLAUDE.md": PLAIN, **CLAUDE_PLUGIN},
        {"AGENTS.md": PLAIN, "CLAUDE.md": "@AGENTS.md\n", "CLAUDE.local.md": "Be brief.\n"},
        {"AGENTS.md": PLAIN, "CLAUDE.md": "-> AGENTS.md"},
        {"AGENTS.md": PLAIN, "AGENTS.override.md": "Read `AGENTS.md` first.\n"},
        {"AGENTS.md": PLAIN, "web/AGENTS.override.md": "Be brief.\n"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_a_host_loads_or_is_led_to_gets_nothing(project, files):
    made = build(project, files)
    assert verdicts(made) == verdicts(made, "not-loaded") == []


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": PLAIN, "CLAUDE.md": "Be brief.\n"},
        {"AGENTS.md": "@fares.md\n", "fares.md": PLAIN, "CLAUDE.md": "@AGENTS.md\n"},
        {"AGENTS.md": "Read @fares.md first\n", "fares.md": PLAIN},
        {".agents/skills/sea/tides/SKILL.md": SKILL, "GEMINI.md": PLAIN},
        {".github/prompts/triage.md": PLAIN},
        {".claude/skills/common/units.md": PLAIN},
        {".claude/skills/_template.md": SKILL},
        {".claude/skills/_retired/tides/SKILL.md": SKILL},
        {"AGENT.md": PLAIN, "AGENTS.md": "Be brief.\n"},
        {"skills/drafts/tides/SKILL.md": SKILL, **manifest(skills=["./skills/sea/fares"])},
        {
            ".github/sql.instructions.md": INSTRUCTIONS,
            ".vscode/settings.json": '{"chat.instructionsFilesLocations": 1}',
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_may_be_on_purpose_is_a_hint(project, files):
    made = build(project, files)
    assert verdicts(made) == []
    assert verdicts(made, "not-loaded") == [(next(iter(files)), "not-loaded", "hint")]


@pytest.mark.parametrize(
    "path",
    [
        ".claude/skills/tides/skill.md",
        ".claude/skills/tides/SKILL.MD",
        ".claude/Skills/tides/SKILL.md",
        ".cursor/rules/sql.MDC",
        "claude.md",
        "Agents.md",
        ".claude/claude.md",
        ".github/Copilot-Instructions.md",
    ],
)
def test_wrong_letter_case_is_one_fault(project, path):
    assert [code for _, code, _ in verdicts(build(project, {path: SKILL}))] == ["case-mismatch"]


def test_the_fix_moves_the_file_unless_that_would_overwrite(project):
    made = build(project, {".cursor/rules/sql.md": RULE})
    [fix] = made.diagnostics()[0].fixes
    assert (fix.change.moves, fix.safe) == (((".cursor/rules/sql.md", ".cursor/rules/sql.mdc"),), False)
    made.write(".cursor/rules/sql.mdc", RULE)
    assert [found.fixes for found in made.diagnostics("not-loaded")] == [()]


def test_an_unexpanded_import_is_marked(project):
    made = build(project, {"AGENTS.md": "Be brief.\n\n@fares.md\n", "fares.md": PLAIN})
    assert [marked(made, found) for found in made.diagnostics()] == ["fares.md"]


def test_claude_code_skips_a_huge_file(project):
    made = build(project, {"CLAUDE.md": "```\n" + ("x" * 2**16 + "\n") * 65})
    assert verdicts(made) == [("CLAUDE.md", "not-loaded", "error")]


@pytest.mark.parametrize("text", ["{", "[]", '{"name": 1, "skills": {"a": 2}}', '{"plugins": [1, {"source": {}}]}'])
def test_a_broken_manifest_says_nothing(project, text):
    files = {".claude-plugin/plugin.json": text, ".claude-plugin/marketplace.json": text}
    assert verdicts(build(project, {"skills/tides/SKILL.md": SKILL, **files})) == []
