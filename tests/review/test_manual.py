"""The manual's examples, run as written. A fence that names a file writes it; a `console` fence is a session."""

import shlex

import pytest
from markdown_it import MarkdownIt

from tests.support import REPOSITORY


def fences(page):
    tokens = MarkdownIt().parse((REPOSITORY / "docs" / page).read_text("utf-8"))
    return [(token.info.split(), token.content) for token in tokens if token.type == "fence"]


@pytest.mark.parametrize("page", ["playbook.md", "review.md"])
def test_commands_print_what_the_page_shows(project, commit, page):
    files = project()
    for (language, *file), content in fences(page):
        if file:
            files.write(file[0], content)
        elif language == "console":
            if not (files.root / ".git").exists():
                commit(files.root)
            for call in content.split("$ playbook-ls ")[1:]:
                command, _, shown = call.partition("\n")
                done = files.cli(*shlex.split(command))
                assert (done.stdout + done.stderr).strip() == shown.strip()
    assert (files.root / ".git").exists(), "the page has no session"
    assert not files.diagnostics()


def test_the_python_examples_run(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    names = {}
    for _, code in fences("python-api.md"):
        exec(code, names)
    assert names["menu"].startswith("read-code: Explain")
