"""The checks' own fixes are tested with them. Here a stand-in check proposes whatever a test needs."""

import re
from types import SimpleNamespace

import pytest

from playbook_ls.checks import diagnose
from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.span import START, on_line
from playbook_ls.edits import Change, Fix, TextEdit, replacing
from playbook_ls.refactoring.fixing import apply_safe_fixes
from playbook_ls.workspace.workspace import Workspace


@pytest.fixture
def propose(monkeypatch):
    def use(fixes):
        def check(workspace, path):
            return [Diagnostic(START, Severity.WARNING, "", fixes=(fix,)) for fix in fixes(workspace, path)]

        monkeypatch.setattr(diagnose, "CHECKS", {"stand-in": SimpleNamespace(check=check)})

    return use


def replace_all(pattern, text, safe=True):
    return lambda workspace, path: [
        replacing("", path, on_line(number, found.start(), len(found[0])), text, safe)
        for number, line in enumerate(workspace.lines(path))
        for found in re.finditer(pattern, line)
    ]


def test_every_other_byte_stays(project, propose):
    files = project("//- CLAUDE.md\n\ufeffold 😀 old\r\nkept\t\nold\rold")
    propose(replace_all("old", "a\nb"))
    assert apply_safe_fixes(files.workspace, ["CLAUDE.md"]) == 4
    assert files.read("CLAUDE.md") == "\ufeffa\r\nb 😀 a\r\nb\r\nkept\t\na\rb\ra\r\nb"


def test_an_unsafe_fix_is_left_to_the_author(project, propose):
    files = project("//- CLAUDE.md\nold")
    propose(replace_all("old", "new", safe=False))
    assert apply_safe_fixes(files.workspace, ["CLAUDE.md"]) == 0
    assert files.read("CLAUDE.md") == "old"


def test_fixes_that_overlap_are_applied_in_turn(project, propose):
    files = project("//- CLAUDE.md\nabc")
    propose(lambda *file: [*replace_all("ab", "Ab")(*file), *replace_all("bc", "bC")(*file)])
    assert apply_safe_fixes(files.workspace, ["CLAUDE.md"]) == 2
    assert files.read("CLAUDE.md") == "AbC"


def test_a_file_that_changes_meanwhile_keeps_the_change(project, propose):
    files = project("//- CLAUDE.md\n# old")

    def fixes(workspace, path):
        found = replace_all("old", "new")(workspace, path)
        files.write(path, "# Saved by its author")
        return found

    propose(fixes)
    assert apply_safe_fixes(files.workspace, ["CLAUDE.md"]) == 0
    assert files.read("CLAUDE.md") == "# Saved by its author"


def test_nothing_is_written_outside_or_over_another_file(project, propose):
    outside = project("//- a.md\nold", name="outside")
    files = project("//- CLAUDE.md\nold\n//- b.md\nkept\n//- out -> ../outside")
    changes = [
        Change(edits=(TextEdit("out/a.md", START, "x"),)),
        Change(new_files=(("out/b.md", "x"),)),
        Change(new_files=(("../outside/c.md", "x"),)),
        Change(new_files=(("b.md", "x"),)),
        Change(moves=(("CLAUDE.md", "b.md"),)),
        Change(moves=(("CLAUDE.md", "out/d.md"),)),
    ]
    for change in changes:
        propose(lambda *_, change=change: [Fix("", change, safe=True)])
        assert apply_safe_fixes(Workspace(files.root), ["CLAUDE.md"]) == 0
    assert [(file.name, file.read_text()) for file in outside.root.iterdir()] == [("a.md", "old")]
    assert (files.read("CLAUDE.md"), files.read("b.md")) == ("old\n", "kept\n")


def test_a_file_is_edited_and_then_moved(project, propose):
    files = project("//- skills/a/skill.md\nold")

    def fixes(workspace, path):
        move = Fix("", Change(moves=((path, "skills/a/SKILL.md"),)), safe=True)
        return [*([move] if path.endswith("skill.md") else []), *replace_all("old", "new")(workspace, path)]

    propose(fixes)
    assert apply_safe_fixes(files.workspace, ["skills/a/skill.md"]) == 2
    assert [(file.name, file.read_text()) for file in (files.root / "skills/a").iterdir()] == [("SKILL.md", "new")]


def test_a_real_fix(project):
    files = project("//- CLAUDE.md\n\ufeff@Rules.md\r\n[x](rulez.md)\n//- rules.md\n")
    assert apply_safe_fixes(files.workspace, ["CLAUDE.md"]) == 1
    assert files.read("CLAUDE.md") == "\ufeff@rules.md\r\n[x](rulez.md)\n"
