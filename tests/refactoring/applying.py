"""Applying a change as an editor does. `⟦old→new⟧` in a fixture is text that must change; all else must stay."""

import re

from playbook_ls.edits import edited

_CHANGED = re.compile("⟦(.*?)→(.*?)⟧", re.DOTALL)


def apply(root, change):
    for path, text in change.new_files:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        with (root / path).open("xb") as file:
            file.write(text.encode())
    for path in {edit.path for edit in change.edits}:
        edits = [edit for edit in change.edits if edit.path == path]
        (root / path).write_bytes(edited((root / path).read_bytes().decode(), edits).encode())
    for old, new in change.moves:
        assert not (root / new).exists() or (root / new).samefile(root / old)
        (root / new).parent.mkdir(parents=True, exist_ok=True)
        (root / old).rename(root / new)


def contents(root):
    files = (file for file in root.rglob("*") if file.is_file() and not file.is_symlink())
    return {file.relative_to(root).as_posix(): file.read_bytes().decode() for file in files}


def before(fixture):
    return _CHANGED.sub(r"\1", fixture)


def assert_becomes(project, files, change, fixture):
    apply(files.root, change)
    assert contents(files.root) == contents(project(_CHANGED.sub(r"\2", fixture), name="expected").root)
