import os

import pytest

from playbook_ls.errors import PlaybookError
from playbook_ls.review.generated import write_generated
from tests.support import cli_json

LIBRARY = """
    //- PLAYBOOK.md
    ## Activities
    ### one
    - [](a.md)
    ### two
    - [](b.md)
    //- a.md
    First.
    //- b.md
    ---
    agents: ci
    ---
    Second.
"""
ONE = ".playbook-snapshots/one.txt"


@pytest.fixture
def blessed(project):
    files = project(LIBRARY)
    assert files.cli("snapshot", "--update").returncode == 0
    return files


def statuses(files, *arguments):
    return {each["activity"]: each["status"] for each in cli_json(files.root, "snapshot", *arguments)["snapshots"]}


def test_without_snapshots_it_fails_and_writes_nothing(project):
    files = project(LIBRARY)
    assert files.cli("snapshot").returncode == 1
    assert not (files.root / ".playbook-snapshots").exists()


def test_a_snapshot_is_a_format_line_and_the_compiled_text(blessed):
    compiled = blessed.cli("compile", "one").stdout
    assert blessed.read(ONE) == f"<!-- playbook-ls snapshot, format 1 -->\n{compiled.rstrip()}\n"


def test_an_edit_fails_with_a_diff_until_it_is_blessed(blessed):
    blessed.write("a.md", "Changed.\n")
    done = blessed.cli("snapshot")
    assert done.returncode == 1
    assert "-First.\n+Changed.\n" in done.stdout
    assert statuses(blessed, "--update") == {"one": "changed", "two": "same"}
    assert blessed.cli("snapshot").returncode == 0


def test_a_checkout_with_other_line_ends_still_matches(blessed):
    blessed.write(ONE, "\ufeff" + blessed.read(ONE).replace("\n", "\r\n"))
    assert blessed.cli("snapshot").returncode == 0


def test_only_snapshots_of_removed_activities_are_deleted(blessed):
    blessed.write(".playbook-snapshots/notes.txt", "Mine.")
    blessed.write("PLAYBOOK.md", blessed.read("PLAYBOOK.md").replace("one", "três"))
    assert statuses(blessed, "--update") == {"três": "new", "two": "same", "one": "obsolete"}
    assert {path.stem for path in (blessed.root / ".playbook-snapshots").iterdir()} == {"três", "two", "notes"}


def test_what_does_not_compile_keeps_its_snapshot(blessed):
    stored = blessed.read(ONE)
    (blessed.root / "a.md").unlink()
    blessed.write("b.md", "Changed.\n")
    assert blessed.cli("snapshot", "--update").returncode == 1
    assert statuses(blessed) == {"one": "broken", "two": "same"}
    blessed.write("PLAYBOOK.md", b"\xff")
    assert "is not UTF-8" in blessed.cli("snapshot", "--update").stderr
    assert blessed.read(ONE) == stored


def test_an_agent_has_its_own_snapshots(blessed):
    assert statuses(blessed, "--agent", "../Writer", "--update") == {"one": "new", "two": "new"}
    assert "Second." not in blessed.read(".playbook-snapshots/agent-writer/two.txt")
    assert blessed.cli("snapshot").returncode == 0


@pytest.mark.parametrize("text", ["New.", None])
def test_a_read_only_file_is_neither_replaced_nor_deleted(blessed, monkeypatch, text):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write to any file.
    with pytest.raises(PlaybookError, match="read-only"):
        write_generated(blessed.workspace, ONE, text)
    assert "First." in blessed.read(ONE)


def test_another_format_is_refused(blessed):
    blessed.write(ONE, blessed.read(ONE).replace("format 1", "format 2"))
    assert "has snapshot format 2" in blessed.cli("snapshot", "--update").stderr
    assert "format 2" in blessed.read(ONE)


@pytest.mark.parametrize("link", [".playbook-snapshots -> ../elsewhere", f"{ONE} -> ../../elsewhere/one.txt"])
def test_nothing_is_written_through_a_symlink(project, tmp_path, link):
    (tmp_path / "elsewhere").mkdir()
    assert "symlink" in project(f"{LIBRARY}    //- {link}\n").cli("snapshot", "--update").stderr
    assert not list((tmp_path / "elsewhere").iterdir())
