"""Each of these gets the right result or a clear diagnostic on one file, in 1 GB, while the others are checked."""

import json
import os
import resource
import subprocess

import pytest

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.references.reach import instruction_files
from tests.support import COMMAND

BAD = ".claude/rules/bad.md"
WITNESS = ("web/CLAUDE.md", "missing-reference")


def run(files, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    command = [*COMMAND, *arguments, "--format", "json"]
    done = subprocess.run(command, cwd=files.root, capture_output=True, preexec_fn=cap, timeout=120)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return json.loads(done.stdout)


def complaints(files):
    files.write(WITNESS[0], "@gone.md")
    found = [each for each in run(files, "check")["diagnostics"] if each["severity"] != "hint"]
    assert WITNESS in [(each["file"], each["code"]) for each in found]
    return [each for each in found if each["file"] != WITNESS[0]]


def frontmatter(text):
    return f"---\n{text}\n---\n"


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
REFUSED = {
    "UTF-16": (lambda: "# Rules".encode("utf-16"), "UTF-8"),
    "UTF-16 with no mark": (lambda: "# Rules".encode("utf-16-le"), "UTF-8"),
    "Latin-1": (lambda: "# Rules\nCafé".encode("latin-1"), "0xE9 on line 2"),
    "binary": (lambda: bytes(range(256)), "UTF-8"),
    "50 MB": (lambda: b"word \n" * (50 * 2**20 // 6), "5 MB"),
    "brackets": (lambda: "[" * 100_000 + "x" + "](y)" * 100_000, "100 levels"),
    "quotes": (lambda: ">" * 100_000 + " x", "100 levels"),
    "lists": (lambda: "- " * 100_000 + "x", "100 levels"),
    "YAML aliases": (lambda: frontmatter(ALIASES), "10,000"),
    "YAML nesting": (lambda: frontmatter("a: " + "[" * 100_000 + "]" * 100_000), "100 levels"),
    "YAML keys": (lambda: frontmatter("a: b: c\n" * 100_000), "10,000"),
}
SURVIVED = {
    "a 1 MB line": lambda: "word " * 200_000,
    "a 1 MB word": lambda: "a/b.c" * 200_000,
    "a 1 MB heading": lambda: "# " + "*a" * 500_000 + "\n\n[x](#top)",
    "a 1 MB description": lambda: frontmatter("description: " + "word " * 200_000),
    "open brackets": lambda: "[a" * 100_000 + "](https://example.test)",
    "open images": lambda: "![" * 100_000 + "](https://example.test)",
    "open links": lambda: "[a](" * 100_000,
    "open tags": lambda: "x <a b=" * 100_000,
    "backticks": lambda: " ".join("`" * length for length in range(1, 1400)) + " @x",
    "quotation marks": lambda: '"' * 100_000,
    "at signs": lambda: "@a " * 100_000,
    "a glob without end": lambda: frontmatter('paths: "' + "{a,b}" * 100 + '"'),
}


@pytest.mark.parametrize("case", REFUSED)
def test_one_file_is_refused(project, case):
    content, cause = REFUSED[case]
    (files := project()).write(BAD, content())
    [found] = complaints(files)
    assert (found["file"], found["code"]) == (BAD, "unreadable-file")
    assert cause in found["message"]


@pytest.mark.parametrize("case", SURVIVED)
def test_one_file_is_read_or_reported(project, case):
    (files := project()).write(BAD, SURVIVED[case]())
    assert {found["file"] for found in complaints(files)} <= {BAD}
    assert run(files, "context", "a.py", "--host", "claude")["tokenizer"] == "o200k"


def test_a_fifo(project):
    files = project("//- CLAUDE.md\n@pipe")
    os.mkfifo(files.root / "AGENTS.md")
    os.mkfifo(files.root / "pipe")
    os.mkfifo(files.root / ".gitignore")
    assert {(found["file"], found["code"]) for found in complaints(files)} == {
        ("AGENTS.md", "unreadable-file"),
        ("CLAUDE.md", "unreadable-file"),
    }


def test_symlink_loops(project):
    mesh = "".join(f"//- mesh/{a}/{b} -> ../{b}\n" for a in range(12) for b in range(12))
    files = project(f"//- CLAUDE.md\n@a.md\n//- a.md -> b.md\n//- b.md -> a.md\n//- .claude/skills/up -> ../..\n{mesh}")
    assert [(found["file"], found["code"]) for found in complaints(files)] == [("CLAUDE.md", "missing-reference")]


def test_a_file_that_vanishes(project):
    files = project("//- CLAUDE.md\n//- AGENTS.md")
    assert "AGENTS.md" in files.workspace.listing("").files
    (files.root / "AGENTS.md").unlink()
    found = [each for path in instruction_files(files.workspace) for each in diagnose(files.workspace, path)]
    assert [(each.path, each.code) for each in found] == [("AGENTS.md", "unreadable-file")]


def chain(project, last):
    files = project("//- PLAYBOOK.md\n## Activities\n### a\nSort the invoices by date.\n\n- [x](c/0.md)\n")
    for number in range(5000):
        files.write(f"c/{number}.md", f"Rule {number}.\n\n@{number + 1}.md\n")
    files.write("c/5000.md", last)
    return files


def test_a_chain_of_5000_imports(project):
    files = chain(project, "The end.")
    assert complaints(files) == []
    assert [part["source"] for part in run(files, "compile", "a")["parts"]] == [
        f"c/{n}.md" for n in range(5000, -1, -1)
    ]


def test_a_ring_of_5000_imports(project):
    assert [found["code"] for found in complaints(chain(project, "@0.md"))] == ["cyclic-dependency"] * 5001


def test_a_dense_graph_with_very_many_cycles(project):
    files = project("//- PLAYBOOK.md\n## Activities\n### a\nSort the invoices by date.\n\n- [x](c/)\n")
    for number in range(100):
        files.write(f"c/{number}.md", "".join(f"@{other}.md\n" for other in range(100) if other != number))
    assert [found["code"] for found in complaints(files)] == ["cyclic-dependency"] * 9900
    assert "Cyclic dependency" in files.cli("compile", "a").stderr
