"""Asking git, through plumbing that runs nothing a repository configures: no filter, hook, monitor or fetch."""

import os
import shutil
import subprocess
from pathlib import Path

from playbook_ls.errors import PlaybookError

# A hook exports these for its own repository and folder.
_PLACE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
# A partial clone would fetch a missing object with whatever command its config names.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}


class GitError(PlaybookError):
    """Git is missing, or refused."""


def start_git(folder: Path, *arguments: str, errors: int = subprocess.PIPE) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [_program(), "-C", folder, "-c", "core.fsmonitor=", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={name: value for name, value in os.environ.items() if name not in _PLACE} | _OFFLINE,
    )


def git(folder: Path, *arguments: str) -> str:
    process = start_git(folder, *arguments)
    output, errors = process.communicate()
    if process.returncode:
        raise GitError(errors.decode(errors="replace").strip().removeprefix("fatal: "))
    return output.decode(errors="replace")


def _program() -> str:
    # By its full path: Windows would look in the current folder first, which is the repository.
    name = "git.exe" if os.name == "nt" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if found := shutil.which(os.path.join(folder, name)):
            return found
    raise GitError("git is not installed")
