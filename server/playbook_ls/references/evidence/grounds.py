"""How strongly the shape of a dead reference, and the files around it, suggest that it was meant to resolve."""

import re
from enum import IntEnum

from playbook_ls.references.homes import Home
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.workspace import Workspace


class Ground(IntEnum):
    NONE = 0
    FAINT = 1  # a fault only on plain evidence, such as the other entries of its list
    WEAK = 2  # a fault if the words around it say that it is there
    STRONG = 3  # a fault unless they say otherwise


# The folders that the Agent Skills specification names, and those that libraries use beside them.
READING_FOLDERS = {"references", "reference"}
BUNDLE_FOLDERS = {"scripts", "assets", "templates", "resources", "examples", "workflows"}
# Any project may have these, so a library's own say nothing about a mention of one.
PROJECT_FOLDERS = {"src", "lib", "app", "docs", "test", "tests", "config", "data", "output", "dist", "build", "public"}
_PROJECT_FILES = re.compile(
    r"(?i)(?:readme|contributing|changelog|license|code_of_conduct|security|agents|claude|gemini|skill|todo|memory"
    r"|plan|spec|design|tasks|requirements|architecture|copilot-instructions|claude\.local)(?:\.md|\.txt)?"
)
_BLANK = re.compile(r"[{}<>*|$\[\]…]|\.\.\.|\bpath/to\b|YYYY|NNN|XXX|[a-z-]N\.\w+$")
_STAND_IN = re.compile(
    r"""(?ix) (?:^|[/_-])(?:foo|bar|baz|xxx+)(?![a-z]) | (?:^|[/:])(?:my|your|some|another)[-_] | /path/
    | (?:^|[/:])(?:(?:[a-z]+[-_]|file)?name|(?:new|other|example|target)-(?:skill|agent|file)|skill-[a-z])(?:$|[/.:])
    | (?:^|/)(?:file|path|link|url|topic|example|script|x|y)\d?(?:$|\.\w+$)"""
)
_OWN_VARIABLE = re.compile(r"(?i)(?:plugin|skill|extension)[_ -]?(?:root|dir|path|folder|base)|\{basedir\}")
_LONGEST = 300


def is_blank(target: str) -> bool:
    """It has a part to fill in."""
    return bool(_BLANK.search(target[-_LONGEST:]))


def is_stand_in(target: str) -> bool:
    """A name that people make up for an example."""
    return bool(_STAND_IN.search(target[-_LONGEST:]))


def is_project_file(target: str) -> bool:
    return bool(_PROJECT_FILES.fullmatch(target.removeprefix("./")))


def is_own_variable(variable: str, home: Home) -> bool:
    """It stands for the skill or the plugin that the file is in."""
    has_home = home.skill is not None or (home.plugin is not None and "skill" not in variable.lower())
    return has_home and bool(_OWN_VARIABLE.search(variable))


def is_ignored(workspace: Workspace, home: Home, target: str) -> bool:
    """Git would ignore it, so it is made on each machine."""
    inside = "/_" if target.endswith("/") else ""
    bases = home.own if home.published or target.startswith("../") else (*home.own, "")
    # An ignored `.claude/` says nothing about the files in it.
    tracked = (base for base in bases if not is_git_ignored(workspace, paths.child(base, "_")))
    return any(is_git_ignored(workspace, workspace.join(base, target.lstrip("/") + inside)) for base in tracked)
