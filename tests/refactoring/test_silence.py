import pytest

from playbook_ls.documents.span import Span
from playbook_ls.refactoring.actions import quick_fixes
from playbook_ls.refactoring.silence import silence
from tests.refactoring.applying import apply

IGNORE = "playbook-ls: ignore missing-reference"
COMMENT = f"<!-- {IGNORE} -->"


def silenced(project, text):
    files = project(f"//- CLAUDE.md\n{text}")
    path, line, column = files.cursor
    assert [found.span.line for found in files.diagnostics("missing-reference")] == [line]
    *_, last = quick_fixes(files.workspace, path, Span(line, column, line, column))
    apply(files.root, last.fix.change)
    assert not files.diagnostics("missing-reference")
    return files.read(path)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("See [a]($0a.md).\n", f"See [a](a.md). {COMMENT}\n"),
        ("See [a]($0a.md).", f"See [a](a.md). {COMMENT}"),
        ("See [a]($0a.md).  \nThen.\n", f"See [a](a.md). {COMMENT}  \nThen.\n"),
        ("See [a]($0a.md).\\\nThen.\n", f"See [a](a.md). {COMMENT}\\\nThen.\n"),
        ("1. One\n   - [a]($0a.md)\n2. Two\n", f"1. One\n   - [a](a.md) {COMMENT}\n2. Two\n"),
        ("|x|y|\n|-|-|\n| [a]($0a.md) | b |\n", f"|x|y|\n|-|-|\n| [a](a.md) | b {COMMENT} |\n"),
        ("x|y\n-|-\n[a]($0a.md) | b\n", f"x|y\n-|-\n[a](a.md) | b {COMMENT}\n"),
        ("# T\n\n## On [a]($0a.md)\n", f"# T\n\n{COMMENT}\n## On [a](a.md)\n"),
        ("> [a]($0a.md) `one\n> two`\n", f"> {COMMENT}\n> [a](a.md) `one\n> two`\n"),
        ("[a]\n\n[a]: $0a.md\n", f"[a]\n\n{COMMENT}\n[a]: a.md\n"),
        ("---\nrequires: $0a.md\n---\n", f"---\n# {IGNORE}\nrequires: a.md\n---\n"),
        ("---\nrequires:\n  - $0a.md\n---\n", f"---\nrequires:\n  # {IGNORE}\n  - a.md\n---\n"),
        ("\ufeff# T\r\n\r\n## [a]($0a.md)\r\n", f"\ufeff# T\r\n\r\n{COMMENT}\r\n## [a](a.md)\r\n"),
    ],
)
def test_the_comment_goes_where_it_works_and_breaks_nothing(project, before, after):
    assert silenced(project, before) == after


def test_a_line_of_imports_stays_one(project):
    assert f"{COMMENT}\n@a.md\n" in silenced(project, "@$0a.md\n")


def test_a_comment_that_is_there_takes_another_code(project):
    text = silenced(project, "<!-- playbook-ls: ignore over-budget -->\n## [a]($0a.md)\n")
    assert text == "<!-- playbook-ls: ignore missing-reference, over-budget -->\n## [a](a.md)\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Run:\n```sh\nls\n$0run\n```\n", f"Run:\n{COMMENT}\n```sh\nls\nrun\n```\n"),
        ("1. Run:\n   ```\n   $0run\n   ```\n", f"1. Run:\n   {COMMENT}\n   ```\n   run\n   ```\n"),
        ("---\nabout: |\n  One\n  $0two\n---\n", f"---\n# {IGNORE}\nabout: |\n  One\n  two\n---\n"),
        ("$0---\nname: a\n---\n", "---\nname: a\n# playbook-ls: ignore-file missing-reference\n---\n"),
    ],
)
def test_nothing_is_put_into_code_or_a_value(project, before, after):
    files = project(f"//- CLAUDE.md\n{before}")
    apply(files.root, silence(files.workspace, "CLAUDE.md", "missing-reference", files.cursor[1]).change)
    assert files.read("CLAUDE.md") == after
