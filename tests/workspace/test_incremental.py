"""After any edits, in buffers or on disk, and however it was interrupted, a workspace equals one loaded afresh."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.compiler.compile import single_activity
from playbook_ls.references.graph import activity_names
from playbook_ls.references.reach import instruction_files
from playbook_ls.routing.entries import entries_in
from playbook_ls.workspace.condensing import condense
from playbook_ls.workspace.memo import OutOfTime
from playbook_ls.workspace.workspace import Workspace
from tests.workspace.changes import CHANGES, PATHS, START, write


def state(workspace):
    files = instruction_files(workspace)
    names = activity_names(workspace, "PLAYBOOK.md")
    contexts = [single_activity(workspace, "PLAYBOOK.md", name) for name in names]
    return [diagnose(workspace, path) for path in files], [(each.text, each.failures) for each in contexts], files


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(st.sampled_from(["edit", "edit", "close", "save", "delete"]), CHANGES, st.booleans(), st.booleans()),
        max_size=10,
    )
)
def test_an_edited_workspace_equals_a_fresh_one(steps):
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for path, text in START.items():
            write(root, path, text)
        workspace = Workspace(root)
        state(workspace)
        for action, (path, text), hurried, condensed in steps:
            with suppress(OutOfTime), workspace.memo.time_slice(0 if hurried else None):
                apply(workspace, action, path, text)
                state(workspace)
            for each in PATHS if condensed else ():
                condense(workspace, each, [diagnose])
            fresh = Workspace(root)
            for open_path, buffer in workspace.buffers.items():
                fresh.edit(open_path, buffer)
            assert state(workspace) == state(fresh)


def apply(workspace, action, path, text):
    if action == "edit" and path.endswith(".md"):
        workspace.edit(path, text)
    elif action == "close":
        workspace.close(path)
    elif action == "delete" and "/" in path:
        shutil.rmtree((workspace.root / path).parent, ignore_errors=True)
    elif action == "delete":
        (workspace.root / path).unlink(missing_ok=True)
    else:
        write(workspace.root, path, text)
    workspace.refresh()


def test_results_for_half_typed_names_do_not_pile_up(project):
    workspace = project("//- PLAYBOOK.md\n//- a.md").workspace
    sizes = []
    for number in range(600):
        workspace.edit(
            "PLAYBOOK.md", f"## Activities\n### n{number}\n- [x](a.md)\n- [x](../o{number}.md)\n- Budget: 999"
        )
        state(workspace)
        sizes.append(len(workspace.memo.nodes))
    assert sizes[-1] == sizes[-200]


def test_a_condensed_file_keeps_its_diagnostics_but_not_its_document(project):
    files = project("//- CLAUDE.md\n[x](a.md#gone)\n//- a.md")
    workspace, [found] = files.workspace, files.diagnostics()
    condense(workspace, "CLAUDE.md", [diagnose])
    assert (Workspace.document, "CLAUDE.md") not in workspace.memo.nodes
    assert diagnose(workspace, "CLAUDE.md")[0] is found
    workspace.edit("a.md", "# Gone")
    assert diagnose(workspace, "CLAUDE.md") == ()


def test_saving_the_same_text_changes_nothing(project):
    files = project(f"//- PLAYBOOK.md\n{START['PLAYBOOK.md']}### two\nSort invoices.\n")
    before = state(files.workspace)
    files.write("PLAYBOOK.md", files.read("PLAYBOOK.md"))
    files.workspace.refresh()
    assert state(files.workspace) == before
    assert [entry.name for entry in entries_in.__wrapped__(files.workspace, "PLAYBOOK.md")] == ["one", "two"]


def test_typing_prose_recomputes_the_same_in_a_large_library_as_in_a_small_one(project):
    def recomputed(skills):
        text = "---\nname: s{0}\ndescription: Handles t{0} of u{0}.\n---\nUse the `s0` skill. [x](../s0/SKILL.md#top)\n"
        files = project(
            "".join(f"//- .claude/skills/s{n}/SKILL.md\n{text.format(n)}" for n in range(skills)), str(skills)
        )
        workspace, path = files.workspace, ".claude/skills/s0/SKILL.md"
        workspace.edit(path, text.format(0))
        state(workspace)
        computed, compute = [], workspace.memo.compute
        workspace.memo.compute = lambda node: computed.append(node.key) or compute(node)
        workspace.edit(path, text.format(0).replace("Handles", "Sorts") + "\nMore, and [a link](gone.md).\n")
        state(workspace)
        return len(computed)

    assert recomputed(200) == recomputed(5)
