import pytest

from tests.hosts.samples import build, marked, verdicts


def chain(entry, hops):
    files = {f"{number}.md": f"Step {number}.\n\n@{number + 1}.md\n" for number in range(1, hops)}
    return {entry: f"@{'../' * entry.count('/')}1.md\n", **files, f"{hops}.md": "The end.\n"}


@pytest.mark.parametrize(("entry", "hops"), [("CLAUDE.md", 4), (".claude/rules/a.md", 4), ("GEMINI.md", 5)])
def test_the_deepest_chain_that_a_host_follows(project, entry, hops):
    assert verdicts(build(project, chain(entry, hops))) == []


@pytest.mark.parametrize(("entry", "hops"), [("CLAUDE.md", 4), (".claude/rules/a.md", 4), ("GEMINI.md", 5)])
def test_only_the_first_import_too_far_is_marked(project, entry, hops):
    made = build(project, chain(entry, hops + 3))
    assert verdicts(made) == [(f"{hops}.md", "import-too-deep", "warning")]
    [found] = made.diagnostics()
    assert marked(made, found) == f"{hops + 1}.md"
    assert f"{entry} → 1.md → 2.md" in found.message
    assert [place.path for place in found.related] == [entry, *(f"{number}.md" for number in range(1, hops))]


def test_a_shorter_way_to_the_file_clears_it(project):
    made = build(project, chain("CLAUDE.md", 5))
    assert len(verdicts(made)) == 1
    made.workspace.edit("CLAUDE.md", "@1.md\n@5.md\n")
    assert verdicts(made) == []


def test_a_playbook_has_no_such_limit(project):
    files = chain("start.md", 8) | {"PLAYBOOK.md": "## Always\n- [Start](start.md)\n## Activities\n"}
    assert verdicts(build(project, files)) == []
