from pathlib import PureWindowsPath

import pytest

from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


def found(files):
    return set(instruction_files(files.workspace))


def test_instruction_files_are_those_with_a_role_and_what_they_reach(project):
    files = project("""
        //- CLAUDE.md
        @docs/imported.md and [a guide](docs/linked.md)
        //- docs/imported.md
        //- docs/linked.md
        //- docs/other.md
        //- README.md
        //- PLAYBOOK.md
        An Ansible playbook, with no heading for activities.
        //- skills/tdd/SKILL.md
        //- skills/tdd/references/deep.md
    """)
    expected = {
        "CLAUDE.md",
        "docs/imported.md",
        "docs/linked.md",
        "skills/tdd/SKILL.md",
        "skills/tdd/references/deep.md",
    }
    assert found(files) == expected


def test_ignored_folders_are_skipped_but_not_what_hosts_load(project):
    files = project("""
        //- .gitignore
        build/
        .claude/
        *.local.md
        //- build/CLAUDE.md
        //- node_modules/x/CLAUDE.md
        //- env/pyvenv.cfg
        //- env/lib/SKILL.md
        //- .claude/worktrees/copy/CLAUDE.md
        //- .claude/skills/a/SKILL.md
        //- CLAUDE.local.md
        //- web/.gitignore
        /out
        //- web/out/AGENTS.md
        //- out/AGENTS.md
    """)
    assert found(files) == {".claude/skills/a/SKILL.md", "CLAUDE.local.md", "out/AGENTS.md"}


def test_a_file_reached_through_symlinks_is_one_file(project):
    files = project("""
        //- .agents/skills/a/SKILL.md
        //- .claude/skills -> ../.agents/skills
        //- .cursor/skills -> ../.claude/skills
        //- AGENTS.md
        //- CLAUDE.md -> AGENTS.md
    """)
    assert found(files) == {".agents/skills/a/SKILL.md", "AGENTS.md"}


def test_excluded_files_get_no_diagnostics_but_still_resolve(project):
    files = project(
        '//- .playbook-ls.toml\nexclude = ["vendor/"]\n//- vendor/AGENTS.md\n@gone.md\n//- CLAUDE.md\n@vendor/AGENTS.md'
    )
    assert (found(files), files.diagnostics()) == ({"CLAUDE.md"}, [])


def test_letter_case_counts_on_every_disk_and_the_form_of_accents_does_not(project):
    workspace = project("//- Docs/cafe\u0301.md").workspace
    assert locate(workspace, "Docs/caf\u00e9.md").spelled == ""
    assert locate(workspace, "docs/caf\u00e9.md").spelled == "Docs/caf\u00e9.md"


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("..\\rules\\a.md", "rules/a.md"),
        ("C:\\work\\repo\\a.md", "a.md"),
        ("C:/work/repo2/a.md", "C:/work/repo2/a.md"),
        ("D:\\a.md", "D:/a.md"),
        ("../../other/a.md", "C:/work/other/a.md"),
    ],
)
def test_windows_drives_and_backslashes(written, path):
    class Root(PureWindowsPath):
        def resolve(self):
            return self

    assert Workspace(Root("C:\\work\\repo")).join("docs", written) == path
