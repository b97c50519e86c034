"""Installed outside the checkout, the product does the same."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from tests.support import REPOSITORY, SAMPLE, cli
from tests.wire import Wire


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_and_use(folder, python, source):
    call(python, "-m", "venv", folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    call(programs / "python", "-m", "pip", "install", "--quiet", source)
    program, root = programs / "playbook-ls", shutil.copytree(SAMPLE, folder / "sample")
    for arguments in (["compile", "debug", "--format", "json"], ["check", "--strict"], ["tokens"]):
        assert call(program, *arguments, cwd=root) == cli(SAMPLE, *arguments).stdout
    with Wire([program, "serve"], root) as wire:
        wire.open("PLAYBOOK.md", "## Always\n- Skill: writing-playbooks\n- [x](gone.md)\n## Activities\n")
        [found] = wire.diagnostics("PLAYBOOK.md", lambda published: published["diagnostics"])
        assert Path(to_fs_path(found["codeDescription"]["href"])).is_file()
        request = wire.document("PLAYBOOK.md") | {"preview": True}
        reply = wire.ask("workspace/executeCommand", {"command": "playbook.compile", "arguments": [request]})
        assert "built-in/writing-playbooks" in reply["result"]["text"]
    return program


def test_from_a_wheel(tmp_path):
    call(sys.executable, "-m", "build", "--outdir", tmp_path, REPOSITORY)
    install_and_use(tmp_path, sys.executable, next(tmp_path.glob("*.whl")))


def test_from_a_git_url_on_a_newer_python_with_the_claude_tokenizer(tmp_path):
    python = os.environ.get("PLAYBOOK_LS_TEST_PYTHON") or (sys.version_info >= (3, 12) and sys.executable)
    if not python or not (REPOSITORY / ".git").exists():
        pytest.skip("needs a git checkout, and Python 3.12 or newer in PLAYBOOK_LS_TEST_PYTHON")
    program = install_and_use(tmp_path, python, f"git+{REPOSITORY.as_uri()}")
    (tmp_path / "PLAYBOOK.md").write_text("---\ntokenizer: claude\n---\n## Activities\n### a\n- [x](x.md)\n")
    (tmp_path / "x.md").write_text("Hello, world.")
    compiled = json.loads(call(program, "compile", "a", "--format", "json", cwd=tmp_path))
    # ctok counts a whole message, whose frame is six tokens.
    script = "import ctok, sys; print(ctok.token_count(sys.argv[1], '4.8') - 6)"
    assert compiled["tokenizer"] == "claude"
    assert compiled["tokens"] == int(call(program.with_name("python"), "-c", script, compiled["text"]))
