"""The cache of `check` can never change a result."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.checks.run import check_files
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace import cache, disk
from playbook_ls.workspace.workspace import Workspace
from tests.workspace.changes import CHANGES, LINES, START, write

BROKEN = "//- CLAUDE.md\n@gone.md\n" + "".join(f"//- .claude/rules/{n}.md\n[x]({n + 1}.md)\n" for n in range(250))


@pytest.fixture
def quick_clock(monkeypatch):
    """Stamps by content, so that a test need not wait for the file system's clock to tick."""

    def stamp(path):
        if not (path := Path(path)).exists():
            return ()
        content = path.read_bytes() if path.is_file() else tuple(sorted(path.iterdir()))
        return hash(content) % 2**62, 0, len(content)

    monkeypatch.setattr(disk, "stamp", stamp)


def afresh(root):
    workspace = Workspace(root)
    return {path: diagnose(workspace, path) for path in instruction_files(workspace)}


APPENDS = st.tuples(st.just("append"), st.tuples(st.sampled_from(list(START)), st.sampled_from(LINES)), st.booleans())
STEPS = st.tuples(st.sampled_from(["write", "write", "delete"]), CHANGES, st.booleans()) | APPENDS


@settings(max_examples=100)
@given(st.lists(STEPS, max_size=10), st.booleans())
def test_after_any_changes_it_equals_a_run_without(quick_clock, steps, with_playbook):
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for path, text in list(START.items())[not with_playbook :]:
            write(root, path, text)
        check_files(Workspace(root), list, None)
        for action, (path, text), partly in steps:
            if action == "delete":
                (root / path).unlink(missing_ok=True)
            else:
                before = (root / path).read_text() if action == "append" and (root / path).exists() else ""
                write(root, path, f"{before}\n{text}" if before else text)
            found = check_files(Workspace(root), lambda files, partly=partly: list(files)[:: 1 + partly], None)
            assert list(found.items()) == list(afresh(root).items())[:: 1 + partly]


def test_after_an_edit_to_a_body_only_that_file_is_parsed_and_checked(project, quick_clock):
    skill = "---\nname: {0}\ndescription: Sorts the {0}.\n---\nUse the `apples` skill.\n"
    files = project(
        "".join(f"//- skills/{name}/SKILL.md\n{skill.format(name)}" for name in ("apples", "boats", "cats"))
    )
    check_files(Workspace(files.root), list, None)
    files.write("skills/cats/SKILL.md", skill.format("cats") + "\nSee [this](gone.md).\n")
    assert check_files(workspace := Workspace(files.root), list, None) == afresh(files.root)
    assert [path for path in workspace.stamps if path.endswith(".md")] == ["skills/cats/SKILL.md"]


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"gone", b"gong"), lambda _: b""])
def test_a_damaged_cache_is_a_miss(project, quick_clock, damage):
    root = project("//- CLAUDE.md\n@gone.md").root
    check_files(Workspace(root), list, None)
    for kind in ("check", "documents"):
        cache._file(root, kind).write_bytes(damage(cache._file(root, kind).read_bytes()))
    assert check_files(Workspace(root), list, None) == afresh(root)


def test_another_allowance_is_a_miss(project, quick_clock):
    root = project("//- CLAUDE.md\n@../team/a.md\n//- ../team/a.md").root
    assert check_files(Workspace(root, [root / "../team"]), list, None) == {"CLAUDE.md": ()}
    assert check_files(Workspace(root), list, None)["CLAUDE.md"][0].code == "outside-workspace"


def test_concurrent_runs_with_workers_agree_with_a_run_that_cannot_cache(project, monkeypatch):
    files = project(BROKEN)
    with ThreadPoolExecutor() as pool:
        outputs = set(pool.map(lambda _: files.cli("check").stdout, range(4)))
    monkeypatch.setenv("XDG_CACHE_HOME", str(files.root / "CLAUDE.md"))
    assert outputs == {files.cli("check").stdout}
    assert outputs.pop().count("missing-reference") == 2


def test_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    for number in range(5):
        cache.save_cache(tmp_path / str(number), "test", b"x" * 1000)
    assert len(list(cache._file(tmp_path, "test").parent.iterdir())) == 2
