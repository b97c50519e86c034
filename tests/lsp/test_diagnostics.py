import shutil

import pytest
from lsprotocol import types

from tests.support import Project


async def test_diagnostics_follow_the_unsaved_buffer(editor):
    session = await editor("""
        //- CLAUDE.md
        $0See @«docs/gone.md» first.
        //- docs/here.md
    """)
    [found] = await session.diagnostics("CLAUDE.md", "missing-reference")
    assert (found.range, found.source) == (session.marks[0].range, "playbook-ls")
    assert found.code_description.href.endswith("/diagnostics/missing-reference.md")
    session.change("CLAUDE.md", "docs/here.md", found.range)
    await session.diagnostics("CLAUDE.md")


async def test_an_edit_updates_the_closed_files_that_it_affects_until_it_is_discarded(editor):
    session = await editor("""
        //- CLAUDE.md
        Follow [the names](style.md#naming).
        //- style.md
        $0# Naming
    """)
    session.change("style.md", "# Layout\n")
    await session.diagnostics("CLAUDE.md", "missing-heading")
    session.close("style.md")
    await session.diagnostics("CLAUDE.md")


async def test_a_cycle_is_marked_in_each_file_with_the_other_steps(editor):
    session = await editor("""
        //- CLAUDE.md
        @a.md
        //- a.md
        @«b.md»
        //- b.md
        $0Text.
    """)
    session.change("b.md", "@a.md\n")
    await session.diagnostics("a.md", "cyclic-dependency")
    [found] = await session.diagnostics("b.md", "cyclic-dependency")
    assert "b.md → a.md → b.md" in found.message
    assert [related.location for related in found.related_information] == session.marks


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_positions_after_emoji_and_line_separators_in_an_awkward_folder(editor, project, encoding):
    files = project("//- CLAUDE.md\n$0One\u2028line\x0c.\n😀é [x](«gône.md») 😀\n//- ok.md\n", "c++ é & more")
    session = await editor(files, encoding)
    [found] = await session.diagnostics("CLAUDE.md", "missing-reference")
    assert found.range == session.marks[0].range
    session.change("CLAUDE.md", "ok.md", found.range)
    await session.diagnostics("CLAUDE.md")


async def test_changes_on_disk_are_noticed_without_a_watcher(editor):
    session = await editor("//- CLAUDE.md\n$0@rules/a.md\n//- rules/a.md\n@gone.md\n")
    await session.diagnostics("rules/a.md", "missing-reference")
    shutil.rmtree(session.project.root / "rules")
    await session.diagnostics("CLAUDE.md", "missing-reference")
    await session.diagnostics("rules/a.md")
    session.project.write("rules/a.md", "Back.\n")
    await session.diagnostics("CLAUDE.md")


async def test_a_branch_switch_of_many_files(editor):
    session = await editor("//- CLAUDE.md\n$0@.claude/rules/1999.md\n")
    await session.diagnostics("CLAUDE.md", "missing-reference")
    for number in range(2000):
        session.project.write(f"new/rules/{number}.md", f"# Rule\n\n[next]({number + 1}.md)\n")
    (session.project.root / "new").rename(session.project.root / ".claude")
    await session.diagnostics("CLAUDE.md")
    await session.diagnostics(".claude/rules/1999.md", "missing-reference")


async def test_a_large_workspace_is_indexed_with_progress(editor, project):
    files = project(
        "".join(f"//- .claude/rules/{number}.md\nRule.\n" for number in range(300)) + "//- CLAUDE.md\n@x.md"
    )
    session = await editor(files)
    await session.diagnostics("CLAUDE.md", "missing-reference")
    [reports] = session.client.progress_reports.values()
    assert (reports[0].kind, reports[-1].kind) == ("begin", "end")


async def test_project_settings_apply_while_running(editor):
    session = await editor("//- CLAUDE.md\n$0@gone.md\n")
    await session.diagnostics("CLAUDE.md", "missing-reference")
    session.project.write(".playbook-ls.toml", '[severity]\nmissing-reference = "off"\n')
    await session.diagnostics("CLAUDE.md")
    session.project.write(".playbook-ls.toml", "severity = 3\n")
    await session.diagnostics("CLAUDE.md", "missing-reference")
    await session.until(lambda: any(".playbook-ls.toml" in shown.message for shown in session.client.messages))


async def test_folders_come_and_go(editor):
    session = await editor("//- a/CLAUDE.md\n@gone.md\n//- b/CLAUDE.md\n@../a/CLAUDE.md\n", folders=["a"])
    await session.diagnostics("a/CLAUDE.md", "missing-reference")
    a, b = (types.WorkspaceFolder(session.uri(name), name) for name in "ab")
    event = types.WorkspaceFoldersChangeEvent(added=[b], removed=[a])
    session.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
    await session.diagnostics("a/CLAUDE.md")
    await session.diagnostics("b/CLAUDE.md", "outside-workspace")


async def test_a_lone_file_with_no_folder(editor):
    session = await editor("//- CLAUDE.md\n$0@here.md @gone.md\n//- here.md\n", folders=[])
    [found] = await session.diagnostics("CLAUDE.md", "missing-reference")
    assert "gone.md" in found.message


async def test_a_file_opened_through_a_symlink_is_answered_under_that_name(editor, project, tmp_path):
    real = project("//- AGENTS.md\n[x](gone.md)\n//- CLAUDE.md -> AGENTS.md\n")
    (tmp_path / "link").symlink_to(real.root)
    session = await editor(Project(tmp_path / "link"))
    await session.diagnostics("AGENTS.md", "missing-reference")
    session.open("CLAUDE.md")
    await session.diagnostics("CLAUDE.md", "missing-reference")
    await session.diagnostics("AGENTS.md")


async def test_an_ordinary_readme_gets_no_diagnostics(editor):
    session = await editor("//- README.md\n$0[x](gone.md)\n//- CLAUDE.md\n[x](gone.md)\n")
    await session.diagnostics("CLAUDE.md", "missing-reference")
    await session.diagnostics("README.md")
