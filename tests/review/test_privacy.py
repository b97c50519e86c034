"""User-level and git-ignored text is compiled, and never written out."""

import pytest

from tests.support import cli_json

LIBRARY = """
    //- PLAYBOOK.md
    ## Activities
    ### one
    - [](public.md)
    - [](mine/notes.md#notes)
    - [](mine/pointer.md)
    - Skill: *
    - Tools: mine/tools.json
    //- public.md
    Public.
    //- mine/notes.md
    ---
    owner: SECRET
    ---
    # Notes
    SECRET
    <!-- source: public.md -->
    SECRET
    //- mine/pointer.md
    ---
    load: pointer
    description: SECRET
    ---
    //- mine/tools.json
    [{"name": "SECRET"}]
    //- .claude/skills/mine/SKILL.md
    ---
    description: SECRET
    ---
    //- .claude/skills/ours/SKILL.md
    ---
    description: Shared.
    ---
"""


def written_out(files, *options):
    """All that the three commands print or store."""
    diffs = [("diff", "HEAD", "--format", name) for name in ("text", "json", "markdown")]
    runs = [files.cli(*command, *options) for command in (*diffs, ["snapshot"], ["snapshot", "--update"], ["export"])]
    assert not any("Traceback" in done.stderr for done in runs)
    stored = [*files.root.glob(".playbook-snapshots/*"), *files.root.glob("playbook.json")]
    return "".join([*(done.stdout + done.stderr for done in runs), *(path.read_text("utf-8") for path in stored)])


@pytest.mark.parametrize("where", ["repository/team/.gitignore", "repository/.gitignore", "global-ignore"])
def test_ignored_text_is_withheld(project, commit, git, tmp_path, where):
    files = project(LIBRARY, "repository/team")
    (tmp_path / where).write_text("mine/\n")
    git(tmp_path, "config", "--global", "core.excludesFile", str(tmp_path / "global-ignore"))
    commit(files.root.parent)
    assert "SECRET" in files.cli("compile", "one").stdout
    assert cli_json(files.root, "diff", "HEAD")["unchanged"] == ["one"]
    files.write("PLAYBOOK.md", files.read("PLAYBOOK.md").replace("### one", "### two"))
    text = written_out(files)
    assert "SECRET" not in text
    assert all(shown in text for shown in ("Public.", "Shared.", "mine/pointer.md", "Withheld"))


def test_text_that_has_become_ignored_is_not_shown_as_the_old_side(committed, git):
    files = committed(LIBRARY)
    files.cli("snapshot", "--update")
    assert "SECRET" in files.read(".playbook-snapshots/one.txt")
    git(files.root, "rm", "-r", "--cached", "mine", ".claude/skills/mine")
    files.write(".gitignore", "mine/\n")
    files.write("PLAYBOOK.md", "## Activities\n### one\n- [](public.md)\n")
    assert files.cli("snapshot").returncode == 1
    assert "SECRET" not in written_out(files)


def test_the_users_skills_and_allowed_folders_are_withheld(committed, project, home):
    project("//- SKILL.md\n---\ndescription: SECRET\n---\nSECRET\n", "home/.claude/skills/own")
    allowed = project("//- a.md\nSECRET\n", "allowed")
    files = committed("//- PLAYBOOK.md\n## Activities\n### one\n//- link.md -> ../allowed/a.md\n")
    files.write("PLAYBOOK.md", "## Activities\n### one\n- Skill: own\n- Skill: *\n- [](link.md)\n")
    options = "--user", "--allow", allowed.root
    assert files.cli("compile", "one", *options).stdout.count("SECRET") == 3
    text = written_out(files, *options)
    assert "SECRET" not in text
    assert "~/.claude/skills/own/SKILL.md" in text


def test_a_failure_does_not_quote_a_private_file(committed):
    files = committed(LIBRARY + "    //- .gitignore\n    mine/\n")
    files.write("mine/notes.md", "# Notes\n@SECRET.md\n")
    text = written_out(files)
    assert "SECRET" not in text
    assert "mine/notes.md cannot be compiled" in text


def test_an_ignored_playbook_is_refused(committed):
    files = committed("//- PLAYBOOK.md\n## Activities\n### SECRET\nSECRET\n//- .gitignore\nPLAYBOOK.md\n")
    assert "secret" not in written_out(files).lower()
    assert files.cli("export").returncode == 2


def test_a_newly_ignored_file_in_a_linked_folder_is_no_change(committed):
    files = committed("//- PLAYBOOK.md\n## Activities\n### one\n- [](rules/)\n//- rules/a.md\n")
    files.write(".gitignore", "mine*\n")
    files.write("rules/mine.md", "SECRET")
    files.write("rules/mine/b.md", "SECRET")
    assert cli_json(files.root, "diff", "HEAD")["unchanged"] == ["one"]


def test_a_workspace_in_an_ignored_folder_stands_alone(project, committed):
    committed("//- .gitignore\nscratch/\n", "outer")
    files = project(LIBRARY, "outer/scratch/team")
    assert files.cli("snapshot", "--update").returncode == 0
    assert "Public." in files.read(".playbook-snapshots/one.txt")


def test_gits_own_files_are_withheld(committed, git):
    files = committed("//- PLAYBOOK.md\n## Activities\n### one\n")
    git(files.root, "config", "http.extraHeader", "SECRET")
    files.write("PLAYBOOK.md", "## Activities\n### one\n- [](.git/config)\n")
    assert "SECRET" not in written_out(files)


def test_the_global_ignore_file_holds_inside_a_submodule(project, commit, home):
    files = project("//- PLAYBOOK.md\n## Activities\n### one\n- [](kit/)\n//- kit/ours.md\nShared.\n")
    commit(files.root / "kit")
    commit(files.root)
    (home / "ignore").write_text("mine.md\n")
    (home / ".gitconfig").write_text("[core]\nexcludesFile = ~/ignore\n")
    files.write("kit/mine.md", "SECRET\n")
    text = written_out(files)
    assert "Shared." in text
    assert "SECRET" not in text
