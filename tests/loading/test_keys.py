import pytest

from playbook_ls.compiler.options import EXPECTED
from playbook_ls.loading.keys import frontmatter_keys
from tests.hosts.samples import build


@pytest.mark.parametrize(
    ("path", "offered", "withheld"),
    [
        (".claude/skills/a/SKILL.md", "when_to_use", "icon"),
        (".agents/skills/a/SKILL.md", "compatibility", "when_to_use"),
        ("skills/a/SKILL.md", "when_to_use", "globs"),
        (".claude/agents/a.md", "permissionMode", "handoffs"),
        ("agents/a.agent.md", "handoffs", "permissionMode"),
        (".cursor/rules/a.mdc", "alwaysApply", "applyTo"),
        (".github/instructions/a.instructions.md", "applyTo", "globs"),
        ("notes.md", "layer", "name"),
    ],
)
def test_a_file_gets_its_own_hosts_keys_and_ours(project, path, offered, withheld):
    made = build(project, {path: ""})
    made.workspace.indexed = False
    names = [key.name for key in frontmatter_keys(made.workspace, path)]
    assert {offered, "requires"} <= set(names)
    assert withheld not in names
    assert len(names) == len(set(names))


def test_a_playbook_gets_exactly_its_options(project):
    assert [key.name for key in frontmatter_keys(project().workspace, "PLAYBOOK.md")] == list(EXPECTED)
