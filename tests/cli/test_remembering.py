from playbook_ls.cli.remembering import remembering
from playbook_ls.workspace import disk, store
from playbook_ls.workspace import workspace as module
from playbook_ls.workspace.workspace import Workspace


def test_a_later_run_parses_only_what_has_changed(project, monkeypatch):
    files, parsed = project("//- a.md\n# A\n//- b.md\n# B\n"), []
    monkeypatch.setattr(disk, "stamp", lambda path: (hash(disk.read_text(path)),))
    monkeypatch.setattr(module, "parse_file", lambda file: parsed.append(file[-4:]) or store.parse_file(file))

    def titles():
        with remembering(Workspace(files.root)) as workspace:
            return [workspace.document(path).headings[0].markup for path in ("a.md", "b.md")]

    assert titles() == ["A", "B"]
    files.write("b.md", "# C\n")
    assert titles() == ["A", "C"]
    assert parsed == ["a.md", "b.md", "b.md"]
