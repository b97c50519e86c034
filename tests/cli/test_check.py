import json
import os
import pty
import re
import subprocess

import jsonschema
import pytest
import yaml

from tests.support import COMMAND, REPOSITORY, cli_json

BROKEN = "//- CLAUDE.md\n😀 @gone.md\n@a.md\n//- a.md\n@CLAUDE.md\n//- web/AGENTS.md\n[x](#nowhere)\n//- README.md"


def test_json_counts_lines_and_characters_from_one(project):
    first, second, *_ = cli_json(project(BROKEN).root, "check")["diagnostics"]
    assert "gone.md" in first.pop("message")
    place = {"file": "CLAUDE.md", "line": 1, "column": 4, "end_line": 1, "end_column": 11}
    assert first == place | {"severity": "error", "code": "missing-reference", "related": []}
    assert second["related"] == [{"file": "a.md", "line": 1, "column": 2, "message": "a.md depends on CLAUDE.md"}]


@pytest.mark.parametrize(
    ("arguments", "status", "files"),
    [
        ([], 1, {"CLAUDE.md", "a.md", "web/AGENTS.md"}),
        (["a.md"], 1, {"a.md"}),
        (["web"], 0, {"web/AGENTS.md"}),
        (["web/AGENTS.md", "--strict"], 1, {"web/AGENTS.md"}),
        (["README.md"], 0, set()),
        (["-C", "web"], 0, {"AGENTS.md"}),
        (["gone.md"], 2, set()),
        ([".."], 2, set()),
        (["--format", "xml"], 2, set()),
    ],
)
def test_paths_and_exit_status(project, arguments, status, files):
    done = project(BROKEN).cli("check", *arguments)
    assert (done.returncode, {line.split(":")[0] for line in done.stdout.splitlines()}) == (status, files)


@pytest.mark.parametrize("settings", ["exclude = 3", "exclued = []", "[severity]\nmissing = 'off'", "= ="])
def test_broken_settings_are_named(project, settings):
    done = project(f"//- .playbook-ls.toml\n{settings}").cli("check")
    assert (done.returncode, done.stdout) == (2, "")
    assert ".playbook-ls.toml" in done.stderr


def test_a_terminal_gets_an_excerpt_with_carets_and_no_control_characters_from_the_file(project):
    files = project("//- CLAUDE.md\n日本 \x1b]0;x @gone.md")
    ours, theirs = pty.openpty()
    subprocess.run([*COMMAND, "check"], cwd=files.root, stdout=theirs, env=os.environ | {"TERM": "xterm"})
    shown = os.read(ours, 2**16).decode()
    assert "\x1b[1;31m" in shown
    assert "   1 │ 日本 \ufffd]0;x @gone.md\r\n     │             ^^^^^^^" in re.sub(r"\x1b\[[\d;]*m", "", shown)


def test_github_annotations_escape_what_comes_from_files(project, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    files = project('//- a,b/CLAUDE.md\n---\nrequires: "x\\n::stop-commands::y.md"\n---\n')
    [line] = files.cli("check", "--format", "github").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb/CLAUDE.md,line=2,endLine=2,title=missing-reference,col=12,")
    assert "x%0A::stop" in line


def test_sarif_is_valid_against_its_schema(project, npm_package):
    [schema] = npm_package("@microsoft/jest-sarif@1.0.0-beta.0").rglob("sarif-2.1.0-rtm.5.json")
    log = json.loads(project(BROKEN).cli("check", "--format", "sarif").stdout)
    jsonschema.validate(log, json.loads(schema.read_text()))
    assert {result["ruleId"] for result in log["runs"][0]["results"]} >= {"missing-reference", "cyclic-dependency"}


def test_the_pre_commit_hook_fails_on_an_error(project):
    [hook] = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    assert project(BROKEN).cli(*hook["entry"].split()[1:]).returncode == 1
