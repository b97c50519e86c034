import pytest

from playbook_ls.errors import UsageError
from playbook_ls.loading.context import host_context, hosts_for
from playbook_ls.workspace.workspace import Workspace
from tests.hosts.samples import FARES, TIDES, build, headed, named
from tests.support import cli_json

EVERY_HOST = {
    "CLAUDE.md": "Root.\n\n@docs/a.md\n",
    "CLAUDE.local.md": "Mine.\n",
    ".claude/CLAUDE.md": "Also root.\n",
    ".claude/rules/all.md": "All.\n",
    ".claude/rules/ts.md": headed("paths: **/*.{ts,tsx}"),
    ".claude/rules/py.md": headed("paths:\n  - '**/*.py'"),
    "docs/a.md": "A.\n\n@b.md\n",
    "docs/b.md": "B.\n",
    "AGENTS.md": "Shared.\n",
    "GEMINI.md": "@docs/a.md\n",
    "web/CLAUDE.md": "Web.\n",
    "web/AGENTS.md": "Web for all.\n",
    "web/AGENTS.override.md": "Web for Codex.\n",
    "web/GEMINI.md": "Web.\n",
    "api/CLAUDE.md": "API.\n",
    ".github/copilot-instructions.md": "Copilot.\n",
    ".github/instructions/ts.instructions.md": headed("applyTo: '**/*.py, web/**'"),
    ".github/instructions/asked.instructions.md": headed("description: On request"),
    ".cursor/rules/always.mdc": headed("globs: *.py\nalwaysApply: true"),
    ".cursor/rules/top.mdc": headed("globs: *.ts"),
    "web/.cursor/rules/top.mdc": headed("globs: *.ts"),
    ".apc/rules/all.md": headed("alwaysApply: true"),
}


def loaded(made, host, path="web/app.ts"):
    return host_context(made.workspace, path, host)


def sources(context):
    return [part.source for part in context.parts]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        (
            "claude",
            "CLAUDE.md docs/a.md docs/b.md .claude/CLAUDE.md .claude/rules/all.md CLAUDE.local.md web/CLAUDE.md "
            ".claude/rules/ts.md",
        ),
        ("codex", "AGENTS.md web/AGENTS.override.md"),
        (
            "copilot",
            ".github/copilot-instructions.md AGENTS.md CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md "
            ".claude/rules/all.md .github/instructions/ts.instructions.md .claude/rules/ts.md",
        ),
        ("cursor", ".cursor/rules/always.mdc AGENTS.md web/AGENTS.md web/.cursor/rules/top.mdc"),
        ("gemini", "GEMINI.md docs/a.md docs/b.md web/GEMINI.md"),
        ("apc", "AGENTS.md .apc/rules/all.md"),
    ],
)
def test_each_hosts_files_in_its_order_without_the_index(project, host, expected):
    made = build(project, EVERY_HOST)
    made.workspace.indexed = False
    assert sources(loaded(made, host)) == expected.split()


@pytest.mark.parametrize(
    ("host", "note"),
    [
        ("claude", "AGENTS.md is not loaded: Claude Code takes CLAUDE.md instead."),
        ("claude", ".claude/rules/py.md is not loaded: it is for **/*.py."),
        ("codex", "web/AGENTS.md is not loaded: Codex takes web/AGENTS.override.md instead."),
        ("copilot", "web/AGENTS.md is not loaded: GitHub Copilot loads only the root's."),
        ("copilot", "CLAUDE.md: @docs/a.md is not loaded: GitHub Copilot expands no imports here."),
    ],
)
def test_it_says_what_the_host_passes_over(project, host, note):
    assert note in loaded(build(project, EVERY_HOST), host).notes


def test_an_import_knows_what_brought_it(project):
    assert loaded(build(project, EVERY_HOST), "claude").parts[2].via == ["CLAUDE.md", "docs/a.md"]


def test_claude_code_takes_agents_md_only_without_a_file_of_its_own(project):
    made = build(project, {"AGENTS.md": "Shared.\n", "web/CLAUDE.md": "Web.\n"})
    assert sources(loaded(made, "claude", "a.ts")) == ["AGENTS.md"]
    assert sources(loaded(made, "claude", "web")) == ["web/CLAUDE.md"]


@pytest.mark.parametrize("pointer", ["@AGENTS.md\n", "-> AGENTS.md"])
def test_a_file_that_is_reached_twice_is_loaded_once_and_needs_no_note(project, pointer):
    context = loaded(build(project, {"AGENTS.md": "Shared.\n\n@AGENTS.md\n", "CLAUDE.md": pointer}), "claude")
    assert (context.text.count("Shared."), context.notes) == (1, ())


def test_broken_imports_are_passed_over_and_named(project, tmp_path):
    (tmp_path / "secret.md").write_text("SECRET")
    chain = {f"{number}.md": f"Step {number}.\n\n@{number + 1}.md\n" for number in range(1, 6)}
    text = "@gone.md\n\n@a.md: first\n\n@../secret.md\n\n@link.md\n\n@A.md\n\n@1.md\n\nAsk @someone.\n"
    made = build(project, {"CLAUDE.md": text, "a.md": "A.\n", "link.md": "-> ../secret.md", **chain})
    context = loaded(made, "claude").whole()
    assert sources(context) == ["CLAUDE.md", "1.md", "2.md", "3.md", "4.md"]
    causes = ["does not exist", "punctuation", "outside", "outside", "letter case", "only 4 deep"]
    assert [cause in note for cause, note in zip(causes, context.notes, strict=True)] == [True] * 6


def test_an_entry_file_or_a_folder_that_leaves_the_workspace_is_not_read(project, tmp_path):
    for path in ("out/CLAUDE.md", "out/rules/a.md", "out/skills/tides/SKILL.md"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(named(description="SECRET") + "SECRET")
    context = loaded(build(project, {"CLAUDE.md": "-> ../out/CLAUDE.md", ".claude": "-> ../out"}), "claude")
    assert context.parts == ()
    assert "outside the workspace" in context.notes[0]
    assert "SECRET" not in str(context.notes)


def test_codex_cuts_the_deepest_file_and_drops_what_is_below(project):
    files = {"AGENTS.md": "x" * 32_760 + "\n", "a/AGENTS.md": "Kept ééé lost\n", "a/b/AGENTS.md": "Gone.\n"}
    context = loaded(build(project, files), "codex", "a/b/c.py")
    assert context.parts[-1].text == "<!-- source: a/AGENTS.md -->\nKept é\n\n"
    assert context.notes[0].startswith("a/AGENTS.md loses its last 10 bytes, from line 1 on")
    assert context.notes[1].startswith("a/b/AGENTS.md is not loaded")


def test_claude_code_strips_comments_that_stand_alone(project):
    text = "<!-- for\npeople -->\nKeep <!-- this -->.\n\n```\n<!-- and this -->\n```\n"
    made = build(project, {"AGENTS.md": text})
    assert loaded(made, "claude").parts[0].text.split("\n", 1)[1] == text.split("\n", 2)[2] + "\n"
    assert "people" in loaded(made, "codex").text


def test_line_ends_and_a_byte_order_mark_change_nothing(project):
    text = "One.\n\n@a.md\n"
    clean = build(project, {"CLAUDE.md": text, "a.md": "A.\n"})
    expected = loaded(clean, "claude").text
    clean.write("CLAUDE.md", "\ufeff" + text.replace("\n", "\r\n"))
    clean.workspace.refresh()
    assert loaded(clean, "claude").text == expected


def test_the_projects_settings_name_other_entry_files(project):
    made = build(
        project,
        {
            ".gemini/settings.json": '{"context": {"fileName": ["AGENTS.md", "../x.md"]}}',
            ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]',
            **dict.fromkeys(["AGENTS.md", "GEMINI.md", "TEAM.md", "web/TEAM.md"], "Text.\n"),
        },
    )
    assert sources(loaded(made, "gemini")) == ["AGENTS.md"]
    assert sources(loaded(made, "codex")) == ["AGENTS.md", "web/TEAM.md"]


def test_skills_are_listed_without_their_bodies(project):
    skills = {
        "tides": named("other"),
        "long": named("long", "a" * 2000),
        "manual": named("manual", more="disable-model-invocation: true\n"),
        "python": named("python", more="paths: '**/*.py'\n"),
        "sea/deep": named("deep"),
    }
    made = build(project, {f".claude/skills/{name}/SKILL.md": text for name, text in skills.items()})
    [listing] = loaded(made, "claude").parts
    assert listing.text == f"<!-- source: Skill: * -->\n- long: {'a' * 1536}\n- tides: {TIDES}\n\n"


def test_a_listing_over_budget_is_noted(project):
    made = build(project, {f".agents/skills/s{n}/SKILL.md": named(f"s{n}", "a" * 1000) for n in range(8)})
    assert ["8,000" in note for note in loaded(made, "codex").notes] == [True]


def test_the_users_files_come_first_and_only_on_request(project, home):
    mine = {
        "CLAUDE.md": "Me.\n\n@notes.md\n",
        "notes.md": "Notes.\n",
        "skills/tides/SKILL.md": named(description=FARES),
    }
    for path, text in mine.items():
        (home / ".claude" / path).parent.mkdir(parents=True, exist_ok=True)
        (home / ".claude" / path).write_text(text)
    made = build(project, {"CLAUDE.md": "Us.\n", ".claude/skills/tides/SKILL.md": named()})
    assert sources(loaded(made, "claude")) == ["CLAUDE.md", "Skill: *"]
    context = host_context(Workspace(made.root, include_user=True), "a.py", "claude")
    assert sources(context) == ["~/.claude/CLAUDE.md", "~/.claude/notes.md", "CLAUDE.md", "Skill: *"]
    assert (FARES in context.text, TIDES in context.text) == (True, False)


def test_unsaved_text_is_shown(project):
    made = build(project, {"CLAUDE.md": "Saved.\n", "a.md": "A.\n"})
    assert sources(loaded(made, "claude")) == ["CLAUDE.md"]
    made.workspace.edit("CLAUDE.md", "@a.md\n")
    assert sources(loaded(made, "claude")) == ["CLAUDE.md", "a.md"]


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ([], "a.py", []),
        (["AGENTS.md"], "AGENTS.md", ["codex"]),
        (["AGENTS.md", "GEMINI.md", ".cursor/mcp.json"], "GEMINI.md", ["gemini", "codex", "cursor"]),
        (["web/CLAUDE.md"], "web/a.py", ["claude"]),
        (["web/CLAUDE.md"], "a.py", []),
    ],
)
def test_the_hosts_to_offer(project, files, path, expected):
    made = build(project, dict.fromkeys(files, "Text.\n"))
    made.workspace.indexed = False
    assert hosts_for(made.workspace, path) == expected


def test_an_unknown_host_is_a_wrong_call(project):
    with pytest.raises(UsageError, match="claude, codex"):
        loaded(project(), "emacs")


def test_the_command(project):
    made = build(project, {"CLAUDE.md": "Root.\n\n@a.md\n@gone.md\n", "a.md": "A.\n"})
    answer = cli_json(made.root, "context", "a.md", "--host", "claude")
    assert [(part["source"], part["via"]) for part in answer["parts"]] == [("CLAUDE.md", []), ("a.md", ["CLAUDE.md"])]
    assert answer["tokens"] == sum(part["tokens"] for part in answer["parts"]) > 0
    done = made.cli("context", made.root / "a.md")
    assert (done.returncode, done.stdout) == (0, answer["text"])
    assert f"note: {answer['notes'][0]}" in done.stderr
    assert f"{answer['tokens']}  tokens (o200k)" in done.stderr
    assert made.cli("context", "../elsewhere.py", "--host", "claude").returncode == 2
