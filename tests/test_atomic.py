import os

import pytest

from playbook_ls.atomic import write_atomically


def test_a_file_keeps_its_permissions_and_its_owner(tmp_path):
    (file := tmp_path / "a.md").write_text("old")
    file.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(file, 1234, 1234)
    before = file.stat()
    write_atomically(file, b"new")
    after = file.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert file.read_text() == "new"


def test_a_failure_names_the_file_and_leaves_no_draft(tmp_path):
    (folder := tmp_path / "a.md").mkdir()
    with pytest.raises(IsADirectoryError) as failure:
        write_atomically(folder, b"new")
    assert failure.value.filename == str(folder)
    assert list(tmp_path.iterdir()) == [folder]
