import pytest

from tests.hosts.samples import TIDES, build, marked, named, verdicts

LINE = "Store every fare in whole cents\n"  # 32 bytes
FULL = LINE * 1024


def test_the_cut_is_marked_to_the_character(project):
    made = build(project, {"AGENTS.md": LINE * 1023 + "é" * 16 + "lost\nand this\n"})
    [found] = made.diagnostics()
    assert (found.code, found.span.line, marked(made, found)) == ("truncated-by-host", 1023, "lost")
    assert "last 14 bytes" in found.message


def test_a_file_below_a_full_one_is_lost_whole(project):
    made = build(project, {"AGENTS.md": FULL, "a/b/AGENTS.md": "Be brief.\n"})
    [found] = made.diagnostics()
    assert (found.path, [place.path for place in found.related]) == ("a/b/AGENTS.md", ["AGENTS.md"])
    made.workspace.edit("AGENTS.md", LINE)
    assert verdicts(made) == []


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": FULL},
        {"AGENTS.md": FULL + "\n\n"},
        {"CLAUDE.md": FULL * 2},
        {"a/AGENTS.md": FULL, "b/AGENTS.md": FULL},
        {"AGENTS.md": FULL * 2, ".codex/config.toml": "project_doc_max_bytes = 65536\n"},
        {"AGENTS.md": FULL * 2, "AGENTS.override.md": LINE, "a/AGENTS.md": LINE},
        {"AGENTS.md": FULL, "a/.git": "gitdir: elsewhere\n", "a/AGENTS.md": LINE},
        {".claude/agents/tides.md": named() + FULL},
        {".claude/skills/tides/SKILL.md": named(description=TIDES * 20, more="disable-model-invocation: true\n")},
    ],
    ids=" ".join,
)
def test_what_fits(project, files):
    assert verdicts(build(project, files), "truncated-by-host") == []


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"AGENTS.md": FULL.replace("\n", "\r\n")}, "Codex"),
        ({"AGENTS.override.md": FULL + LINE}, "Codex"),
        ({"CLAUDE.md": FULL + LINE, "AGENTS.md": "-> CLAUDE.md"}, "Codex"),
        ({"AGENTS.md": FULL, ".codex/config.toml": "project_doc_max_bytes = 100\n"}, "at most 100 bytes"),
        ({"AGENTS.md": FULL + LINE, ".codex/config.toml": "not TOML"}, "32,768"),
        ({"AGENTS.md": FULL, ".apc/project.json": "{}"}, "24,000"),
        ({".apc/agents/tides.md": named(more="model: m\n") + LINE * 200}, "6,000"),
        ({".github/agents/tides.agent.md": named() + FULL}, "30,000"),
        ({".claude/skills/tides/SKILL.md": named(description=TIDES * 20)}, "1,536"),
        ({".claude/skills/tides/SKILL.md": named(description=TIDES * 8, more=f"when_to_use: {TIDES * 8}\n")}, "1,536"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else value,
)
def test_each_cap_gets_this_warning_and_no_other(project, files, said):
    made = build(project, files)
    assert verdicts(made) == [(next(iter(files)), "truncated-by-host", "warning")]
    assert said in made.diagnostics()[0].message
