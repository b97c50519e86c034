import pytest

from tests.hosts.samples import FARES, build, fixed, marked, named, verdicts


@pytest.mark.parametrize(
    ("path", "name", "severity"),
    [
        (".github/skills/tides/SKILL.md", "sea/tides", "error"),
        (".github/skills/tides.v2/SKILL.md", "tides.v2", "error"),
        (f".agents/skills/{'t' * 65}/SKILL.md", "t" * 65, "error"),
        (".claude/skills/tides/SKILL.md", "Tide Table", "warning"),
        (".claude/skills/tides/SKILL.md", "tide-table", "warning"),
        (".cursor/skills/tides/SKILL.md", "tide-table", "warning"),
        ("skills/tide_table/SKILL.md", "tide_table", "warning"),
        ("skills/tide--table/SKILL.md", "tide--table", "warning"),
        ("skills/tides-/SKILL.md", "tides-", "warning"),
        (".claude/agents/tides.md", "harbour:tides", "error"),
        (".gemini/agents/tides.md", "Tide Table", "error"),
    ],
)
def test_a_name_that_a_host_refuses(project, path, name, severity):
    made = build(project, {path: named(name)})
    assert verdicts(made) == [(path, "invalid-name", severity)]
    assert marked(made, made.diagnostics()[0]) == name


@pytest.mark.parametrize(
    "files",
    [
        {"skills/no/SKILL.md": named("no")},
        {"skills/2048/SKILL.md": named("2048")},
        {"skills/mare\u0301es/SKILL.md": named("mar\xe9es")},
        {"skills/潮汐/SKILL.md": named("潮汐")},
        {"SKILL.md": named()},
        {"template/SKILL.md": named()},
        {"skills/fares/SKILL.md": named("fares", FARES), "skills/fares/tides/SKILL.md": named("fares-tides")},
        {"vendor/skills/v2/SKILL.md": named(), ".claude/skills/tides": "-> ../../vendor/skills/v2"},
        {".claude/agents/tides.md": named("Tide Reader")},
        {".github/agents/tides.agent.md": named('"Tides: reader"')},
        {".apc/skills/tides.md": named("Tide Table")},
    ],
    ids=lambda files: ascii(next(iter(files))),
)
def test_a_name_that_hosts_take(project, files):
    assert verdicts(build(project, files)) == []


def test_the_fix_takes_the_folders_name_if_that_is_valid(project):
    made = build(project, {"skills/tides/SKILL.md": named('"sea:tides"'), "skills/A_b/SKILL.md": named("A_b", FARES)})
    invalid_too, prefixed = made.diagnostics("invalid-name")
    assert invalid_too.fixes == ()
    assert (fixed(made, prefixed.fixes[0]), prefixed.fixes[0].safe) == (named('"tides"'), False)
