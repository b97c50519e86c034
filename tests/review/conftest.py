import os
import subprocess

import pytest


@pytest.fixture
def git(home, monkeypatch):
    """Runs git in a folder, with none of the user's configuration."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(folder, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True).stdout

    return run


@pytest.fixture
def commit(git):
    def run(folder):
        for arguments in (["init"], ["add", "--all"], ["commit", "--message", "Work"]):
            git(folder, *arguments)

    return run


@pytest.fixture
def committed(project, commit):
    """Makes a `Project` whose files are in git."""

    def make(fixture, name="project"):
        files = project(fixture, name)
        commit(files.root)
        return files

    return make
