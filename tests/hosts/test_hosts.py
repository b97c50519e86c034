import pytest

from playbook_ls.hosts import HOSTS, placements, respelled
from playbook_ls.hosts.host import Kind
from playbook_ls.workspace.roles import plugin_folder, plugin_name, role
from tests.hosts.samples import build, named
from tests.support import REPOSITORY


@pytest.mark.parametrize(
    ("path", "hosts"),
    [
        ("AGENTS.md", "claude codex copilot cursor apc"),
        ("web/CLAUDE.md", "claude"),
        (".claude/skills/a/SKILL.md", "claude copilot cursor"),
        (".agents/skills/a/b/SKILL.md", "codex cursor"),
        (".claude/agents/README.md", ""),
        ("my.claude/agents/a.md", ""),
    ],
)
def test_who_loads_a_path(path, hosts):
    assert [placement.host for placement in placements(path)] == hosts.split()


@pytest.mark.parametrize(
    ("path", "right"),
    [
        ("Web/claude.md", "Web/CLAUDE.md"),
        ("Web/.Claude/Skills/Tides/skill.md", "Web/.claude/skills/Tides/SKILL.md"),
        (".cursor/rules/SQL.MDC", ".cursor/rules/SQL.mdc"),
        (".claude/skills/Tides/SKILL.md", None),
        (".claude/skills/a/b/c.md", None),
    ],
)
def test_respelling(path, right):
    assert respelled(path) == right


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("plugins/sea/commands/ship.md", Kind.COMMAND),
        ("instructions/sql.md", Kind.RULE),
        ("tools/fish/agents/a.md", Kind.AGENT),
        ("tools/fish/crew/a.md", Kind.AGENT),
        ("src/agents/a.md", None),
        ("docs/README.instructions.md", None),
        ("skills/notes.md", None),
    ],
)
def test_published_layouts(project, path, kind):
    market = (
        '{"metadata": {"pluginRoot": "./tools"}, "plugins": [{"name": "cod", "source": "fish", "agents": "./crew"}]}'
    )
    made = build(project, {path: "Text.\n", ".claude-plugin/marketplace.json": market})
    found = role(made.workspace, path)
    assert (found and found.kind) is kind


def test_a_plugins_name_is_its_manifests_then_its_marketplaces_then_its_folders(project):
    market = '{"plugins": [{"name": "a-market", "source": "./a"}, {"name": "b-market", "source": "./b"}]}'
    files = {".claude-plugin/marketplace.json": market, "a/.claude-plugin/plugin.json": '{"name": "a-own"}'}
    workspace = build(project, files).workspace
    folders = [plugin_folder(workspace, f"{folder}/skills") for folder in ("a", "b", "plugins/c")]
    assert [plugin_name(workspace, folder) for folder in folders] == ["a-own", "b-market", "c"]


def test_a_lower_case_skill_file_is_a_skill_only_if_it_looks_like_one(project):
    workspace = build(project, {"docs/skill.md": "About skills.\n", "tides/skill.md": named()}).workspace
    assert (role(workspace, "docs/skill.md"), role(workspace, "tides/skill.md").kind) == (None, Kind.SKILL)


def test_the_docs_name_every_location():
    page = (REPOSITORY / "docs" / "hosts.md").read_text("utf-8")
    places = [place.folder or place.file for host in HOSTS.values() for place in host.locations]
    assert [place for place in places if place not in page] == []
