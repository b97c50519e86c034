import shutil

import pytest
from markdown_it import MarkdownIt

from tests.support import cli, cli_json

LIBRARY = """
    //- PLAYBOOK.md
    ## Always
    - [](who.md)
    ## Activities
    ### debug
    Fix a bug.
    - [](rules/debug.md)
    - [](who.md)
    - Budget: 100
    ### test
    - [](rules/)
    ### docs
    - Tools: tools.json
    //- who.md
    You are an engineer.
    //- rules/debug.md
    ---
    owner: [quality, platform]
    ---
    Reproduce it.
    //- rules/test.md
    Test it.
    //- tools.json
    {"tools": [{"name": "search"}]}
"""


def replace(files, path, old, new):
    assert old in files.read(path)
    files.write(path, files.read(path).replace(old, new))


def changed(files, *arguments):
    return {each["name"]: each for each in cli_json(files.root, "diff", "HEAD", *arguments)["activities"]}


def tokens(files):
    return {each["name"]: each["tokens"] for each in cli_json(files.root, "tokens")["activities"]}


def test_an_edit_shows_its_activities_files_owners_and_tokens(committed):
    files = committed(LIBRARY)
    before = tokens(files)
    replace(files, "rules/debug.md", "Reproduce it.", "Reproduce it with one command.")
    replace(files, "rules/debug.md", "platform", "security")
    found, after = cli_json(files.root, "diff", "HEAD"), tokens(files)
    assert found["unchanged"] == ["docs"]
    assert [each["name"] for each in found["activities"]] == ["debug", "test"]
    for each in found["activities"]:
        assert (each["before"], each["after"]) == (before[each["name"]], after[each["name"]])
        (part,) = each["parts"]
        assert (part["source"], part["owners"]) == ("rules/debug.md", ["quality", "platform", "security"])
        assert part["delta"] == each["delta"] == each["after"] - each["before"] > 0
        assert part["patch"].endswith("-Reproduce it.\n+Reproduce it with one command.\n")
    assert files.cli("diff", "HEAD").stdout.count("+Reproduce it with one command.") == 1


def test_line_ends_and_a_byte_order_mark_are_no_change(committed):
    files = committed(LIBRARY)
    for path in ("PLAYBOOK.md", "rules/debug.md"):
        files.write(path, "\ufeff" + files.read(path).replace("\n", "\r\n"))
    done = files.cli("diff", "HEAD")
    assert (done.returncode, done.stdout) == (0, "No activity differs from HEAD.\n")


def test_added_and_removed_activities_and_files(committed):
    files = committed(LIBRARY)
    replace(files, "PLAYBOOK.md", "### docs", "### write")
    (files.root / "rules/test.md").rename(files.root / "rules/tést 2.md")
    found = changed(files)
    assert {name: each["status"] for name, each in found.items()} == {
        "test": "changed",
        "write": "added",
        "docs": "removed",
    }
    parts = [(part["source"], part["status"]) for part in found["test"]["parts"]]
    assert parts == [("rules/tést 2.md", "added"), ("rules/test.md", "removed")]


def test_changes_outside_the_text(committed):
    files = committed(LIBRARY)
    replace(files, "PLAYBOOK.md", "Fix a bug.", "Fix a crash.")
    replace(files, "PLAYBOOK.md", "100", "10")
    replace(files, "PLAYBOOK.md", "- [](rules/)", "- [](rules/test.md)\n- [](rules/)")
    replace(files, "tools.json", '"search"', '"search", "description": "Search the docs."')
    found = changed(files)
    assert found["debug"]["notes"] == ["Its description changed.", "Its budget went from 100 to 10."]
    assert found["test"]["notes"] == ["Its parts are in another order."]
    assert [part["source"] for part in found["docs"]["parts"]] == ["Tools: tools.json"]
    assert "over its budget of 10" in files.cli("diff", "HEAD").stdout


def test_an_agent_sees_the_files_that_are_no_longer_for_it(committed):
    files = committed(LIBRARY)
    files.write("rules/test.md", "---\nagents: tester\n---\nTest it.\n")
    assert not changed(files)
    assert [part["status"] for part in changed(files, "--agent", "writer")["test"]["parts"]] == ["removed"]


def test_a_side_that_does_not_compile_has_no_count(committed, commit):
    files = committed(LIBRARY)
    (files.root / "tools.json").unlink()
    done, (docs,) = files.cli("diff", "HEAD"), changed(files).values()
    assert done.returncode == 1
    assert "`tools.json` does not exist" in done.stdout
    assert (docs["after"], docs["delta"], docs["parts"]) == (None, None, [])
    commit(files.root)
    files.write("tools.json", "[]")
    assert files.cli("diff", "HEAD").returncode == 0
    assert changed(files)["docs"]["notes"] == ["It did not compile before."]


def test_a_playbook_that_is_new_or_has_moved(committed):
    files = committed("//- a.md\nText.\n")
    files.write("PLAYBOOK.md", "## Activities\n### one\n- [](a.md)\n")
    assert changed(files)["one"]["status"] == "added"
    files = committed("//- a.md\nText.\n//- old/PLAYBOOK.md\n## Activities\n### one\n- [](../a.md)\n", "moved")
    (files.root / "old").rename(files.root / "new")
    assert cli_json(files.root, "diff", "HEAD")["unchanged"] == ["one"]


def test_a_workspace_below_the_root_of_the_repository(project, commit, monkeypatch):
    files = project(LIBRARY, "repository/team")
    commit(files.root.parent)
    files.write("rules/test.md", "Test it twice.\n")
    monkeypatch.setenv("GIT_DIR", ".git")  # as in a hook
    assert list(changed(files)) == ["test"]


def test_symlinks_are_followed_as_they_were(committed):
    files = committed("""
        //- PLAYBOOK.md
        ## Activities
        ### one
        - Skill: tdd
        - [](link.md)
        //- .claude/skills -> ../shared
        //- shared/tdd/SKILL.md
        Red.
        //- link.md -> a.md
        //- loop.md -> loop.md
        //- a.md
        //- b.md
    """)
    assert not changed(files)
    (files.root / ".claude/skills").unlink()
    (files.root / "shared").rename(files.root / ".claude/skills")
    (files.root / "link.md").unlink()
    (files.root / "link.md").symlink_to("b.md")
    assert [(part["source"], part["status"]) for part in changed(files)["one"]["parts"]] == [
        ("b.md", "added"),
        (".claude/skills/tdd/SKILL.md", "added"),
        ("a.md", "removed"),
        ("shared/tdd/SKILL.md", "removed"),
    ]


def test_a_submodule_is_read_at_its_recorded_commit(project, commit):
    files = project("//- PLAYBOOK.md\n## Activities\n### one\n- [](shared/a.md)\n//- shared/a.md\nOld.\n")
    commit(files.root / "shared")
    commit(files.root)
    files.write("shared/a.md", "New.\n")
    commit(files.root / "shared")
    assert changed(files)["one"]["parts"][0]["patch"].endswith("-Old.\n+New.\n")


def test_nothing_is_written_and_nothing_configured_is_run(committed, git):
    files = committed(LIBRARY + "    //- .gitattributes\n    *.md filter=x diff=x\n")
    for key in (
        "core.fsmonitor",
        "core.pager",
        "filter.x.smudge",
        "filter.x.clean",
        "diff.x.textconv",
        "diff.external",
    ):
        git(files.root, "config", key, "echo > ran; cat")
    files.write("rules/test.md", "Test it twice.\n")

    def state():
        return {path: path.read_bytes() for path in files.root.rglob("*") if path.is_file()}

    before = state()
    assert list(changed(files)) == ["test"]
    assert state() == before


def test_a_partial_clone_fetches_nothing(committed, commit, git, tmp_path):
    files = committed(LIBRARY)
    files.write("who.md", "You are a writer.\n")
    commit(files.root)
    git(files.root, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", files.root.as_uri(), "clone")
    done = cli(tmp_path / "clone", "diff", "HEAD~1")
    assert done.returncode == 1
    assert "nothing is fetched" in done.stderr


@pytest.mark.parametrize("ref", ["nowhere", "--output=x", "HEAD..HEAD", "HEAD:who.md"])
def test_a_bad_revision_is_a_wrong_call(committed, ref):
    done = committed(LIBRARY).cli("diff", "--", ref)
    assert done.returncode == 2
    assert done.stderr.startswith(f"playbook-ls: Cannot read `{ref}`")
    assert ("not a range" in done.stderr) == (".." in ref)


def test_without_a_repository_the_cause_is_named(committed):
    files = committed(LIBRARY)
    shutil.move(files.root / ".git", files.root / "gone")
    assert "not a git repository" in files.cli("diff", "HEAD").stderr


def test_markdown_keeps_the_text_of_files_as_code(committed):
    files = committed(LIBRARY)
    files.write("rules/test.md", "---\nowner: '`<img src=x> | @team'\n---\n```\n</details><img src=x>\n````\n")
    page = MarkdownIt().enable("table").render(files.cli("diff", "HEAD", "--format", "markdown").stdout)
    assert "<img" not in page
    assert "<td><code>`&lt;img src=x&gt; | @team</code></td>" in page
    assert page.count("</details>") == 1


def test_markdown_fits_a_comment(committed):
    files = committed(LIBRARY)
    files.write("rules/test.md", "A long line of text.\n" * 4000)
    text = files.cli("diff", "HEAD", "--format", "markdown").stdout
    assert len(text) < 65_536
    assert "`rules/test.md`" in text
    assert "too long for a comment" in text
