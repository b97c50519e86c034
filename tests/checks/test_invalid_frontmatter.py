import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from playbook_ls.checks import invalid_frontmatter, invalid_name
from playbook_ls.checks.diagnose import diagnose
from tests.hosts.samples import CLAUDE_PLUGIN, TIDES, build, fixed, headed, marked, named, verdicts
from tests.support import Project

CLAUDE, CODEX = ".claude/skills/tides/SKILL.md", ".agents/skills/tides/SKILL.md"
COPILOT, GEMINI, PUBLISHED = ".github/skills/tides/SKILL.md", ".gemini/skills/tides/SKILL.md", "skills/tides/SKILL.md"
AGENT, COMMAND = ".claude/agents/tides.md", ".claude/commands/ship.md"
CURSOR_RULE, COPILOT_RULE = ".cursor/rules/sql.mdc", ".github/instructions/sql.instructions.md"
NAMELESS = headed(f"description: {TIDES}")
PLAYBOOK = "## Always\n- [Style](style.md)\n\n## Activities\n"


def case_id(value):
    return value if isinstance(value, str) and value.endswith((".md", ".mdc")) else ""


@pytest.mark.parametrize(
    ("path", "text", "severity", "at"),
    [
        (CODEX, "Read the gauge.\n", "error", ""),
        (CLAUDE, "Read the gauge.\n", "warning", ""),
        (PUBLISHED, "", "warning", ""),
        (AGENT, "Read the gauge.\n", "warning", ""),
        (CODEX, "\n" + named(), "error", "\n---"),
        (AGENT, "<!-- generated -->\n" + named(), "error", "---"),
        (CLAUDE, "# Tides\n\n" + named(), "warning", "---"),
        (COPILOT_RULE, "# SQL\n" + headed("applyTo: '**'"), "warning", "---"),
        (CURSOR_RULE, "description: SQL\nglobs: *.sql\n---\nBe brief.\n", "warning", "description: SQL"),
        (CODEX, named().replace("---", "--", 1), "error", "--"),
        (CODEX, " " + named(), "error", " ---"),
        (CODEX, "```yaml\n" + named() + "```\n", "error", ""),
        (CODEX, f"---\nname: tides\ndescription: {TIDES}\n\nRead the gauge.\n", "error", "---"),
        (CURSOR_RULE, "---\nalwaysApply: true\nBe brief.\n", "error", "---"),
        (AGENT, "\ufeff" + named(), "warning", "---"),
        (CODEX, named(more="metadata:\n\towner: me\n"), "error", "\t"),
        (CODEX, named('"tides'), "warning", '"tides'),
        (CODEX, named().replace("description: ", "description:\n"), "error", "\n" + TIDES),
        (CODEX, named(more="name: tides\n"), "warning", "name"),
        (CODEX, named().replace("name: ", "name:"), "error", "name"),
        (CODEX, named().replace("description", "Description"), "warning", "Description"),
        (AGENT, named().replace("name", "Name"), "warning", "Name"),
        (CODEX, named(description="[Builds tide tables]"), "error", "[Builds tide tables]"),
        (CLAUDE, named(description="\n  - tide tables\n  - gauges"), "warning", "- tide tables\n  - gauges"),
        (CODEX, named(description='"Builds "tide" tables"'), "warning", '"Builds "tide" tables"'),
        (CODEX, named(more="paths: **/*.csv\n"), "warning", "**/*.csv"),
        (AGENT, named(description="Tides. Examples:\n<example>\nuser: a: b\nuser: c"), "error", None),
        (AGENT, named(description="Finds the # of tides a day"), "warning", "# of tides a day"),
        (CLAUDE, named(description="#tides tables"), "warning", "#tides tables"),
        (CODEX, named(description=TIDES * 11), "warning", TIDES * 11),
        (CLAUDE, named(description=TIDES * 11), "warning", TIDES * 11),
        (COPILOT, named(description=TIDES * 20), "warning", TIDES * 20),
        (GEMINI, NAMELESS, "error", "---"),
        (COPILOT, NAMELESS, "warning", "---"),
        (PUBLISHED, NAMELESS, "warning", "---"),
        (AGENT, NAMELESS, "error", "---"),
        (".apc/agents/tides.md", named(), "warning", "---"),
        (".gemini/agents/tides.md", named(more="tools: read_file, grep\n"), "error", "read_file, grep"),
        (".gemini/agents/tides.md", named(more="color: blue\n"), "warning", "color"),
        (AGENT, named(more="maxTurns: many\n"), "warning", "many"),
        (CLAUDE, named(more="user-invocable: never\n"), "warning", "never"),
        (COPILOT, named(more="argument-hint: [harbour]\n"), "warning", "[harbour]"),
        (COPILOT, named(more="argument-hint: [harbour] [day]\n"), "warning", "[harbour] [day]"),
        (COPILOT_RULE, headed("applyTo:\n  - '*.sql'"), "warning", "- '*.sql'"),
        (COPILOT_RULE, headed("applyto: '*.sql'"), "warning", "applyto"),
        (".claude/rules/sql.md", headed("paths:\n  - **/*.sql"), "warning", None),
        (CURSOR_RULE, headed('globs: "**/*.sql"'), "warning", "**/*.sql"),
        (CURSOR_RULE, headed("globs: '*.sql', '*.ddl'"), "warning", "'*.sql', '*.ddl'"),
        (CURSOR_RULE, headed("alwaysApply: always"), "warning", "always"),
    ],
    ids=case_id,
)
def test_a_fault_gets_one_diagnostic_and_no_other(project, path, text, severity, at):
    made = build(project, {path: text})
    assert verdicts(made) == [(path, "invalid-frontmatter", severity)]
    assert at in (None, marked(made, made.diagnostics()[0]))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (CLAUDE, NAMELESS),
        (CLAUDE, named(more="version: 2\ntags: [a, b]\nallowed-tools: [Read]\nmetadata:\n  a: {b: c}\n")),
        (CLAUDE, named(more="argument-hint: [harbour] [day]\ndisable-model-invocation: yes\npaths: **/*.csv\n")),
        (CODEX, named().replace("\n", "\r\n")),
        (CODEX, named().replace("---\n", "---  \n")),
        (CODEX, named(description=f">-\n  Three ways: {TIDES}\n  See #tides")),
        (CODEX, named(description=f'"C# and F #: {TIDES}"')),
        (CODEX, named(description=f"{TIDES} # shortened")),
        (CODEX, named(description="é" * 1000 + " tide tables")),
        (COMMAND, "Ship it.\n\n---\n\nThen tell the team.\n"),
        (COMMAND, "Write a skill:\n\n```yaml\n---\nname: x\n---\n```\n"),
        (COMMAND, headed("argument-hint: [version]\nallowed-tools: Bash(git add:*), Read")),
        (".claude/rules/sql.md", headed("paths: **/*.sql, {db,etl}/**")),
        (".apc/skills/tides.md", "Builds a tide table for a harbour.\n"),
        (CURSOR_RULE, headed("description: SQL: style\nglobs: **/*.sql\nalwaysApply: false")),
        (CURSOR_RULE, headed('description:\nglobs: "*"\nalwaysApply: true')),
        (CURSOR_RULE, headed('description: SQL\nglobs: ""')),
        (COPILOT_RULE, headed("applyTo: **/*.sql")),
        (".claude/agents/_shared.md", "Metres.\n"),
        ("agents/notes.md", "How our agents are deployed.\n"),
        ("CLAUDE.md", "\ufeff" + headed("title: a: b\nlayer: backend")),
    ],
    ids=case_id,
)
def test_what_hosts_take_gets_nothing(project, path, text):
    assert verdicts(build(project, {path: text}), "invalid-frontmatter") == []


@pytest.mark.parametrize(
    ("path", "text", "said"),
    [
        (".claude/rules/sql.md", headed("globs: '*.sql'"), "Write `paths`"),
        (AGENT, named(more="allowed-tools: Read\n"), "Write `tools`"),
        (CLAUDE, named(more="user_invokable: false\n"), "Write `user-invocable`"),
        (CURSOR_RULE, headed('globs: ["*.sql"]'), "a list of globs"),
    ],
    ids=case_id,
)
def test_a_near_miss_is_a_hint(project, path, text, said):
    made = build(project, {path: text})
    assert verdicts(made) == []
    [hint] = made.diagnostics("invalid-frontmatter")
    assert said in hint.message


def test_a_host_that_borrows_the_folder_has_a_say_only_if_the_project_uses_it(project):
    made = build(project, {CLAUDE: NAMELESS})
    assert verdicts(made) == []
    made.write(".github/copilot-instructions.md", "Be brief.\n")
    assert ["GitHub Copilot" in found.message for found in made.diagnostics()] == [True]


def test_a_plugins_agent_needs_no_name_and_a_page_beside_agents_no_frontmatter(project):
    files = {"agents/tides.md": NAMELESS + "See [units](units.md).\n", "agents/units.md": "Metres.\n"}
    assert verdicts(build(project, files | CLAUDE_PLUGIN)) == []


@pytest.mark.parametrize(
    "description",
    [
        "Tide tables: high and low water",
        'Tide tables: say "high water"',
        'Tide tables: it\'s "high" at C:\\new',
        "Tide tables for the #harbour channel",
        "Gezeiten 🌊: Hochwasser #täglich",
        "`tides` builds tide tables",
        "@harbour tide tables",
        "*Always* use for tide tables",
        "Tide tables for:",
    ],
)
def test_the_safe_fix_quotes_a_description_as_it_was_written(project, description):
    made = build(project, {CODEX: named(description=description)})
    [fix] = made.diagnostics("invalid-frontmatter")[0].fixes
    text = fixed(made, fix)
    assert fix.safe
    assert yaml.safe_load(text.split("---\n")[1]) == {"name": "tides", "description": description}
    made.write(CODEX, text)
    assert verdicts(made, "invalid-frontmatter") == []


@pytest.mark.parametrize(
    ("path", "before", "after", "safe"),
    [
        (CODEX, "\n\n" + named(), named(), True),
        (CODEX, named(more="metadata:\n\ta: b\n\tc: d\n"), named(more="metadata:\n  a: b\n  c: d\n"), True),
        (CODEX, named().replace("name: ", "name:"), named(), True),
        (CODEX, named().replace("name:", "NAME:"), named(), True),
        (CODEX, named(description='"Tide "high" times"'), named(description="'Tide \"high\" times'"), True),
        (CODEX, named(description='"Tide times'), named(description="'\"Tide times'"), False),
        (CODEX, named(description="#tide times"), named(description='"#tide times"'), True),
        (CODEX, named(description="Tides\n  use: gauges"), named(description='"Tides use: gauges"'), False),
        (COPILOT, named(more="argument-hint: [day]\n"), named(more='argument-hint: "[day]"\n'), True),
        (COPILOT_RULE, headed("applyTo:\n  - a/*\n  - '*.b'"), headed('applyTo: "a/*,*.b"'), True),
        (CURSOR_RULE, headed('globs: "*.a, *.{b,c}"'), headed("globs: *.a,*.{b,c}"), False),
    ],
    ids=case_id,
)
def test_fixes(project, path, before, after, safe):
    made = build(project, {path: before})
    [fix] = made.diagnostics("invalid-frontmatter")[0].fixes
    assert (fixed(made, fix), fix.safe) == (after, safe)


@pytest.mark.parametrize("path", [CURSOR_RULE, "rules/sql.mdc", ".cursor/skills/tides/SKILL.md", CODEX])
def test_no_fix_quotes_globs(project, path):
    made = build(project, {path: named(more="globs: **/*.sql\n")})
    assert [found.fixes for found in made.diagnostics("invalid-frontmatter") if found.fixes] == []


def test_a_byte_order_mark_is_reported_although_the_editor_strips_it(project):
    made = build(project, {CODEX: "\ufeff" + named()})
    made.workspace.edit(CODEX, named() + "More.\n")
    assert ["byte order mark" in found.message for found in diagnose(made.workspace, CODEX)] == [True]
    made.write(CODEX, named())
    assert verdicts(made) == []


@pytest.mark.parametrize(
    ("frontmatter", "said"),
    [
        ("layer: rule", "Did you mean `rules`?"),
        ("metadata:\n  layer: backend", "`identity`"),
        ("load: pointr", "Did you mean `pointer`?"),
        ("agents: {a: b}", "every agent"),
        ("requires:\n  - a: b", "not compiled in"),
    ],
)
def test_our_own_keys_are_checked_beside_a_playbook(project, frontmatter, said):
    made = build(project, {"CLAUDE.md": "@style.md\n", "style.md": headed(frontmatter)})
    assert verdicts(made) == []
    made.write("PLAYBOOK.md", PLAYBOOK)
    assert verdicts(made) == [("style.md", "invalid-frontmatter", "warning")]
    assert said in made.diagnostics()[0].message


def test_a_playbook_may_add_layers(project):
    files = {
        "PLAYBOOK.md": "---\nlayers: [domain]\n---\n" + PLAYBOOK,
        "style.md": headed("layer: Domain\nload: inline"),
    }
    assert verdicts(build(project, files)) == []


KEYS = ["name", "description", "Description", "globs", "paths", "applyTo", "argument-hint", "metadata", "layer", ""]
PIECES = [*" \t#:\"'[]{}*&!|>-,@\\é🌊", ": ", " #", "\n", "\n  ", "\n\t", "\n- ", "tides", "---"]
ENTRIES = st.tuples(st.sampled_from(KEYS), st.sampled_from([": ", ":"]), st.lists(st.sampled_from(PIECES), max_size=6))


@settings(max_examples=400)
@given(st.sampled_from([CODEX, COPILOT, AGENT, CURSOR_RULE, COPILOT_RULE]), st.lists(ENTRIES, max_size=3))
def test_any_frontmatter_is_checked_and_no_safe_fix_touches_the_body(tmp_path, path, entries):
    text = headed("\n".join(key + colon + "".join(value) for key, colon, value in entries))
    made = Project(tmp_path)
    made.workspace.edit(path, text)
    made.read = lambda _: text
    lines = text.split("\n")
    for found in (*invalid_frontmatter.check(made.workspace, path), *invalid_name.check(made.workspace, path)):
        assert found.span.column <= len(lines[found.span.line])
        assert found.span.end_column <= len(lines[found.span.end_line])
        for fix in (fix for fix in found.fixes if fix.safe):
            assert fixed(made, fix) != text
            assert fixed(made, fix).endswith("\n---\n\nWrite keywords in upper case.\n")


@pytest.mark.parametrize(
    ("plain", "typed"),
    [("  owner", "\xa0\xa0owner"), ("name: ", "name:\xa0"), (": ", "："), ("metadata:\n", "metadata:\u3000\n")],
)
def test_a_lookalike_character_is_named_and_mended(project, plain, typed):
    clean = named(more="metadata:\n  owner: me\n")
    made = build(project, {CLAUDE: clean.replace(plain, typed, 1)})
    [found] = made.diagnostics("invalid-frontmatter")
    assert "full-width" in found.message
    assert yaml.safe_load(fixed(made, found.fixes[0]).split("---")[1]) == yaml.safe_load(clean.split("---")[1])


def test_lookalike_characters_in_a_value_are_text(project):
    build(project, {CURSOR_RULE: headed("globs: **/*.sql\ndescription: |\n  \u3000SQL：\xa0style")}).check()
