"""What may be written out. Git-ignored text, git's own files and text from outside the workspace may not."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from playbook_ls.compiler.context import Context, Part
from playbook_ls.compiler.texts import headed
from playbook_ls.documents.headings import folded
from playbook_ls.errors import CompileError, UsageError
from playbook_ls.references.graph import Shape
from playbook_ls.review.git import GitError, git
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.workspace import BUILT_IN_SKILLS, Workspace

WITHHELD = "Withheld: git-ignored, or outside the workspace."
_HEADING = re.compile(r"^(?=<!-- source: )", re.MULTILINE)
_LIKE_HEADING = re.compile(r"(?<=\n)(?=\\*<!-- source: )")
_REGISTRY_ENTRY = re.compile(r"^- .*? \(`(.+?)`\)(?:: .*)?\n", re.MULTILINE)


class Privacy:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._ignored_in = cache(self._ask_git)

    def is_private(self, path: str) -> bool:
        if paths.is_outside(path):
            return not paths.is_within(path, BUILT_IN_SKILLS)
        folders = list(paths.folders_above(path))
        steps = [folded(step) for step in (path, *folders)]
        listed = any(not self._ignored_in(folder).isdisjoint(steps) for folder in folders)
        return listed or ".git" in path.lower().split("/") or is_git_ignored(self._workspace, path)

    def public_text(self, parts: Iterable[Part]) -> str:
        """The parts' text without what is private. A line that only looks like a part's heading gets a backslash."""
        return self.censored("".join(map(self._public_part, parts)))

    def censored(self, text: str) -> str:
        """An earlier `public_text` without what has become private since."""
        return "".join(map(self._censored_part, _HEADING.split(text)))

    def failure(self, context: Context, workspace: Workspace) -> str | None:
        """Why a context is not whole. The usual message could quote a private file."""
        messages = (
            f"{workspace.label(failure.node.path)} cannot be compiled. `playbook-ls compile` says why."
            if self.is_private(failure.node.path)
            else failure.message
            for failure in context.failures[:20]
        )
        return "\n".join(dict.fromkeys(messages)) or None

    def _ask_git(self, folder: str) -> frozenset[str]:
        """Git's answer stops at a submodule, so each repository is asked by itself."""
        place = self._workspace.root / folder
        if folder and not os.path.lexists(place / ".git"):
            return frozenset()
        return frozenset(folded(paths.child(folder, path)) for path in _ignored_by_git(place))

    def _public_part(self, part: Part) -> str:
        if self.is_private(part.node.path) and part.node.shape is not Shape.REGISTRY:
            return headed(self._workspace.label(part.node.path), WITHHELD)
        return _LIKE_HEADING.sub(r"\\", part.text)

    def _censored_part(self, text: str) -> str:
        source = text.partition("\n")[0].removeprefix("<!-- source: ").removesuffix(" -->").removesuffix(" (the rest)")
        if source == "Skill: *":
            return _REGISTRY_ENTRY.sub(lambda entry: "" if self._is_private_label(entry[1]) else entry[0], text)
        for label in (source.rpartition("#")[0], source):
            if label and self._is_private_label(label):
                return headed(label, WITHHELD)
        return text

    def _is_private_label(self, label: str) -> bool:
        return self.is_private(self._workspace.join("", label))


def privacy_for(workspace: Workspace, playbook: str) -> Privacy:
    """Refuses a playbook that is private itself, or unreadable, which would pass for one with no activities."""
    privacy = Privacy(workspace)
    if privacy.is_private(playbook):
        raise UsageError(f"{workspace.label(playbook)} is git-ignored or outside, so its text is not written out.")
    if cause := workspace.document(playbook).unreadable:
        raise CompileError(f"{playbook} {cause}.")
    return privacy


def _ignored_by_git(folder: Path) -> list[str]:
    """Git also knows the user's global ignore file, and the `.gitignore` files above the workspace."""
    try:
        prefix = git(folder, "rev-parse", "--show-prefix").strip()
    except GitError:
        return []
    # A folder that an enclosing repository ignores whole is not a part of that repository.
    with suppress(GitError):
        if prefix and git(folder, "check-ignore", "--no-index", "."):
            return []
    listed = git(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    return [path.rstrip("/") for path in listed.split("\0") if path]
