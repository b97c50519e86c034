from playbook_ls.compiler.tokenizers import count
from playbook_ls.loading.context import host_context
from playbook_ls.loading.costs import SkillCost, file_cost, workspace_costs
from tests.hosts.samples import TIDES, build, named


def test_an_entry_file_costs_what_its_host_loads(project):
    made = build(project, {"CLAUDE.md": "@a.md\n", "a.md": "Some words.\n\n@b.md\n", "b.md": "More words.\n"})
    made.workspace.indexed = False
    cost, context = file_cost(made.workspace, "CLAUDE.md"), host_context(made.workspace, "x", "claude")
    assert (cost.host, cost.imports, cost.tokens) == ("claude", 2, count(context.text, "o200k"))
    assert cost.own_tokens == count(context.parts[0].text, "o200k")
    made.workspace.edit("b.md", "More words, and then some more.\n")
    assert file_cost(made.workspace, "CLAUDE.md").tokens > cost.tokens


def test_a_skill_listed_and_loaded(project):
    path = "skills/tides/SKILL.md"
    listed, body = count(f"- tides: {TIDES}\n", "o200k"), count("Read the gauge.", "o200k")
    assert file_cost(build(project, {path: named()}).workspace, path) == SkillCost(path, "tides", listed, body)


def test_other_and_unreadable_files_have_no_cost(project):
    made = build(project, {"README.md": "Hello.\n"})
    made.write("CLAUDE.md", b"\xff\xfe")
    assert [file_cost(made.workspace, path) for path in ("README.md", "CLAUDE.md")] == [None, None]


def test_listings_against_each_budget(project):
    files = {f".claude/skills/s{n}/SKILL.md": named(f"s{n}", "word " * 200) for n in range(9)}
    made = build(project, {**files, "plugins/sea/skills/tides/SKILL.md": named(), "skills/tides/SKILL.md": named()})
    costs = workspace_costs(made.workspace)
    assert len(costs.skills) == 11
    found = [(listing.name, listing.skills, listing.over) for listing in costs.listings]
    assert found == [("Claude Code", 9, ["Claude Code"]), ("plugin sea", 1, []), ("published", 1, [])]
    assert costs.listings[1].characters == len(f"- tides: {TIDES}\n")
